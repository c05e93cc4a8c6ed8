"""What the harness adds: whole commands, by the clock. Each function returns ratios by name."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice, zip_longest
from pathlib import Path
from statistics import median

from search_speed import Ratios, _rows

from harness.catalog.task_files import find_domain
from harness.planners.downward.adapter import bundled_binary

PLANPARITY = str(Path(sys.executable).with_name("planparity"))
DRIVER = bundled_binary().parents[3] / "fast-downward.py"
SUITE_SIZE, FUZZ_TASKS = 100, 2000
# The words come in as arguments, and are never part of the script's text.
_LOOP = """python=$1 driver=$2; shift 2
while [ $# -gt 0 ]; do "$python" "$driver" "$1" "$2" --search 'astar(lmcut())'; shift 2; done"""


def seconds(*argv: object, one_core: bool = False) -> float:
    def pin() -> None:
        if one_core:
            os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

    with tempfile.TemporaryDirectory() as folder:
        started, words = time.perf_counter(), list(map(str, argv))
        subprocess.run(words, cwd=folder, stdout=subprocess.DEVNULL, check=True, preexec_fn=pin)
        return time.perf_counter() - started


def _small_tasks(benchmarks: Path) -> Iterator[Path]:
    """Those that LM-cut solves in under a second, from each domain in turn."""
    rows = [row for row in _rows("ipc-optimal-costs.csv") if float(row["lmcut_seconds"] or 9) < 1]
    rows.sort(key=lambda row: (row["domain"], float(row["lmcut_seconds"])))
    domains = [list(group) for _, group in groupby(rows, lambda row: row["domain"])]
    for turn in zip_longest(*domains):
        yield from (benchmarks.resolve() / row["domain"] / row["problem"] for row in turn if row)


@cache
def _suite_seconds(benchmarks: Path, jobs: int | None) -> float:
    """With no jobs, the shell loop."""
    tasks = list(islice(_small_tasks(benchmarks), SUITE_SIZE))
    assert len(tasks) == SUITE_SIZE
    if jobs:
        # Alone, a planner's optimum is unconfirmed, and the run would not be green. The known
        # results of one catalog instance see to that.
        return seconds(PLANPARITY, "run", *tasks, "gripper/2", "-p", "downward", "--jobs", jobs)
    files = [file for task in tasks for file in (find_domain(task), task)]
    return seconds("sh", "-ec", _LOOP, "loop", sys.executable, DRIVER, *files)


def whole_commands(benchmarks: Path) -> Ratios:
    """The speed tasks from the files to the plan, start-up included on both sides."""
    ratios = {}
    for row in _rows("speed-tasks.csv"):
        task, heuristic = benchmarks.resolve() / row["domain"] / row["problem"], row["heuristic"]
        search = f"astar({heuristic}())"
        theirs = seconds(sys.executable, DRIVER, find_domain(task), task, "--search", search)
        ours = seconds(PLANPARITY, "solve", task, "-p", f"astar:{heuristic}")
        ratios[f"{row['domain']} {heuristic}"] = theirs / ours
    return ratios


def suite(benchmarks: Path) -> Ratios:
    return {"suite": _suite_seconds(benchmarks, None) / _suite_seconds(benchmarks, 1)}


def two_jobs(benchmarks: Path) -> Ratios:
    return {"suite": _suite_seconds(benchmarks, 1) / _suite_seconds(benchmarks, 2)}


def fuzzing(_: Path) -> Ratios:
    """Tasks a second, with the whole process tree on one core."""
    words = ("fuzz", "-p", "astar", "--tasks", FUZZ_TASKS, "--jobs", 1)
    return {"astar": FUZZ_TASKS / seconds(PLANPARITY, *words, one_core=True)}


def start_up(_: Path) -> Ratios:
    def usual(*argv: object) -> float:
        return median(seconds(*argv) for _ in range(7))

    pandas = usual(sys.executable, "-c", "import pandas")
    with tempfile.NamedTemporaryFile() as plan:
        subprocess.run([PLANPARITY, "solve", "gripper/2"], stdout=plan, check=True)
        commands = (["--help"], ["list"], ["validate", "gripper/2", plan.name])
        return {words[0]: pandas / usual(PLANPARITY, *words) for words in commands}
