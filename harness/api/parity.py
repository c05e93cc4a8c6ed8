"""The parity run: every planner on every instance, judged, gated and reported."""

import tempfile
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from harness.api.inputs import (
    InstanceSpec,
    LimitOptions,
    PathLike,
    as_list,
    instances_of,
    limits_of,
)
from harness.api.stored import ReportOptions, Run, gated, write_report
from harness.baseline import Gate, parse_baseline, suspect_timeouts
from harness.model import InputError, Instance
from harness.model.files import read_text
from harness.planners import Planner, PlannerSpec, load_config, select_planners
from harness.run import Pool, RunFolder
from harness.run.manifest import Manifest, store_instance, store_planner, versions
from harness.run.schedule import Job, Progress, jobs_of, reusable, run_jobs


def run(
    instances: InstanceSpec | Sequence[InstanceSpec] = (),
    planners: PlannerSpec | Sequence[PlannerSpec] = (),
    *,
    config: PathLike | None = None,
    out: PathLike | None = None,
    jobs: int | None = None,
    baseline: PathLike | None = None,
    expansion_tolerance: float | None = None,
    time_tolerance: float | None = None,
    resume: bool = False,
    shard: tuple[int, int] | None = None,
    domain: PathLike | None = None,
    sample: int | None = None,
    seed: int = 0,
    html: bool = False,
    plots: bool = False,
    progress: Progress | None = None,
    **limits: Unpack[LimitOptions],
) -> Run:
    """Without `out`, nothing stays on disk. All input is checked before anything runs."""
    settings = load_config(config)
    chosen = select_planners(as_list(planners), settings)
    loaded = instances_of(instances, settings, domain, sample, seed)
    if shard and not 1 <= shard[0] <= shard[1]:
        raise InputError(f"there is no shard {shard[0]}/{shard[1]}; they go from 1/N to N/N")
    tolerances = {"expansion_tolerance": expansion_tolerance, "time_tolerance": time_tolerance}
    gate = settings.gate | {key: value for key, value in tolerances.items() if value is not None}
    Gate(**gate)
    baseline_text = read_text(Path(baseline)) if baseline else None
    if baseline_text is not None:
        parse_baseline(baseline_text, str(baseline))
    texts: dict[str, str] = {}
    manifest = Manifest(
        tuple(store_instance(instance, texts) for instance in loaded),
        tuple(map(store_planner, chosen)),
        limits_of(settings, limits),
        versions(),
        (*settings.options, *(_gate_options(baseline, gate) if baseline else ())),
        shard,
        baseline_text,
        gate,
    )
    own = {entry.name for entry in manifest.own_instances}
    loaded = [instance for instance in loaded if instance.name in own]
    with ExitStack() as stack:
        folder = RunFolder(out or stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(folder.locked())
        folder.start(manifest, texts, resume=resume)
        finished = _fill(folder, loaded, chosen, jobs, progress)
        if not out:
            return replace(finished, folder=None)
        return write_report(folder, finished, ReportOptions(html=html, plots=plots))


def _gate_options(baseline: PathLike, gate: dict[str, float]) -> list[str]:
    words = ["--baseline", str(baseline)]
    for key, value in gate.items():
        words += [f"--{key.replace('_', '-')}", str(value)]
    return words


def _fill(
    folder: RunFolder,
    instances: list[Instance],
    planners: list[Planner],
    workers: int | None,
    progress: Progress | None,
) -> Run:
    jobs = {(j.instance.name, j.planner.info.name): j for j in jobs_of(folder, instances, planners)}
    records = {(r.instance, r.planner): r for r in folder.records() if reusable(r)}
    reused = len(records)

    def perform(pool: Pool, pending: list[Job]) -> None:
        for record in run_jobs(pool, folder, pending):
            records[record.instance, record.planner] = record
            if progress:
                progress(len(records), len(jobs))

    with Pool(workers) as pool:
        perform(pool, [job for pair, job in jobs.items() if pair not in records])
        results = folder.results(instances, records.values())
        if (text := folder.manifest.baseline) is not None:
            suspects = suspect_timeouts(results, parse_baseline(text), Gate(**folder.manifest.gate))
            for row in suspects:
                perform(pool, [replace(jobs[row.instance.name, row.planner.name], alone=True)])
            results = folder.results(instances, records.values()) if suspects else results
    return replace(gated(folder, results), reused=reused)
