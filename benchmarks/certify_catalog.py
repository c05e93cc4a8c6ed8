"""Establish the catalog's known results without our grounder or our search.

Each instance is solved twice: by Dijkstra's algorithm and breadth-first search on its native or
lifted rules, and by Fast Downward on its PDDL view. Only where both agree on the optimum and on the
shortest length does it go into `instances/results.json`. The semantics cases are held to their
`expected.txt`, and get their witness plans.

    python benchmarks/certify_catalog.py [GLOB]
"""

import heapq
import json
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from fnmatch import fnmatchcase
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from harness.catalog import Entry, catalog_entries
from harness.catalog.entries import RESULTS_FILE
from harness.catalog.expected import PLAN_FILES
from harness.domains import PddlTask
from harness.model import Cost, Plan, Valid
from harness.model.cost_text import format_cost
from harness.plans import write_plan

INSTANCES = Path(__file__).parents[1] / "instances"
SOURCE = "Fast Downward and exhaustive search agree"
DOWNWARD_UNSOLVABLE = 11


def exhaustive(task: Any, weigh: Callable[[Cost], Cost]) -> Plan | None:
    rules = task.simulator if isinstance(task, PddlTask) else task

    def steps(state: Any) -> Iterator[tuple[str, Cost, Any]]:
        if rules is task:
            return ((task.step_name(state, s), cost, s) for s, cost in task.successors(state))
        return iter(sorted((step, Cost(cost), s) for step, cost, s in rules.successors(state)))

    tick, closed = count(), set()
    start = task.start if rules is task else rules.initial
    # Floats order the queue quickly; Fast Downward's whole numbers would show up a misordering.
    queue: list[tuple] = [(0.0, 0, next(tick), Cost(), start, ())]
    while queue:
        _, length, _, g, state, plan = heapq.heappop(queue)
        if state in closed:
            continue
        closed.add(state)
        if rules.is_goal(state):
            return plan
        for step, cost, successor in steps(state):
            if successor not in closed:
                total = g + weigh(cost)
                key = float(total.rational) + float(total.root2) * 2**0.5
                heapq.heappush(
                    queue, (key, length + 1, next(tick), total, successor, (*plan, step))
                )
    return None


def downward(task: Any, search: str, figure: str) -> int | str | None:
    """The plan's `cost` or `length` as Fast Downward prints it; None if there is no plan."""
    spec = find_spec("up_fast_downward")
    assert spec and spec.submodule_search_locations, "up-fast-downward is not installed"
    driver = Path(spec.submodule_search_locations[0], "downward", "fast-downward.py")
    view = task.pddl()
    with TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(view.domain)
        Path(folder, "problem.pddl").write_text(view.problem)
        limit = ("--search-time-limit", "60")
        command = [sys.executable, str(driver), *limit, "problem.pddl", "--search", search]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if found := re.search(rf"Plan {figure}: (\d+)", done.stdout):
        return int(found[1])
    return None if done.returncode == DOWNWARD_UNSOLVABLE else f"exit {done.returncode}"


def certify(entry: Entry, results: dict[str, dict]) -> bool:
    task = entry.build()
    cheapest = shortest = exhaustive(task, lambda cost: cost)
    cost = ours = None
    if cheapest is not None:
        replay = task.replay(cheapest)
        assert isinstance(replay, Valid), replay
        cost, ours = replay.cost, task.pddl().units.of(replay.cost).number()
        if not task.uniform_cost:
            shortest = exhaustive(task, lambda _: Cost(1))
    theirs = downward(task, "astar(blind())", "cost")
    agreed = ours == theirs
    if agreed and shortest is not None and not task.uniform_cost:
        agreed = len(shortest) == downward(task, "astar(const(0), cost_type=one)", "length")
    remark = "" if agreed else f"  Fast Downward differs: {theirs}"
    print(f"{entry.name:45} {'unsolvable' if cost is None else cost}{remark}", flush=True)

    plans = [] if cheapest is None else [cheapest]
    if plans and shortest is not None and len(shortest) < len(plans[0]):
        plans.append(shortest)
    if entry.family == "semantics":
        for name, plan in zip(PLAN_FILES, plans, strict=False):
            (INSTANCES / entry.name / name).write_text(write_plan(plan))
        return entry.known is not None and entry.known.cost == cost
    if agreed:
        exact = None if cost is None else format_cost(cost)
        results[entry.name] = {"cost": exact, "source": SOURCE, "plans": plans}
    return agreed


def main(pattern: str = "*") -> int:
    path, entries = INSTANCES / RESULTS_FILE, catalog_entries()
    results = json.loads(path.read_text())
    chosen = [entry for entry in entries if fnmatchcase(entry.name, pattern)]
    failed = [entry.name for entry in chosen if not certify(entry, results)]
    names = [entry.name for entry in entries if entry.name in results and entry.name not in failed]
    lines = (f"{json.dumps(name)}: {json.dumps(results[name])}" for name in names)
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(f"{len(chosen) - len(failed)} certified; not certified: {', '.join(failed) or 'none'}")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
