"""The runs that a folder still lacks, as jobs for a pool."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.model import Instance, Limits, Record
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
    return replace(execute(job.instance, job.planner, job.limits), key=job.key, alone=job.alone)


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
