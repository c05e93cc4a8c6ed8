"""Filling a run folder: which runs are still to do, and doing them in a pool."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from harness.isolation.pool import Pool
from harness.model import Instance, LimitHit, Limits, Record
from harness.planners import Planner
from harness.run.execute import execute
from harness.run.folder import RunFolder

Progress = Callable[[int, int], None]
"""Takes the number of finished runs and the number of all."""


@dataclass(frozen=True)
class Job:
    instance: Instance
    planner: Planner
    limits: Limits
    key: str = ""
    alone: bool = False


def perform(job: Job) -> Record:
    return replace(execute(job.instance, job.planner, job.limits), key=job.key, alone=job.alone)


def jobs_of(
    folder: RunFolder, instances: Sequence[Instance], planners: Sequence[Planner]
) -> Iterator[Job]:
    manifest = folder.manifest
    stored = {entry.name: entry for entry in manifest.instances}
    for instance in instances:
        for planner, entry in zip(planners, manifest.planners, strict=True):
            yield Job(
                instance, planner, manifest.limits, manifest.key(stored[instance.name], entry)
            )


def reusable(record: Record) -> bool:
    """The default memory limit moves with the machine and `--jobs`, so hitting it tells nothing."""
    out_of_memory = isinstance(record.outcome, LimitHit) and record.outcome.limit == "memory"
    return not (out_of_memory and record.limits.memory_mb is None)


def run_jobs(pool: Pool, folder: RunFolder, jobs: Sequence[Job]) -> Iterator[Record]:
    """Each record is on disk before it is yielded. A job that keeps killing workers leaves none."""
    for _, record in pool.map(perform, jobs, skip_lost=True):
        folder.save(record)
        yield record
