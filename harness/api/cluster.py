"""Fuzzing on Slurm, and `collect`, which takes over whatever was submitted from a folder."""

import math
import pickle
from collections.abc import Sequence
from contextlib import chdir
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.api.inputs import PathLike, instances_of
from harness.api.parity import collect_run
from harness.api.stored import Run
from harness.config.loading import Config, load_config
from harness.model import SATISFICING, HarnessError, Limits, PlannerInfo
from harness.model.files import write_atomically
from harness.planners import Planner
from harness.run import RunFolder
from harness.run.identity import store_planner
from harness.run.manifest import StoredPlanner
from harness.run.schedule import Progress
from harness.run.slurm.batches import enter_job, unchanged_planners
from harness.run.slurm.cluster import Cluster, Settings, slurm_request

if TYPE_CHECKING:
    from harness.fuzz import FuzzResults

FUZZ_JOBS = 8
_SECONDS_PER_TASK = 1
"""What a job's time allows for each task, where no budget bounds it."""


def submit_fuzz(
    planner: Planner,
    config: Config,
    out: Path,
    jobs: int | None,
    limits: Limits,
    arguments: dict[str, Any],
) -> None:
    """`arguments` are `fuzz`'s own: instances, domain, seed, tasks, budget and shrink_seconds."""
    from harness.fuzz import DEFAULT_BUDGET

    jobs, tasks = jobs or FUZZ_JOBS, arguments["tasks"]
    seconds = arguments["budget"] or (
        _SECONDS_PER_TASK * math.ceil(tasks / jobs) if tasks else DEFAULT_BUDGET
    )
    request = slurm_request(
        config, [planner.info.name, *arguments["instances"]], out, seconds + limits.seconds, limits
    )
    stored, cluster = store_planner(planner), Cluster(out)
    plan = {
        "planner": asdict(stored) | {"info": planner.info.name},
        "jobs": jobs,
        "seconds": seconds + limits.seconds,
        "limits": asdict(limits),
    }
    with RunFolder(out).locked():
        cluster.clear()
        cluster.begin(request | {"fuzz": arguments | plan})
        _submit_shards(out, range(jobs))


def _stored(plan: dict[str, Any]) -> list[StoredPlanner]:
    info = PlannerInfo(plan["planner"]["info"], SATISFICING)  # Only its name is read.
    values = (plan["planner"][key] for key in ("program", "fingerprint", "settings", "files"))
    return [StoredPlanner(info, *values)]


def _tally_file(out: Path, shard: int) -> Path:
    return Cluster(out).state / f"tally-{shard}.pickle"


def _submit_shards(out: Path, shards: Sequence[int]) -> None:
    cluster = Cluster(out)
    request = cluster.request()
    calls = [partial(_fuzz_shard, out.resolve(), shard) for shard in shards]
    plan = request["fuzz"]
    cluster.submit(calls, Settings(**request["slurm"]), plan["seconds"], Limits(**plan["limits"]))


def _fuzz_shard(out: Path, shard: int) -> None:
    from harness.fuzz import search

    request = Cluster(out).request()
    plan = request["fuzz"]
    [planner] = enter_job(request, _stored(plan))
    own = plan["instances"] and instances_of(
        plan["instances"], load_config(request["config"]), plan["domain"]
    )
    tally = search(
        planner,
        seed=plan["seed"],
        tasks=plan["tasks"],
        budget=plan["budget"],
        jobs=1,
        limits=Limits(**plan["limits"]),
        instances=own,
        start=shard,
        stride=plan["jobs"],
    )
    write_atomically(_tally_file(out, shard), pickle.dumps(tally))


def collect_fuzz(out: Path) -> "FuzzResults":
    from harness.fuzz import Tally, conclude

    cluster = Cluster(out)
    request = cluster.request()
    plan = request["fuzz"]
    files = [_tally_file(out, shard) for shard in range(plan["jobs"])]

    def missing() -> list[int]:
        return [shard for shard, file in enumerate(files) if not file.exists()]

    cluster.finish(lambda: len(missing()), lambda: _submit_shards(out, missing()), lambda: None)
    tally = sum((pickle.loads(file.read_bytes()) for file in files if file.exists()), Tally())
    if missing() and not tally.failures:
        raise HarnessError(f"{len(missing())} jobs were lost again and again; see {cluster.state}")
    with chdir(request["directory"]):
        [planner] = unchanged_planners(request, _stored(plan))
        options = load_config(request["config"]).options
    limits, seconds = Limits(**plan["limits"]), plan["shrink_seconds"]
    return conclude(planner, tally, out=out, limits=limits, shrink_seconds=seconds, options=options)


def collect(path: PathLike, progress: Progress | None = None) -> "Run | FuzzResults":
    """Wait for the jobs, run lost ones again, and give the verdict."""
    request, folder = Cluster(Path(path)).request(), RunFolder(path)
    with folder.locked():
        if "fuzz" in request:
            return collect_fuzz(folder.path)
        return collect_run(folder, request["report"], progress)
