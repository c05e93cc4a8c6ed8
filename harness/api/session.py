"""Single instances, with no run folder: check one, or solve one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self, Unpack

from harness.api.inputs import (
    InstanceSpec,
    LimitOptions,
    PathLike,
    as_list,
    limits_of,
    one_instance,
)
from harness.checks import judge
from harness.config.loading import load_config
from harness.model import Results, Row
from harness.run import Pool
from harness.run.schedule import Job, perform
from harness.selection import PlannerSpec, select_one, select_planners


class Session:
    """Checks instance after instance with the same planners, and keeps its workers warm."""

    def __init__(
        self,
        planners: PlannerSpec | Sequence[PlannerSpec] = (),
        *,
        config: PathLike | None = None,
        jobs: int | None = None,
        **limits: Unpack[LimitOptions],
    ) -> None:
        self.config = load_config(config)
        self.limits = limits_of(self.config, limits)
        self.planners = select_planners(as_list(planners), self.config)
        self._pool = Pool(jobs)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._pool.close()

    def check(self, instance: InstanceSpec, domain: PathLike | None = None) -> Results:
        loaded = one_instance(instance, self.config, domain)
        jobs = [Job(loaded, planner, self.limits) for planner in self.planners]
        records = [record for _, record in self._pool.map(perform, jobs)]
        results = judge([loaded], [planner.info for planner in self.planners], records, self.limits)
        return replace(results, options=self.config.options)


def solve(
    instance: InstanceSpec,
    planner: PlannerSpec = "astar",
    *,
    config: PathLike | None = None,
    domain: PathLike | None = None,
    **limits: Unpack[LimitOptions],
) -> Row:
    """One planner's answer, with its plan replayed and held against any known result."""
    chosen = select_one(planner, load_config(config))
    with Session(chosen, config=config, jobs=1, **limits) as session:
        return session.check(instance, domain).rows[0]
