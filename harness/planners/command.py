"""A planner that is a program: argv, never a shell."""

import math
import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from harness.isolation.sandbox import BadAnswerError, LimitError, Sandbox, describe_exit, signal_of
from harness.model import (
    Crashed,
    GaveUp,
    LimitHit,
    Outcome,
    Solved,
    Task,
    Unsolvable,
    Unsupported,
)
from harness.planners.base import Planner, write_view
from harness.planners.copies import copy_to
from harness.planners.patterns import last_match
from harness.planners.plan_files import best_of, plan_files, plans_at, with_plans_left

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
    copies: tuple[tuple[Path, str], ...] = ()
    """The user's files and folders that it names, each with its place in the run's directory."""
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
        for source, place in self.copies:
            copy_to(source, sandbox.directory / place)
        for old in set(plan_files(plan_file)) - {domain, problem}:
            old.unlink()
        try:
            code = sandbox.run([fill(word) for word in self.argv], self._environment())
        except LimitError as error:
            outcome: Outcome = replace(error.outcome, units=view.units)
        else:
            output = f"{sandbox.stdout.text()}\n{sandbox.stderr.text()}"
            facts = {"units": view.units} | self._figures(output)
            outcome = self._outcome(task, code, output, plan_file, facts)
        if isinstance(outcome, Solved):
            return outcome
        return with_plans_left(outcome, plan_file, task, self.info.guarantee)

    def _environment(self) -> dict[str, str]:
        environment = self.environment
        if self.module_path:
            inherited = environment.get("PYTHONPATH") or os.environ.get("PYTHONPATH")
            paths = filter(None, (str(self.module_path), inherited))
            environment["PYTHONPATH"] = os.pathsep.join(paths)
        return environment

    def _figures(self, output: str) -> dict[str, Any]:
        figures = {}
        for key, pattern in self.patterns:
            if key in FIGURES and (found := last_match(self.info.name, key, pattern, output)):
                field, convert = FIGURES[key]
                with suppress(ValueError):
                    figures[field] = convert(found[1] or "")
        return figures

    def _ending_printed(self, output: str, facts: dict[str, Any]) -> Outcome | None:
        for ending, make in ENDINGS.items():
            key = f"{ending}_pattern"
            pattern = dict(self.patterns).get(key)
            if pattern and (found := last_match(self.info.name, key, pattern, output)):
                return make(f"it printed {found[0][:200]!r}", **facts)
        return None

    def _outcome(
        self, task: Task, code: int, output: str, plan_file: Path, facts: dict[str, Any]
    ) -> Outcome:
        cost, patterns = facts.pop("cost", None), dict(self.patterns)
        if number := signal_of(code):
            return Crashed(f"it {describe_exit(code)}", number, **facts)
        for ending, codes in self.exit_codes:
            # A code that also means success explains only a run that left no plan.
            if code in codes and not (code in self.solved_exit_codes and plan_files(plan_file)):
                return ENDINGS[ending](f"exit code {code}", **facts)
        said = self._ending_printed(output, facts)
        if code not in self.solved_exit_codes:
            return said or Crashed(
                f"it {describe_exit(code)}. If that is an answer, list the code under "
                "unsolvable_exit_codes, unsupported_exit_codes or gave_up_exit_codes",
                **facts,
            )
        try:
            plans = plans_at(plan_file)
        except BadAnswerError:
            if said is None:
                raise
            return said
        if said and not any(plans):
            return said
        if not plans:
            return GaveUp(f"exit code {code} with no plan file", **facts)
        if cost is None and "cost_pattern" in patterns:
            facts["note"] = "cost_pattern finds no number in its output, so no claim was checked."
        return best_of(plans, Solved((), cost, **facts), task, self.info.guarantee)
