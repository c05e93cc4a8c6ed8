"""Looking for the bugs that parity misses: fuzzing, shrinking and audits."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from harness.api.inputs import (
    InstanceSpec,
    LimitOptions,
    PathLike,
    as_list,
    instances_of,
    limits_of,
    one_instance,
    require_positive,
)
from harness.config.loading import load_config
from harness.model import InputError
from harness.selection import PlannerSpec, select_one

if TYPE_CHECKING:
    from harness.audit import AuditResults
    from harness.findings.command import Summary
    from harness.fuzz import FuzzResults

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
    first: bool = False,
    slurm: bool = False,
    wait: bool = True,
    config: PathLike | None = None,
    domain: PathLike | None = None,
    progress: Callable[[int, int | None], None] | None = None,
    **limits: Unpack[LimitOptions],
) -> "FuzzResults | None":
    """On generated tasks; with `instances`, on variants of those whose answers are related.

    Returns None only for jobs that were submitted to Slurm and not waited for.
    """
    from harness import fuzz as fuzzer

    require_positive(budget=budget, shrink_budget=shrink_budget, number_of_jobs=jobs)
    settings = load_config(config)
    chosen, bounds = select_one(planner, settings), limits_of(settings, limits)
    own = instances_of(instances, settings, domain) if as_list(instances) else ()
    arguments: dict[str, Any] = {"seed": seed, "tasks": tasks, "budget": budget}
    arguments["shrink_seconds"] = shrink_budget or fuzzer.SHRINK_SECONDS
    if slurm:
        from harness.api.cluster import collect_fuzz, submit_fuzz

        if shard or first:
            raise InputError("--slurm makes its own shards, and each runs to its end")
        arguments |= {"instances": as_list(instances), "domain": domain}
        submit_fuzz(chosen, settings, Path(out), jobs, bounds, arguments)
        return collect_fuzz(Path(out)) if wait else None
    number, shards = shard or (1, 1)
    return fuzzer.fuzz(
        chosen,
        out=Path(out),
        jobs=jobs,
        limits=bounds,
        options=settings.options,
        instances=own,
        progress=progress and (lambda tally: progress(tally.tasks, tasks)),
        start=number - 1,
        stride=shards,
        stop_at_first=first,
        **arguments,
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
    from harness.findings.command import SHRINK_SECONDS, shrink_instance

    require_positive(budget=budget)
    settings = load_config(config)
    return shrink_instance(
        one_instance(instance, settings, domain),
        select_one(planner, settings),
        limits_of(settings, limits),
        Path(out),
        budget or SHRINK_SECONDS,
        settings.options,
    )


def audit(
    instances: InstanceSpec | Sequence[InstanceSpec] = (),
    *,
    heuristic: str | Callable[..., Any],
    consistent: bool = False,
    max_states: int | None = None,
    samples: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    config: PathLike | None = None,
    domain: PathLike | None = None,
    **limits: Unpack[LimitOptions],
) -> "AuditResults":
    """Check a heuristic against h*, state by state."""
    from harness import audit as auditor

    require_positive(number_of_jobs=jobs)
    settings = load_config(config)
    return auditor.audit(
        instances_of(instances, settings, domain) if as_list(instances) else (),
        heuristic,
        config=settings,
        limits=limits_of(settings, limits),
        max_states=max_states,
        samples=samples,
        seed=seed,
        consistent=consistent,
        jobs=jobs,
    )
