"""A planner that is a program: argv, never a shell."""

import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from harness.isolation.sandbox import BadAnswerError, LimitError, Sandbox, describe_exit
from harness.model import (
    SATISFICING,
    Crashed,
    GaveUp,
    LimitHit,
    Outcome,
    Solved,
    Task,
    Units,
    Unsolvable,
    Unsupported,
    Valid,
)
from harness.planners.base import Planner, write_view
from harness.planners.plan_files import last_plan, plan_files, plan_in

ENDINGS: dict[str, Callable[..., Outcome]] = {
    "unsupported": Unsupported,
    "out_of_memory": partial(LimitHit, "memory"),
    "out_of_time": partial(LimitHit, "time"),
    "gave_up": GaveUp,
    "unsolvable": Unsolvable,
}
"""Each has the keys `…_exit_codes` and `…_pattern`. Of two that match, the weaker claim wins."""

PLACEHOLDERS = ("domain", "problem", "plan", "seed", "time_limit", "memory_limit")


def _count(text: str) -> int:
    return int(text.replace(",", ""))


def _cost(text: str) -> str:
    """A pattern may catch more than a number, or none, and that is no claim of the planner's."""
    text = text.strip().rstrip(".,;")
    if re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", text):
        return text.replace(",", "")
    float(text)
    return text


def _seconds(text: str) -> float:
    if not math.isfinite(seconds := float(text)):
        raise ValueError(text)
    return seconds


FIGURES: dict[str, tuple[str, Callable[[str], object]]] = {
    "cost_pattern": ("cost", _cost),
    "expanded_pattern": ("expanded", _count),
    "generated_pattern": ("generated", _count),
    "until_last_jump_pattern": ("expanded_until_last_jump", _count),
    "search_seconds_pattern": ("search_seconds", _seconds),
    "initial_h_pattern": ("initial_h", str),
}
"""The key of each pattern, the field of the outcome that it fills, and how it is read."""


@dataclass(frozen=True, kw_only=True)
class Command(Planner):
    argv: tuple[str, ...]
    plan_file: str = "{plan}"
    solved_exit_codes: tuple[int, ...] = (0,)
    exit_codes: tuple[tuple[str, tuple[int, ...]], ...] = ()
    patterns: tuple[tuple[str, str], ...] = ()
    """By config key."""
    module_path: Path | None = None
    """Where `python -m` must look, since the planner does not start in the config's folder."""

    def solve(self, task: Task, sandbox: Sandbox) -> Outcome:
        view = self.view(task)
        domain, problem = write_view(view, sandbox.directory)
        limits = sandbox.limits
        named = {
            "domain": domain,
            "problem": problem,
            "plan": sandbox.directory / "plan",
            "seed": self.seed,
            "time_limit": math.ceil(limits.seconds),
            "memory_limit": limits.memory_mb,
        }

        def fill(word: str) -> str:
            return re.sub(r"\{(\w+)\}", lambda found: str(named.get(found[1], found[0])), word)

        plan_file = sandbox.directory / fill(self.plan_file)
        try:
            code = sandbox.run([fill(word) for word in self.argv], self._environment())
        except LimitError:
            if (anytime := self._anytime_plan(task, plan_file, view.units)) is None:
                raise
            return anytime
        output = f"{sandbox.stdout.text()}\n{sandbox.stderr.text()}"
        return self._outcome(code, output, plan_file, {"units": view.units} | self._figures(output))

    def _environment(self) -> dict[str, str]:
        environment = self.environment
        if self.module_path:
            inherited = environment.get("PYTHONPATH") or os.environ.get("PYTHONPATH")
            paths = filter(None, (str(self.module_path), inherited))
            environment["PYTHONPATH"] = os.pathsep.join(paths)
        return environment

    def _anytime_plan(self, task: Task, plan_file: Path, units: Units) -> Solved | None:
        """The last numbered plan of a planner that promises no more. The kill may have cut it."""
        files = [file for file in plan_files(plan_file) if file != plan_file]
        if self.info.guarantee != SATISFICING or not files:
            return None
        note = "Stopped at the limit; its last finished plan is judged."
        with suppress(BadAnswerError):
            if isinstance(task.replay(plan := plan_in(files[-1])), Valid):
                return Solved(plan, units=units, note=note)
        return Solved(plan_in(files[-2]), units=units, note=note) if len(files) > 1 else None

    def _figures(self, output: str) -> dict[str, Any]:
        figures = {}
        for key, pattern in self.patterns:
            if key in FIGURES and (found := list(re.finditer(pattern, output, re.MULTILINE))):
                field, convert = FIGURES[key]
                with suppress(ValueError):
                    figures[field] = convert(found[-1][1] or "")
        return figures

    def _outcome(self, code: int, output: str, plan_file: Path, facts: dict[str, Any]) -> Outcome:
        cost, patterns = facts.pop("cost", None), dict(self.patterns)
        for ending, codes in self.exit_codes:
            # A code that also means success explains only a run that left no plan.
            if code in codes and not (code in self.solved_exit_codes and plan_files(plan_file)):
                return ENDINGS[ending](f"exit code {code}", **facts)
        said = next(
            (
                make(f"it printed {found[0][:200]!r}", **facts)
                for ending, make in ENDINGS.items()
                if (pattern := patterns.get(f"{ending}_pattern"))
                and (found := re.search(pattern, output, re.MULTILINE))
            ),
            None,
        )
        if code not in self.solved_exit_codes:
            if code < 0:
                return Crashed(f"it {describe_exit(code)}", **facts)
            return said or Crashed(
                f"it {describe_exit(code)}. If that is an answer, list the code under "
                "unsolvable_exit_codes, unsupported_exit_codes or gave_up_exit_codes",
                **facts,
            )
        try:
            plan = last_plan(plan_file)
        except BadAnswerError:
            if said is None:
                raise
            return said
        if said and not plan:
            return said
        if plan is None:
            return GaveUp(f"exit code {code} with no plan file", **facts)
        if cost is None and "cost_pattern" in patterns:
            facts["note"] = "cost_pattern finds no number in its output, so no claim was checked."
        return Solved(plan, cost, **facts)
