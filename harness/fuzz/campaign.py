"""The whole of `planparity fuzz`: look for failures within a budget, then shrink and write them."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

from harness.findings.causes import Failure
from harness.findings.collection import SHRINK_SECONDS, Findings
from harness.fuzz.results import FuzzResults
from harness.fuzz.tally import Tally, Trial
from harness.fuzz.trial import Assignment, run_trial
from harness.model import Instance, Limits
from harness.planners import Planner
from harness.run import Pool

DEFAULT_BUDGET = 60.0
"""Seconds, where neither a budget nor a number of tasks is given."""

# Under a budget, a run on a generated task is cut off at this many seconds plus so many times the
# planner's usual time, so that a few large tasks or a hang do not use it up.
_PATIENCE_SECONDS, _PATIENCE_FACTOR = 1.5, 15
_FIRST_PATIENCE_SECONDS = 10.0

Progress = Callable[[Tally], None]


def fuzz(
    planner: Planner,
    *,
    out: Path,
    seed: int = 0,
    tasks: int | None = None,
    budget: float | None = None,
    jobs: int | None = None,
    limits: Limits = Limits(),
    shrink_seconds: float = SHRINK_SECONDS,
    options: Sequence[str] = (),
    instances: Sequence[Instance] = (),
    progress: Progress | None = None,
    start: int = 0,
    stride: int = 1,
    stop_at_first: bool = False,
) -> FuzzResults:
    """Try the tasks `start`, `start + stride`, … below `tasks`, until the budget ends.

    With `instances`, the tasks are variants of those, in turn. `options` are the words that a
    command needs to find the planner again.
    """
    findings = Findings(out, options)
    campaign = _Campaign(planner, seed, tasks, budget, limits, instances, start, stride)
    with Pool(jobs) as pool:
        tally = campaign.run(pool, progress, findings.secure, stop_at_first)
        written = findings.settle(pool, planner, limits, tally.failures.values(), shrink_seconds)
    return FuzzResults(planner.info.name, tally, written, tuple(options))


def search(
    planner: Planner,
    *,
    seed: int = 0,
    tasks: int | None = None,
    budget: float | None = None,
    jobs: int | None = None,
    limits: Limits = Limits(),
    instances: Sequence[Instance] = (),
    start: int = 0,
    stride: int = 1,
) -> Tally:
    """The first half of `fuzz`, for one shard. It writes nothing."""
    with Pool(jobs) as pool:
        return _Campaign(planner, seed, tasks, budget, limits, instances, start, stride).run(pool)


def conclude(
    planner: Planner,
    tally: Tally,
    *,
    out: Path,
    jobs: int | None = None,
    limits: Limits = Limits(),
    shrink_seconds: float = SHRINK_SECONDS,
    options: Sequence[str] = (),
) -> FuzzResults:
    """The second half of `fuzz`, for the sum of the shards' tallies."""
    with Pool(jobs) as pool:
        written = Findings(out, options).settle(
            pool, planner, limits, tally.failures.values(), shrink_seconds
        )
    return FuzzResults(planner.info.name, tally, written, tuple(options))


@dataclass
class _Campaign:
    planner: Planner
    seed: int
    tasks: int | None
    budget: float | None
    limits: Limits
    instances: Sequence[Instance]
    start: int
    stride: int
    tally: Tally = field(default_factory=Tally)
    answer_seconds: deque[float] = field(default_factory=lambda: deque(maxlen=50))
    exhausted: set[int] = field(default_factory=set)
    suspects: list[tuple[Assignment, Trial]] = field(default_factory=list)
    """Limit hits on easy tasks. They are not in the tally until the search is over."""

    def run(
        self,
        pool: Pool,
        progress: Progress | None = None,
        on_failure: Callable[[Failure], None] | None = None,
        stop_at_first: bool = False,
    ) -> Tally:
        started = time.monotonic()
        budget = DEFAULT_BUDGET if self.budget is None and self.tasks is None else self.budget
        jobs = self._jobs(math.inf if budget is None else started + budget, stop_at_first)
        for trial in self._trials(pool, jobs):
            self.tally.seconds = time.monotonic() - started
            first = self.tally.first_failure if stop_at_first else None
            if (first is None or trial.index < first) and self._record(trial):
                if trial.failure and on_failure:
                    on_failure(trial.failure)
                if progress:
                    progress(self.tally)
        return self.tally

    def _trials(self, pool: Pool, jobs: Iterator[Assignment]) -> Iterator[Trial]:
        attempt = partial(run_trial, self.planner, self.seed, self.limits)
        for job, trial in pool.map(attempt, jobs):
            if trial and trial.needs_run_alone and self.planner.info.complete is not False:
                self.suspects.append((job, trial))
                if job.own:
                    self.exhausted.add(job.number % len(self.instances))
            elif trial:
                yield trial
        # Each runs again alone under the whole time limit, until one repeats or that time is up.
        deadline, repeated = time.monotonic() + self.limits.seconds, False
        for job, trial in sorted(self.suspects, key=lambda suspect: suspect[0].number):
            again = None
            if not repeated and time.monotonic() < deadline:
                alone = job._replace(seconds=self.limits.seconds, deadline=math.inf, alone=True)
                again = pool.call(attempt, alone)
                repeated = bool(again and (again.gap or again.failure))
            yield replace(again or replace(trial, gap=""), exhausted=False)

    def _record(self, trial: Trial) -> bool:
        """False for a second worker's word that a task of the user's is exhausted."""
        if trial.exhausted:
            if trial.index % len(self.instances) in self.exhausted:
                return False
            self.exhausted.add(trial.index % len(self.instances))
        if trial.status in ("solved", "unsolvable"):
            self.answer_seconds.append(trial.seconds)
        self.tally.record(trial)
        return True

    def _jobs(self, deadline: float, stop_at_first: bool) -> Iterator[Assignment]:
        own, idle = self.instances, 0
        for index in count(self.start, self.stride):
            enough = self.tasks is not None and index >= self.tasks
            found = stop_at_first and bool(self.tally.failures)
            if enough or found or idle > len(own) or time.monotonic() >= deadline:
                return
            if not own:
                seconds = self.limits.seconds if deadline == math.inf else self._patience()
                yield Assignment(index, seconds, deadline)
            elif index % len(own) in self.exhausted:
                idle += 1
            else:
                idle = 0
                yield Assignment(index, self.limits.seconds, deadline, own[index % len(own)])

    def _patience(self) -> float:
        if self.answer_seconds:
            seconds = _PATIENCE_SECONDS + _PATIENCE_FACTOR * median(self.answer_seconds)
        else:
            seconds = _FIRST_PATIENCE_SECONDS * (
                1 + self.tally.outcomes["limit"] + len(self.suspects)
            )
        return min(self.limits.seconds, seconds)
