"""Looking for the bugs that parity misses: fuzzing, shrinking and audits."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from harness.api.inputs import (
    InstanceSpec,
    LimitOptions,
    PathLike,
    as_list,
    instances_of,
    limits_of,
    one_instance,
)
from harness.planners import PlannerSpec, load_config
from harness.planners.selection import select_one

if TYPE_CHECKING:
    from harness.fuzz import FuzzResults
    from harness.shrink import Summary

FINDINGS = "reports/findings"


def fuzz(
    planner: PlannerSpec,
    instances: InstanceSpec | Sequence[InstanceSpec] = (),
    *,
    seed: int = 0,
    tasks: int | None = None,
    budget: float | None = None,
    shrink_budget: float | None = None,
    out: PathLike = FINDINGS,
    jobs: int | None = None,
    shard: tuple[int, int] | None = None,
    config: PathLike | None = None,
    domain: PathLike | None = None,
    progress: Callable[[int, int | None], None] | None = None,
    **limits: Unpack[LimitOptions],
) -> "FuzzResults":
    """On generated tasks; with `instances`, on variants of those whose answers are related."""
    from harness import fuzz as fuzzer

    settings = load_config(config)
    number, shards = shard or (1, 1)
    return fuzzer.fuzz(
        select_one(planner, settings),
        seed=seed,
        tasks=tasks,
        budget=budget,
        out=Path(out),
        jobs=jobs,
        limits=limits_of(settings, limits),
        options=settings.options,
        instances=instances_of(instances, settings, domain) if as_list(instances) else (),
        progress=progress and (lambda tally: progress(tally.tasks, tasks)),
        start=number - 1,
        stride=shards,
        **({} if shrink_budget is None else {"shrink_seconds": shrink_budget}),
    )


def shrink(
    instance: InstanceSpec,
    planner: PlannerSpec,
    *,
    out: PathLike = FINDINGS,
    budget: float | None = None,
    config: PathLike | None = None,
    domain: PathLike | None = None,
    **limits: Unpack[LimitOptions],
) -> "Summary":
    """Cut a task on which the planner fails down to a small one with the same failure."""
    from harness.shrink import SHRINK_SECONDS, shrink_instance

    settings = load_config(config)
    return shrink_instance(
        one_instance(instance, settings, domain),
        select_one(planner, settings),
        limits_of(settings, limits),
        Path(out),
        budget or SHRINK_SECONDS,
        settings.options,
    )
