"""Fast Downward, from up-fast-downward or the user's own build. It is GPL, so it runs apart."""

import json
import os
import re
import subprocess
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from harness.isolation.programs import is_compiled, require_startable
from harness.isolation.sandbox import MAXRSS_PER_MB, Sandbox
from harness.model import (
    OPTIMAL,
    SATISFICING,
    InputError,
    Outcome,
    PddlView,
    PlannerInfo,
    Task,
    Unsupported,
    UnsupportedError,
)
from harness.planners.base import Planner, Sources, version_of, write_view
from harness.planners.downward import log
from harness.planners.downward.promise import guarantee_of, require_promise
from harness.planners.plan_files import last_plan

DEFAULT_SEARCH = "astar(lmcut())"
MISSING = (
    "Fast Downward is not installed: up-fast-downward has no wheel for some platforms, such as "
    'Linux on ARM. Build it, and put `path = "…/fast-downward.py"` under [planners.downward] in '
    "planparity.toml"
)
_SERVER = (sys.executable, "-P", str(Path(__file__).with_name("translator_server.py")))
_LONG_PLAN = 4096
_ONE_STEP_TASK = (
    "begin_version\n3\nend_version\nbegin_metric\n0\nend_metric\n"
    "1\nbegin_variable\nv\n-1\n2\nAtom a()\nAtom b()\nend_variable\n0\n"
    "begin_state\n0\nend_state\nbegin_goal\n1\n0 1\nend_goal\n"
    "1\nbegin_operator\ngo\n0\n1\n0 0 0 1\n1\nend_operator\n0\n"
)


@cache
def bundled_binary() -> Path | None:
    spec = find_spec("up_fast_downward")  # Importing it would import unified-planning.
    if spec is None or not spec.submodule_search_locations:
        return None
    return Path(spec.submodule_search_locations[0], "downward/builds/release/bin/downward")


@dataclass(frozen=True, kw_only=True)
class Downward(Planner):
    search: str | None
    """None: LM-cut, or the best admissible heuristic that the task allows.

    Empty: `driver_options` name an alias or a portfolio.
    """
    program: Path | None
    """A driver script, which translates for itself, or a bare search binary."""
    bare: bool = True
    driver_options: tuple[str, ...] = ()
    translate_options: tuple[str, ...] = ()
    promise_inferred: bool = True

    def solve(self, task: Task, sandbox: Sandbox) -> Outcome:
        if self.program is None:
            raise UnsupportedError(MISSING)
        view = self.view(task)
        write_view(view, sandbox.directory)
        if self.bare and (code := self._translate(sandbox)):
            return log.outcome_of(
                code, sandbox.stdout.text(), sandbox.stderr.text(), None, view.units
            )
        outcome = self._search(
            DEFAULT_SEARCH if self.search is None else self.search, view, sandbox
        )
        if self.search is None and sandbox.exit_code == log.UNSUPPORTED:
            axioms = log.has_axioms(sandbox.stdout.text())
            search = "astar(blind())" if axioms else "astar(hmax())"
            cause = "axioms" if axioms else "conditional effects"
            note = f"Fell back on {search}: LM-cut does not support {cause}."
            outcome = replace(self._search(search, view, sandbox), note=note)
        return outcome

    def _translate(self, sandbox: Sandbox) -> int:
        request = json.dumps([str(sandbox.directory), self.translate_options])
        code, maxrss = json.loads(sandbox.ask(_SERVER, request))
        sandbox.note_peak(maxrss / MAXRSS_PER_MB)
        sandbox.exit_code = code
        for capture, name in ((sandbox.stdout, "translate.out"), (sandbox.stderr, "translate.err")):
            with suppress(FileNotFoundError):
                capture.write((sandbox.directory / name).read_bytes())
        return int(code)

    def _search(self, search: str, view: PddlView, sandbox: Sandbox) -> Outcome:
        # Past its range Fast Downward hangs or errs. A bound keeps it inside wherever that is near.
        max_cost = self.info.max_cost or log.MAX_COST
        bounded = (
            view.max_action_cost * _LONG_PLAN >= max_cost
            and search.startswith("astar(")
            and search.endswith("))")
            and "bound" not in search
        )
        given = f"{search[:-1]}, bound={max_cost})" if bounded else search
        plan_file = sandbox.directory / "plan"
        stdin = sandbox.directory / "output.sas" if self.bare else None
        code = sandbox.run(self._argv(given, plan_file), self.environment, stdin)
        output = sandbox.stdout.text()
        if bounded and code == log.PAST_BOUND:
            return Unsupported(f"no plan costs less than its max_cost of {max_cost}")
        if self.promise_inferred and self.info.guarantee == OPTIMAL and code < 30:
            require_promise(search, log.has_axioms(output), "conditional-effects" in view.features)
        plan = last_plan(plan_file) if code in log.PLAN_FOUND else None
        return log.outcome_of(code, output, sandbox.stderr.text(), plan, view.units)

    def _argv(self, search: str, plan_file: Path) -> list[str]:
        assert self.program
        if self.bare:
            return [str(self.program), "--search", search, "--internal-plan-file", str(plan_file)]
        return [
            *([sys.executable] if self.program.suffix == ".py" else []),
            *(str(self.program), *self.driver_options, "--plan-file", str(plan_file)),
            *("domain.pddl", "problem.pddl", "--translate-options", *self.translate_options),
            *(("--search-options", "--search", search) if search else ()),
        ]


def _require_valid(binary: Path, search: str) -> None:
    """A typing error in a search string is bad input, and no crash of the planner."""
    with tempfile.TemporaryDirectory() as directory, suppress(subprocess.TimeoutExpired, OSError):
        tried = subprocess.run(
            [binary, "--search", search],
            input=_ONE_STEP_TASK,
            capture_output=True,
            text=True,
            errors="replace",
            cwd=directory,
            timeout=5,
        )
        if tried.returncode == log.BAD_CONFIGURATION:
            said = log.complaint(tried.stderr.partition("usage:")[0])
            raise InputError(f'Fast Downward refuses the search "{search}": {said}')


def _is_bare(program: Path) -> bool:
    return program.name == "downward" or (program.suffix != ".sif" and is_compiled(program))


def _own_build(path: Path) -> tuple[Path, Sources]:
    program = path / "fast-downward.py" if path.is_dir() else path
    if not program.is_file():
        raise InputError(
            f"there is no Fast Downward at {path}; `path` names its folder, its "
            "fast-downward.py or its `downward` binary"
        )
    if program.suffix != ".py":
        require_startable(program)
    if _is_bare(program) and bundled_binary() is None:
        raise InputError("a bare binary needs a translator; point `path` at fast-downward.py")
    binaries = sorted(program.parent.glob("builds/*/bin"))
    if not binaries and (program.parent / "build.py").is_file() and not _is_bare(program):
        raise InputError(f"the Fast Downward at {path} is not built; run its build.py")
    folders = (*binaries, program.parent / "driver") if binaries else ()
    searches = tuple(b / "downward" for b in binaries)
    complete = bool(binaries) or program.suffix != ".py"
    return program, Sources((program, *searches), folders, complete=complete)


def _preset(driver_options: tuple[str, ...]) -> str | None:
    """The alias or portfolio with which the driver chooses the search itself."""
    found = re.search(r"(?:^| )--(?:alias|portfolio)[ =](\S+)", " ".join(driver_options))
    return found[1] if found else None


def downward(
    name: str, search: str | None, path: Path | None = None, driver_options: tuple[str, ...] = ()
) -> Downward:
    if search is not None and not search.strip():
        raise InputError(f'planner "{name}" lacks a search, as in downward:astar(blind())')
    program, sources, version = bundled_binary(), Sources(), "not installed"
    if path:
        (program, sources), version = _own_build(path), "the user's own build"
        binary = program if _is_bare(program) else program.parent / "builds/release/bin/downward"
        # `driver_options` may choose another build, with other plugins.
        if search and not driver_options and os.access(binary, os.X_OK) and is_compiled(binary):
            _require_valid(binary, search)
    elif program:
        version = f"{version_of('up-fast-downward')}, {version_of('fast-downward.translate')}"
        # Its version names it, so there is no need to hash 200 MB.
        sources = Sources(folders=(program,))
        if search not in (None, DEFAULT_SEARCH, "astar(blind())"):
            _require_valid(program, search)
    bare = program is None or _is_bare(program)
    if driver_options and bare:
        raise InputError("driver_options needs the `path` of a fast-downward.py")
    what = search or f"{DEFAULT_SEARCH}, or h-max or blind search where the task rules LM-cut out"
    guarantee = guarantee_of(search or DEFAULT_SEARCH)
    if preset := _preset(driver_options):
        if search:
            raise InputError("give either a search, or an alias or portfolio in driver_options")
        search, what = "", preset
        guarantee = OPTIMAL if preset.startswith("seq-opt-") else SATISFICING
    info = PlannerInfo(
        name,
        guarantee,
        f"Fast Downward with {what}",
        version,
        log.COUNTS,
        max_cost=log.MAX_COST,
    )
    return Downward(
        info=info,
        search=search,
        program=program,
        bare=bare,
        driver_options=driver_options,
        sources=sources,
    )
