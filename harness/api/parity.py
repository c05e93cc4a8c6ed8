"""The parity run: every planner on every instance, judged, gated and reported."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from importlib import import_module
from threading import Thread
from typing import Unpack

from harness.api.inputs import (
    InstanceSpec,
    LimitOptions,
    PathLike,
    as_list,
    instances_of,
    limits_of,
    require_positive,
)
from harness.api.stored import ReportOptions, Run, gated, load, write_report
from harness.baseline import Gate, parse_baseline, suspect_timeouts
from harness.config.loading import load_config
from harness.model import InputError, Instance, Record, Results
from harness.model.files import as_path, read_text
from harness.planners import Planner
from harness.run import Pool, RunFolder
from harness.run.identity import store_planner
from harness.run.manifest import Manifest, store_instance, versions
from harness.run.schedule import Pending, Progress, jobs_of, perform
from harness.run.slurm.batches import Batches
from harness.run.slurm.cluster import Cluster, slurm_request
from harness.selection import PlannerSpec, select_planners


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
    slurm: bool = False,
    wait: bool = True,
    domain: PathLike | None = None,
    sample: int | None = None,
    seed: int = 0,
    html: bool = False,
    plots: bool = False,
    progress: Progress | None = None,
    **limits: Unpack[LimitOptions],
) -> Run:
    """Without `out`, nothing stays on disk. All input is checked before anything runs."""
    require_positive(number_of_jobs=jobs)
    settings = load_config(config)
    chosen = select_planners(as_list(planners), settings)
    loaded = instances_of(instances, settings, domain, sample, seed)
    if shard and not 1 <= shard[0] <= shard[1]:
        raise InputError(f"there is no shard {shard[0]}/{shard[1]}; they go from 1/N to N/N")
    tolerances = {"expansion_tolerance": expansion_tolerance, "time_tolerance": time_tolerance}
    stated = {key: value for key, value in tolerances.items() if value is not None}
    if stated and not baseline:
        raise InputError("a tolerance gates nothing without a baseline; add --baseline FILE")
    gate = settings.gate | stated
    Gate(**gate)
    baseline_text = read_text(as_path(baseline)) if baseline else None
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
    request = None
    if slurm:
        request = slurm_request(
            settings, as_list(planners), out, manifest.limits.seconds, manifest.limits
        )
    own = {entry.name for entry in manifest.own_instances}
    loaded = [instance for instance in loaded if instance.name in own]
    with ExitStack() as stack:
        folder = RunFolder(out or stack.enter_context(tempfile.TemporaryDirectory()))
        stack.enter_context(folder.locked())
        cluster, extras = Cluster(folder.path), ReportOptions(html=html, plots=plots)
        cluster.clear()
        folder.start(manifest, texts, resume=resume, extras=_extra_files(manifest, extras))
        if request:
            cluster.begin(request | {"report": extras})
            done = {(record.instance, record.planner) for record in folder.records()}
            Batches(folder).submit(
                [Pending(*pair) for pair in folder.record_keys() if pair not in done]
            )
            finished = collect_run(folder, extras, progress) if wait else load(folder.path)
            return replace(finished, reused=len(done))
        if out:  # The report needs it, and this process is about to do little but wait.
            loading = Thread(target=import_module, args=["pandas"])
            loading.start()
            stack.callback(loading.join)  # An import cannot finish once Python is shutting down.
        finished = _run_here(folder, loaded, chosen, jobs, progress)
        return write_report(folder, finished, extras) if out else replace(finished, folder=None)


def _extra_files(manifest: Manifest, options: ReportOptions) -> list[str]:
    files = ["report.html"] if options["html"] else []
    if options["plots"]:
        from harness.report.plots import picture_files

        instances = [instance.name for instance in manifest.own_instances]
        files += picture_files(instances, [planner.info.name for planner in manifest.planners])
    return files


def _gate_options(baseline: PathLike, gate: dict[str, float]) -> list[str]:
    words = ["--baseline", str(baseline)]
    for key, value in gate.items():
        words += [f"--{key.replace('_', '-')}", str(value)]
    return words


def _run_here(
    folder: RunFolder,
    instances: list[Instance],
    planners: list[Planner],
    workers: int | None,
    progress: Progress | None,
) -> Run:
    total = len(instances) * len(planners)

    def complete(pending: Sequence[Pending]) -> Iterator[Record]:
        jobs = jobs_of(folder, instances, planners, pending)
        with Pool(1 if any(job.alone for job in jobs) else workers) as pool:
            # A job that keeps killing its worker leaves no record, and so no green.
            finished = pool.map(perform, jobs, skip_lost=True)
            with closing(finished):
                for done, (_, record) in enumerate(finished, total - len(jobs) + 1):
                    folder.save(record)
                    if progress:
                        progress(done, total)
                    yield record

    return _completed(folder, instances, complete)


def _completed(
    folder: RunFolder,
    instances: list[Instance],
    complete: Callable[[Sequence[Pending]], Iterable[Record]],
) -> Run:
    records = {(record.instance, record.planner): record for record in folder.records()}
    reused = len(records)

    def judged(pending: Sequence[Pending]) -> Results:
        records.update({(record.instance, record.planner): record for record in complete(pending)})
        return folder.results(instances, records.values())

    results = judged([Pending(*pair) for pair in folder.record_keys() if pair not in records])
    if (text := folder.manifest.baseline) is not None and (
        suspects := suspect_timeouts(results, parse_baseline(text), Gate(**folder.manifest.gate))
    ):
        results = judged([Pending(row.instance.name, row.planner.name, True) for row in suspects])
    return replace(gated(folder, results), reused=reused)


def collect_run(folder: RunFolder, options: ReportOptions, progress: Progress | None) -> Run:
    """Wait for a run's Slurm jobs, and write its report."""
    instances = folder.instances(folder.manifest.own_instances)
    finished = _completed(folder, instances, Batches(folder, progress).complete)
    return write_report(folder, finished, options)
