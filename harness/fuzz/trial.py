"""One task put to the planner, inside a worker."""

import re
import time
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from harness.checks import judge_instance
from harness.domains import PddlTask
from harness.findings.causes import Failure
from harness.findings.finding import finding_in
from harness.fuzz.generators.profile import Profile
from harness.fuzz.generators.sequence import CLOSED_ROADS, generate_instance
from harness.fuzz.tally import Trial
from harness.fuzz.text_noise import seldom_read
from harness.fuzz.variants.variant import Variant
from harness.model import (
    Crashed,
    HarnessError,
    InputError,
    Instance,
    Known,
    LimitHit,
    Limits,
    Plan,
    Record,
    Row,
    Solved,
    Task,
    Unsolvable,
    UnsupportedError,
    Valid,
    kind_module,
)
from harness.planners import Planner
from harness.run import execute

REFUTED = "a valid plan refutes the known result, so no planner is to blame"
VARIANT_EVERY = 40
"""One generated task in so many is also put through a metamorphic relation."""

_GRACE_SECONDS = 0.5
# The user's own tasks are slow, and each comes round again with every variant.
_own_records: dict[tuple[str, str], Record] = {}


class Assignment(NamedTuple):
    """The task that a worker is to try."""

    number: int
    seconds: float
    """The time limit of each run."""
    deadline: float
    """On the monotonic clock, which the processes of a machine share."""
    own: Instance | None = None


class _OutOfTimeError(Exception):
    """The budget ended during a run, which therefore says nothing of the planner."""


class _RefutedError(Exception):
    pass


def run_trial(planner: Planner, seed: int, limits: Limits, job: Assignment) -> Trial | None:
    """None if the budget ended first."""
    runner = _Runner(planner, seed, limits, job)
    try:
        return runner.own(job.own) if job.own else runner.generated()
    except _OutOfTimeError:
        return None
    except _RefutedError:
        return Trial(job.number, "inconclusive", reason=REFUTED, exhausted=bool(job.own))


@dataclass
class _Runner:
    planner: Planner
    seed: int
    limits: Limits
    job: Assignment

    def generated(self) -> Trial:
        index = self.job.number
        try:
            instance = generate_instance(self.seed, index, Profile.of(self.planner.info))
        except UnsupportedError as error:
            return Trial(index, "inconclusive", reason=str(error))
        except InputError as error:
            what = f"task {index} of seed {self.seed}"
            raise HarnessError(f"{what} is not legal, which is a bug to report: {error}") from None
        record, task = self._run(instance), instance.task
        notation = isinstance(task, PddlTask) and seldom_read(task.domain_text)
        if instance.family == CLOSED_ROADS:
            notation = "an undefined cost"
        if notation and isinstance(record.outcome, Crashed):
            reason = f"stopped with an error on a task with {notation}, which many planners refuse"
            return Trial(index, "inconclusive", record.outcome.status, reason)
        origin = f"task {index} of seed {self.seed} (family {instance.family})"
        row = self._judge(instance, record)
        trial = self._trial(row, origin)
        if trial.verdict == "pass" and index % VARIANT_EVERY == VARIANT_EVERY - 1:
            varied = self._vary(row, origin)
            return varied if varied.failure else trial
        return trial

    def own(self, instance: Instance) -> Trial:
        key = (self.planner.info.name, instance.name)
        if key not in _own_records:
            _own_records[key] = self._run(instance)
        row = self._judge(instance, _own_records[key])
        if row.failures or not _answered(row):
            return replace(self._trial(row, instance.name), exhausted=True)
        return self._vary(row, instance.name)

    def _vary(self, row: Row, origin: str) -> Trial:
        """Run a variant, and hold each side's plan against the other side's answer."""
        instance, plan = row.instance, _valid_plan(row)
        rng = Random(f"{self.seed}/{self.job.number}/variant")
        relations = kind_module("harness.fuzz.variants.{}", instance.task.kind)
        variant: Variant = relations.variant(instance.task, plan, rng)
        known = variant.known
        if plan is not None:
            known = _witness(variant.task, variant.forward(plan), "the task it came from") or known
        name = f"{instance.name}-variant-{self.job.number}"
        other = Instance(name, variant.task, instance.family, known, instance.convention)
        other_row = self._judge(other, self._run(other))
        trial = self._trial(other_row, f"a variant of {origin} with {variant.change}")
        if other_row.failures or not _answered(other_row):
            return trial
        other_plan, carried = _valid_plan(other_row), None
        if other_plan is not None:
            source = f"a variant with {variant.change}"
            carried = _witness(instance.task, variant.backward(other_plan), source)
        if carried and row.record:
            again = self._judge(replace(instance, known=carried), row.record)
            if again.failures:
                return self._trial(again, origin)
        if known or carried or (plan is None and other_plan is None):
            return replace(trial, verdict="pass", reason="")
        return replace(trial, verdict="inconclusive", reason="no plan carries over to the variant")

    def _run(self, instance: Instance) -> Record:
        left = max(0, self.job.deadline - time.monotonic()) + _GRACE_SECONDS
        seconds = min(self.job.seconds, left)
        record = execute(instance, self.planner, replace(self.limits, seconds=seconds))
        if isinstance(record.outcome, LimitHit) and seconds < self.job.seconds:
            raise _OutOfTimeError
        # The command that repeats a finding should name the user's limits, not this run's.
        return replace(record, limits=self.limits)

    def _judge(self, instance: Instance, record: Record) -> Row:
        (row,), faults = judge_instance(instance, [(self.planner.info, record)])
        if faults:
            raise _RefutedError
        return row

    def _trial(self, row: Row, origin: str) -> Trial:
        finding = finding_in(row)
        failure = Failure.of(self.job.number, finding, f"Found on {origin}.") if finding else None
        doubts = [verdict.message for verdict in row.verdicts if verdict.status == "inconclusive"]
        # Without its figures, so that one reason is counted once.
        reason = (
            re.sub(r"\b\d+(\.\d+)?\b", "N", doubts[0].partition("\n")[0])[:120] if doubts else ""
        )
        seconds = row.record.wall_seconds if row.record else 0
        return Trial(self.job.number, row.verdict, row.status, reason, seconds, failure)


def _answered(row: Row) -> bool:
    return row.record is not None and isinstance(row.record.outcome, (Solved, Unsolvable))


def _valid_plan(row: Row) -> Plan | None:
    outcome = row.record.outcome if row.record else None
    return outcome.plan if isinstance(outcome, Solved) and isinstance(row.replay, Valid) else None


def _witness(task: Task, plan: Plan, source: str) -> Known | None:
    known = Known(f"the planner's own plan for {source}", plans=(plan,))
    return known if isinstance(task.replay(plan), Valid) else None
