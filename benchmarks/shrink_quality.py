"""How small the zoo's failures get: the first generated task that each bug fails on, shrunk.

Usage: python benchmarks/shrink_quality.py [OUT] [BUG...]

Each shrunk task is also given to the planner with its bugs off, which must pass.
"""

import statistics
import sys
import time
from functools import cache, partial
from pathlib import Path

from zoo.planner.bugs import BUGS
from zoo.planner.command import solve

from harness import api
from harness.fuzz import generate_instance
from harness.model import Instance, Limits, Outcome, Solved, Unsolvable
from harness.planners import Planner, load_config, select_planners
from harness.run import Pool
from harness.shrink import Shrunk, describe_size, examine, shrink, write_finding

TASKS = 150
LIMITS = Limits(seconds=2)


def _solve(bug: str, domain: Path, problem: Path) -> Outcome:
    solution = solve(domain.read_text(), problem.read_text(), bug)
    return Solved(tuple(solution[0]), str(solution[1])) if solution else Unsolvable()


def zoo(bug: str) -> Planner:
    spec = api.planner(partial(_solve, bug), name=bug or "zoo", takes="files", accepts=["pddl"])
    return select_planners([spec], load_config(None))[0]


@cache
def _instance(index: int) -> Instance:
    return generate_instance(0, index)


def find_and_shrink(bug: str) -> tuple[Shrunk, float] | None:
    planner = zoo(bug)
    for instance in map(_instance, range(TASKS)):
        if finding := examine(instance, planner, LIMITS):
            started = time.monotonic()
            shrunk = shrink(finding, planner, LIMITS)
            assert examine(shrunk.finding.instance, zoo(""), LIMITS) is None
            return shrunk, time.monotonic() - started
    return None


def main(out: str | None = None, *bugs: str) -> None:
    from shrink_quality import find_and_shrink as importable

    figures = []
    with Pool(1) as pool:
        for bug, result in pool.map(importable, bugs or BUGS):
            if result:
                shrunk, seconds = result
                before, after = shrunk.original.instance.task, shrunk.finding.instance.task
                figures.append(
                    (len(before.domain.actions), len(after.domain.actions), shrunk.calls)
                )
                sizes = f"{describe_size(before)} -> {describe_size(after)}"
                effort = f"{shrunk.calls} calls, {seconds:.1f} s"
                print(f"{bug} [{shrunk.finding.kind}]: {sizes}; {effort}", flush=True)
                if out:
                    write_finding(Path(out), shrunk)
    for label, column in zip(
        ("actions before", "actions after", "calls"), zip(*figures, strict=True), strict=True
    ):
        print(f"{label}: median {statistics.median(column)}, most {max(column)}, of {len(column)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
