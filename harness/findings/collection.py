"""From many failures to a few folders: grouping, shrinking within a bound, and writing."""

import shutil
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from pathlib import Path

from harness.findings.causes import Cause, Failure
from harness.findings.finding import Finding, complexity
from harness.findings.folder import write_finding
from harness.findings.shrinking import Shrunk, shrink_finding
from harness.model import InputError, Limits
from harness.planners import Planner
from harness.run import Pool

SHRINK_SECONDS = 40.0
"""The default bound on shrinking all the findings of a run."""
MAX_FINDINGS = 12
MAX_OF_A_KIND = 3

_LEAST_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Written:
    """A folder, and the failures that it stands for."""

    folder: Path
    finding: Finding
    cause: Cause
    notes: tuple[str, ...]
    count: int = 1


class Findings:
    """The folders of one run. Each kind of failure is on disk from the moment that it is seen."""

    def __init__(self, out: Path, options: Sequence[str]) -> None:
        self._out, self._options = Path(out), tuple(options)
        if self._out.exists() and not self._out.is_dir():
            raise InputError("this is not a folder; give --out a folder", self._out)
        self._there_before = set(self._out.glob("*"))
        self._unshrunk: dict[str, Written] = {}
        self._shrunk: list[Written] = []

    def secure(self, failure: Failure) -> None:
        if failure.cause.kind not in self._unshrunk and len(self._unshrunk) < MAX_FINDINGS:
            notes = (failure.origin,)
            folder = write_finding(self._out, failure.finding, self._options, notes)
            self._unshrunk[failure.cause.kind] = Written(
                folder, failure.finding, failure.cause, notes
            )

    def settle(
        self, pool: Pool, planner: Planner, limits: Limits, seen: Iterable[Failure], seconds: float
    ) -> tuple[Written, ...]:
        """Shrink the smallest failure of each kind; then any that the results do not explain."""
        failures = sorted(seen, key=lambda failure: failure.rank)
        for failure in failures:
            self.secure(failure)
        waiting = [failure for failure in failures if failure.cause.kind in self._unshrunk]
        if waiting and seconds > 0:
            deadline = time.monotonic() + seconds
            for _ in range(MAX_OF_A_KIND):
                batch = list({each.cause.kind: each for each in reversed(waiting)}.values())[::-1]
                work = partial(_shrink, planner, limits)
                for (failure, _), shrunk in pool.map(work, _shares(batch, pool.jobs, deadline)):
                    self._file(failure, shrunk)
                waiting = [f for f in waiting if f not in batch and self._is_new(f.cause)]
        return self._counted(failures)

    def _is_new(self, cause: Cause) -> bool:
        room = len(self._all()) < MAX_FINDINGS
        return room and not any(written.cause.explains(cause) for written in self._shrunk)

    def _file(self, failure: Failure, shrunk: Shrunk) -> None:
        finding = shrunk.finding
        cause = Cause.of(finding)
        alike = [w for w in self._shrunk if w.cause.explains(cause) or cause.explains(w.cause)]
        if any(complexity(written.finding) <= complexity(finding) for written in alike):
            return
        folder = write_finding(self._out, shrunk, self._options, (failure.origin,))
        stale = [*alike, *filter(None, [self._unshrunk.pop(cause.kind, None)])]
        self._shrunk = [written for written in self._shrunk if written not in alike]
        self._shrunk.append(Written(folder, finding, cause, (failure.origin, *shrunk.notes)))
        for old in {written.folder for written in stale} - {folder} - self._there_before:
            shutil.rmtree(old, ignore_errors=True)

    def _all(self) -> list[Written]:
        return sorted((*self._shrunk, *self._unshrunk.values()), key=lambda each: each.folder)

    def _counted(self, failures: Sequence[Failure]) -> tuple[Written, ...]:
        written = self._all()
        counts = dict.fromkeys((each.folder for each in written), 0)
        for failure in failures:
            same_kind = [each for each in written if each.cause.kind == failure.cause.kind]
            if (
                homes := [each for each in same_kind if each.cause.explains(failure.cause)]
                or same_kind
            ):
                counts[homes[0].folder] += failure.count
        return tuple(replace(each, count=max(1, counts[each.folder])) for each in written)


def _shares(
    batch: Sequence[Failure], jobs: int, deadline: float
) -> Iterator[tuple[Failure, float]]:
    """Each failure with its share of the time that is left when its turn comes."""
    for number, failure in enumerate(batch):
        left = deadline - time.monotonic()
        if left < _LEAST_SECONDS / 10:
            return
        yield failure, max(left / ceil((len(batch) - number) / jobs), min(left, _LEAST_SECONDS))


def _shrink(planner: Planner, limits: Limits, share: tuple[Failure, float]) -> Shrunk:
    return shrink_finding(share[0].finding, planner, limits, share[1])
