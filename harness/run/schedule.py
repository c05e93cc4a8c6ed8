"""Which runs are still to do, in which order, and doing them on this machine."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.checks.coverage import to_run_alone
from harness.isolation.pool import Pool
from harness.model import Instance, Limits, Record, Results, Row
from harness.planners import Planner
from harness.run.execute import execute
from harness.run.folder import RunFolder

Progress = Callable[[int, int], None]
"""Takes the number of finished runs and the number of all."""


class Pending(NamedTuple):
    instance: str
    planner: str
    alone: bool = False


@dataclass(frozen=True)
class Job:
    instance: Instance
    planner: Planner
    limits: Limits
    key: str = ""
    alone: bool = False


def perform(job: Job) -> Record:
    record = execute(job.instance, job.planner, job.limits, reuse=not job.alone)
    return replace(record, key=job.key, alone=job.alone)


def jobs_of(
    folder: RunFolder,
    instances: Sequence[Instance],
    planners: Sequence[Planner],
    pending: Iterable[Pending],
) -> list[Job]:
    instance_named = {instance.name: instance for instance in instances}
    planner_named = {planner.info.name: planner for planner in planners}
    keys, limits = folder.record_keys(), folder.manifest.limits
    return [
        Job(
            instance_named[instance], planner_named[planner], limits, keys[instance, planner], alone
        )
        for instance, planner, alone in pending
    ]


Performer = Callable[[Sequence[Pending]], Iterable[Record]]
Suspects = Callable[[Results], Iterable[Row]]
"""Names further rows that are to run again alone."""


def until_settled(
    pending: Sequence[Pending],
    kept: Iterable[Record],
    do: Performer,
    judge: Callable[[Sequence[Record]], Results],
    suspects: Suspects = lambda _: (),
) -> Results:
    """Do the pending runs, then repeat alone each one whose limit hit load may have caused."""
    records = {(record.instance, record.planner): record for record in kept}
    repeated: set[Pending] = set()
    while True:
        records |= {(record.instance, record.planner): record for record in do(pending)}
        results = judge(list(records.values()))
        rows = (*to_run_alone(results), *suspects(results))
        again = {Pending(row.instance.name, row.planner.name, True) for row in rows}
        if not (pending := sorted(again - repeated)):
            return results
        repeated |= again


def complete_folder(
    folder: RunFolder, instances: Sequence[Instance], pool: Pool, do: Performer, suspects: Suspects
) -> tuple[Results, int]:
    """The results once every run has its record, and how many records were there before."""

    def judge(records: Sequence[Record]) -> Results:
        results = folder.judge(pool, instances, records)
        folder.save_references(results.references)
        return results

    kept = list(folder.records())
    return until_settled(missing_runs(folder, kept), kept, do, judge, suspects), len(kept)


def missing_runs(folder: RunFolder, kept: Iterable[Record]) -> list[Pending]:
    done = {(record.instance, record.planner) for record in kept}
    return [Pending(*pair) for pair in folder.record_keys() if pair not in done]


def perform_all(pool: Pool, jobs: Sequence[Job]) -> Iterator[Record]:
    """A job that keeps killing its worker leaves no record, and so no green."""
    with Pool(1) as alone:
        chosen = alone if any(job.alone for job in jobs) else pool
        with closing(chosen.map(perform, jobs, skip_lost=True)) as finished:
            yield from (record for _, record in finished)


def run_here(
    folder: RunFolder,
    instances: Sequence[Instance],
    planners: Sequence[Planner],
    pool: Pool,
    progress: Progress | None,
    pending: Sequence[Pending],
) -> Iterator[Record]:
    """A `Performer` that saves each record as it comes."""
    total, jobs = len(instances) * len(planners), jobs_of(folder, instances, planners, pending)
    for done, record in enumerate(perform_all(pool, jobs), total - len(jobs) + 1):
        folder.save(record)
        if progress:
            progress(done, total)
        yield record
