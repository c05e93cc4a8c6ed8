"""Cuts a failing task down, keeping each edit that is simpler and fails in the same way."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from harness.domains import PddlTask
from harness.model import InputError, Instance, Known, Limits, Task, Valid, kind_module
from harness.pddl import with_requirements
from harness.planners import Planner
from harness.report.document import counted
from harness.shrink.edits import Edit, Pass
from harness.shrink.finding import Finding, judged_run, kinds
from harness.shrink.order import complexity, describe_size, structure
from harness.shrink.passes.pddl import text as text_passes
from harness.shrink.passes.pddl import trees as pddl_passes
from harness.shrink.passes.pddl.corners import corners
from harness.shrink.reference import bounded_reference

SHRINK_SECONDS = 60.0
"""The default bound on shrinking one finding."""

_REPEATS = 2
_FLAKY_TRIES = 4
_REFERENCE_SECONDS = 2.0
_NEED_A_PLAN = frozenset({"cost", "length", "solvability", "claimed-cost", "expansions"})
_NEED_A_WITNESS = frozenset({"cost", "length", "solvability"})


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
        before, after = (describe_size(f.instance.task) for f in (self.original, self.finding))
        notes = [f"Shrunk from {before} to {after} in {counted(self.calls, 'planner call')}."]
        if self.finding.instance.task == self.original.instance.task:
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


def shrink(
    finding: Finding, planner: Planner, limits: Limits = Limits(), seconds: float = SHRINK_SECONDS
) -> Shrunk:
    """Only inside a Pool worker. No candidate starts after `seconds`."""
    return _Shrinker(finding, planner, limits, time.monotonic() + seconds).run()


class _Shrinker:
    def __init__(self, finding: Finding, planner: Planner, limits: Limits, deadline: float) -> None:
        self.original = self.best = finding
        self.planner, self.limits, self.deadline = planner, limits, deadline
        self.corners = corners(finding.instance.task)
        self.tried: set[int] = set()  # Hashes, since a task holds on to its parsed trees.
        self.calls, self.flaky, self.as_written = 0, False, False

    @property
    def remaining(self) -> float:
        return self.deadline - time.monotonic()

    def run(self) -> Shrunk:
        finished = False
        if self._repeats():
            passes = self._passes()
            # Each round that changes nothing is nearly free, because all was tried before.
            while self.remaining > 0 and not finished:
                before = self.best
                for each in passes:
                    self._exhaust(each)
                finished = self.best is before and self.remaining > 0
            if self.best is not self.original:
                self._repeats()
        return Shrunk(self.best, self.original, self.calls, self.flaky, self.as_written, finished)

    def _repeats(self) -> bool:
        """Whether the best failure comes again under the user's limits. Notes flakiness."""
        repeated = False
        for attempt in range(_FLAKY_TRIES):
            again = self._run(self.best.instance, self.limits)
            repeated |= again is not None
            self.flaky |= again is None
            if again and self.best is not self.original:
                self.best = again
            if self.remaining <= 0 or (repeated and attempt + 1 >= _REPEATS):
                break
        return repeated

    def _passes(self) -> Sequence[Pass]:
        task = self.best.instance.task
        if not isinstance(task, PddlTask):
            return kind_module("harness.shrink.passes.{}", task.kind).PASSES
        for domain in (with_requirements(task.domain, task.problem), task.domain):
            rewritten = PddlTask.from_trees(domain, task.problem)
            if rewritten == task:
                return pddl_passes.PASSES
            if found := self._failure(replace(self.best.instance, task=rewritten)):
                self.best = found
                return pddl_passes.PASSES
        self.as_written = not self.flaky and self.remaining > 0
        return text_passes.PASSES

    def _exhaust(self, each: Pass) -> None:
        """After a success the pass goes on from where it was, on the new task."""
        position = 0
        while self.remaining > 0:
            for edit in islice(each(self.best.instance.task, self.best.plans), position, None):
                if self.remaining <= 0 or self._accepts(edit):
                    break
                position += 1
            else:
                return

    def _accepts(self, edit: Edit) -> bool:
        try:
            task = edit()
        except InputError:
            return False
        best = self.best.instance
        if task is None or task == best.task or hash(task) in self.tried:
            return False
        self.tried.add(hash(task))
        if structure(task) > structure(best.task) or not (found := corners(task)) <= self.corners:
            return False
        candidate = self._candidate(task)
        if candidate is None or complexity(candidate) >= complexity(self.best):
            return False
        self.best, self.corners = candidate, found
        return True

    def _candidate(self, task: Task) -> Finding | None:
        """The reference goes first where it can rule a failure out, and spare a planner call."""
        check = self.best.check
        instance = Instance(self.best.instance.name, task, self.best.instance.family)
        if check not in _NEED_A_PLAN:
            found = self._failure(instance)
            return found and replace(found, instance=replace(instance, known=self._known(task)))
        known = self._known(task)
        if (known is None and check in _NEED_A_WITNESS) or (known and not known.solvable):
            return None
        return self._failure(replace(instance, known=known))

    def _known(self, task: Task) -> Known | None:
        """Where the reference cannot finish, an earlier witness may still be a plan."""
        seconds = min(_REFERENCE_SECONDS, self.remaining)
        if self.best.instance.known is None:
            seconds /= 10
        if known := bounded_reference(task, Limits(seconds, self.limits.memory_mb)):
            return known
        plans = tuple(plan for plan in self.best.plans if isinstance(task.replay(plan), Valid))
        return Known("a plan of the larger task", plans=plans[:2]) if plans else None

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
        row = judged_run(instance, self.planner, limits)
        is_same = self.best.kind in kinds(row, self.original.instance.task)
        return Finding(instance, row, self.best.kind) if is_same else None
