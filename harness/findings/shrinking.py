"""Shrinks a finding: says when a planner still fails in the same way, and notices flakiness."""

import time
from dataclasses import dataclass, replace
from functools import partial

from harness.domains import PddlTask
from harness.findings.finding import Finding, complexity, judged_run, kinds
from harness.findings.witnesses import known_of
from harness.model import Instance, Limits, Task, kind_module
from harness.model.words import counted
from harness.pddl import with_requirements
from harness.planners import Planner
from harness.shrink.loop import shrink
from harness.shrink.order import PASS_MODULES, describe_size, structure
from harness.shrink.passes.pddl import text as text_passes
from harness.shrink.passes.pddl.corners import corners

SHRINK_SECONDS = 60.0
"""The default bound on shrinking one finding."""

_REPEATS = 2
_FLAKY_TRIES = 4
_NEED_A_PLAN = frozenset({"cost", "length", "solvability", "claimed-cost", "expansions"})


@dataclass(frozen=True, slots=True)
class Shrunk:
    finding: Finding
    """The simplest failure that was seen."""
    original: Finding
    calls: int
    """How often the planner ran."""
    flaky: bool
    """On some run the planner did not repeat its failure."""
    as_written: bool
    """The failure vanishes when the same task is written anew, so the user's text was kept."""
    finished: bool
    """No edit is left to try. False if the time ran out, or the failure never came again."""

    @property
    def notes(self) -> tuple[str, ...]:
        before, after = (describe_size(f.task) for f in (self.original, self.finding))
        notes = [f"Shrunk from {before} to {after} in {counted(self.calls, 'planner call')}."]
        if self.finding.task == self.original.task:
            notes = [f"Not made smaller in {counted(self.calls, 'planner call')}: {before}."]
        if self.flaky:
            notes.append(
                "The planner is flaky: it fails on some runs of one task and not on others."
            )
        elif not self.finished:
            notes.append("The time for shrinking ran out; shrink the result again to go on.")
        if self.as_written:
            notes.append(
                "It fails only on this text, and not on the same task written anew: "
                "look at how the planner reads PDDL."
            )
        return tuple(notes)


def shrink_finding(
    finding: Finding, planner: Planner, limits: Limits = Limits(), seconds: float = SHRINK_SECONDS
) -> Shrunk:
    """Only inside a Pool worker. No candidate starts after `seconds`."""
    runs = _Runs(finding, planner, limits, time.monotonic() + seconds)
    best, finished, as_written = finding, False, False
    if runs.repeated(finding):
        passes = kind_module(PASS_MODULES, finding.task.kind).PASSES
        if rewritten := runs.written_anew():
            best = rewritten
        else:
            passes, as_written = text_passes.PASSES, not runs.flaky and runs.remaining > 0
        best, finished = shrink(best, passes, runs.still_fails, complexity, runs.deadline)
        if best is not finding:
            best = runs.repeated(best) or best
    return Shrunk(best, finding, runs.calls, runs.flaky, as_written, finished)


@dataclass
class _Runs:
    """The planner's runs in search of one failure."""

    original: Finding
    planner: Planner
    limits: Limits
    deadline: float
    calls: int = 0
    flaky: bool = False

    @property
    def remaining(self) -> float:
        return self.deadline - time.monotonic()

    def repeated(self, finding: Finding) -> Finding | None:
        """The failure, if it comes again under the user's limits. Notes flakiness."""
        repeat = None
        for attempt in range(_FLAKY_TRIES):
            again = self._run(finding.instance, self.limits)
            repeat = again or repeat
            self.flaky |= again is None
            if self.remaining <= 0 or (repeat and attempt + 1 >= _REPEATS):
                break
        return repeat

    def written_anew(self) -> Finding | None:
        """The original failure on our writer's text. None if it needs the user's own."""
        task = self.original.task
        if not isinstance(task, PddlTask):
            return self.original
        for domain in (with_requirements(task.domain, task.problem), task.domain):
            rewritten = PddlTask.from_trees(domain, task.problem)
            if rewritten == task:
                return self.original
            if found := self._failure(replace(self.original.instance, task=rewritten)):
                return found
        return None

    def still_fails(self, task: Task, best: Finding) -> Finding | None:
        """The reference goes first where it can rule a failure out, and spare a planner call."""
        if structure(task) > structure(best.task) or not corners(task) <= corners(best.task):
            return None
        instance = Instance(best.instance.name, task, best.instance.family)
        find_known = partial(known_of, instance, best, max(self.remaining, 1e-3))
        if best.check not in _NEED_A_PLAN:
            found = self._failure(instance)
            return found and replace(found, instance=replace(instance, known=find_known()))
        known = find_known()
        if (known is None and best.needs_witness) or (known and not known.solvable):
            return None
        return self._failure(replace(instance, known=known))

    def _failure(self, instance: Instance) -> Finding | None:
        # A candidate on which the planner hangs must not use up the time for all the others.
        usual = self.original.row.record.wall_seconds if self.original.row.record else 0
        for _ in range(_FLAKY_TRIES if self.flaky else 1):
            seconds = min(self.limits.seconds, 1 + 5 * usual, self.remaining)
            if seconds > 0 and (
                found := self._run(instance, replace(self.limits, seconds=seconds))
            ):
                return found
        return None

    def _run(self, instance: Instance, limits: Limits) -> Finding | None:
        self.calls += 1
        row, kind = judged_run(instance, self.planner, limits), self.original.kind
        return Finding(instance, row, kind) if kind in kinds(row, self.original.task) else None
