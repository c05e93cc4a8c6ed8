"""What the adapters cost, in CPU time on one core: `python benchmarks/adapter_speed.py`.

It measures `fuzz` with a `serve` program that takes 0.5 ms, a callable that takes 0.5 s to import,
and engines of unified-planning beside a plain loop over the same tasks.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from harness.catalog import write_instance
from harness.catalog.seeded import Seeded
from harness.domains import Grid, PddlTask, Terrain
from harness.model import Instance
from harness.reference import solve

QUERIES, GRIDS, ENGINE_GRIDS = 8000, 1000, 40
FILES = {
    "planparity.toml": """
[planners]
served = { serve = ["{python}", "served.py"], accepts = ["graph"] }
imported = { callable = "imported.py:search", none_means = "unsolvable" }
""",
    "served.py": """
import heapq, json, sys, time
for line in sys.stdin:
    started, task = time.process_time(), json.loads(line)
    if "edges" in task:
        edges = {}
        for source, target, cost in task["edges"]:
            edges.setdefault(source, []).append((target, cost))
    queue, closed, reply = [(0, [task["start"]])], set(), {"status": "unsolvable"}
    while queue and "plan" not in reply:
        cost, path = heapq.heappop(queue)
        if path[-1] in task["goals"]:
            reply = {"plan": path}
        elif path[-1] not in closed:
            closed.add(path[-1])
            for node, step in edges.get(path[-1], ()):
                heapq.heappush(queue, (cost + step, [*path, node]))
    while time.process_time() < started + 0.0005:
        pass
    print(json.dumps({"id": task["id"], **reply}), flush=True)
""",
    "imported.py": """
import time
from harness.reference import astar
started = time.process_time()
while time.process_time() < started + 0.5:
    pass
def search(task):
    tree = astar(task)
    return tree.goal and tree.path(tree.goal)
""",
    "loop.py": """
import pathlib, sys
from unified_planning.io import PDDLReader
from unified_planning.shortcuts import OneshotPlanner
for folder in map(pathlib.Path, sys.argv[2:]):
    problem = PDDLReader().parse_problem(folder / "domain.pddl", folder / "problem.pddl")
    with OneshotPlanner(name=sys.argv[1]) as engine:
        engine.solve(problem)
""",
}


def write_tasks(folder: Path) -> None:
    rng = Seeded(0)
    for number in range(GRIDS):
        cells = (1, *(rng.choice((1, 1, 1, 1, 1, 0)) for _ in range(62)), 1)
        grid = Grid(Terrain(8, 8, cells), (0, 0), (7, 7))
        known = solve(grid)
        write_instance(folder / f"grids/{number}", Instance("grid", grid, known=known))
        if number < ENGINE_GRIDS and known and known.solvable:
            task = PddlTask.from_text(grid.pddl().domain, grid.pddl().problem)
            write_instance(folder / f"pddl/{number}", Instance("grid", task, known=known))


def cpu_seconds(folder: Path, *words: str) -> float:
    before = sum(os.times()[2:4])
    subprocess.run([sys.executable, *words], cwd=folder, check=True, capture_output=True)
    return sum(os.times()[2:4]) - before


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name, text in FILES.items():
            (folder / name).write_text(text)
        write_tasks(folder)

        def ours(*words: str) -> float:
            return cpu_seconds(folder, "-m", "harness", *words, "--jobs", "1")

        seconds = ours("fuzz", "-p", "served", "--tasks", str(QUERIES))
        print(f"fuzz on graphs, serve of 0.5 ms: {QUERIES / seconds:.0f} tasks a second")
        seconds = ours("run", "grids", "-p", "imported")
        print(f"callable with an import of 0.5 s: {GRIDS / seconds:.0f} grids a second")
        tasks = sorted(map(str, (folder / "pddl").iterdir()))
        for engine in ("pyperplan", "fast-downward"):
            for who, seconds_for in (
                (f"up:{engine}", partial(ours, "run", "-p", f"up:{engine}")),
                ("a plain loop", partial(cpu_seconds, folder, "loop.py", engine)),
            ):
                one, whole = seconds_for(tasks[0]), seconds_for(*tasks)
                each = (whole - one) / (len(tasks) - 1)
                print(
                    f"{who}: {len(tasks)} tasks in {whole:.1f} s; {each:.3f} s for each further one"
                )


if __name__ == "__main__":
    main()
