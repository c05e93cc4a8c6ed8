"""The built-in search beside Fast Downward and networkx.

Usage: python benchmarks/search_speed.py BENCHMARKS [blind|lmcut|memory|grid|puzzle]...

BENCHMARKS is a clone of aibasel/downward-benchmarks. Each row is a function from that folder to a
ratio for each task. Speed ratios are their time over ours; the memory ratio is ours over theirs.
"""

import csv
import gc
import multiprocessing
import re
import resource
import sys
import time
from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial
from math import isclose, sqrt
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import networkx as nx

from harness import api
from harness.catalog import load_instances
from harness.domains import Grid, PddlTask, Puzzle
from harness.ground import ground
from harness.isolation.sandbox import MAXRSS_PER_MB
from harness.model import Limits, Outcome, Record, Solved, Valid
from harness.search import prepare, search, warm_up

DATA = Path(__file__).parents[2] / "shared" / "data"
MAPS = ("8room_000", "maze512-32-0", "random512-10-0")
SCENARIOS = 8
KORF = (12, 19, 30, 42, 47, 48, 55, 73, 79, 85)
SECONDS = 300

Ratios = dict[str, float]


def _rows(name: str) -> list[dict[str, str]]:
    with (DATA / name).open() as file:
        return list(csv.DictReader(file))


def _tasks(heuristic: str) -> Iterator[tuple[str, dict[str, str]]]:
    for row in _rows("speed-tasks.csv"):
        if row["heuristic"] == heuristic:
            yield f"{row['domain']}/{row['problem']}", row


def _family(task: str) -> str:
    return re.split(r"-opt|-08|/", task)[0]


def held_out(task: str) -> bool:
    """Whether the task's domain is in the half that is kept apart from tuning."""
    families = sorted({_family(row["domain"]) for row in _rows("speed-tasks.csv")})
    return _family(task) in families[1::2]


def _timed(work: Callable[[], Any]) -> tuple[Any, float]:
    """CPU time, as Fast Downward reports it. A short run gets the best of up to five."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < 0.2:
        started = time.process_time()
        result = work()
        times.append(time.process_time() - started)
    return result, min(times)


@cache
def _downward(problem: Path, heuristic: str) -> Record:
    record = api.solve(str(problem), f"downward:astar({heuristic}())", time_limit=SECONDS).record
    assert record and isinstance(record.outcome, Solved), record
    return record


def _ours(problem: Path, heuristic: str) -> Callable[[], Outcome]:
    warm_up()
    lifted = load_instances([str(problem)])[0].task
    assert isinstance(lifted, PddlTask)
    task = ground(lifted.domain, lifted.problem)
    return partial(search, task, "astar", heuristic, limits=Limits(SECONDS))


def _beside_downward(benchmarks: Path, heuristic: str) -> Ratios:
    ratios = {}
    for name, row in _tasks(heuristic):
        ours, seconds = _timed(_ours(benchmarks / name, heuristic))
        theirs = _downward(benchmarks / name, heuristic).outcome
        assert ours.cost == theirs.cost == row["cost"], name
        ratios[name] = theirs.search_seconds / seconds
    return ratios


def blind(benchmarks: Path) -> Ratios:
    return _beside_downward(benchmarks, "blind")


def lmcut(benchmarks: Path) -> Ratios:
    return _beside_downward(benchmarks, "lmcut")


def _added_bytes(work: Callable[[], Outcome]) -> tuple[float, int]:
    """The rise of the peak resident size, and the expansions. Only a fork has a fresh peak."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    expanded = work().expanded or 0
    rise = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
    return rise / MAXRSS_PER_MB * 2**20, expanded


def memory(benchmarks: Path) -> Ratios:
    """On the blind tasks where Fast Downward stores a million states, and we do about as much."""
    ratios = {}
    for name, _ in _tasks("blind"):
        theirs = _downward(benchmarks / name, "blind")
        if int(re.findall(r"registered states: (\d+)", theirs.stdout)[-1]) < 1_000_000:
            continue
        sizes = re.findall(r"^\[t=[^]]*, (\d+) KB\]", theirs.stdout, re.MULTILINE)
        work = _ours(benchmarks / name, "blind")
        with multiprocessing.get_context("fork").Pool(1) as fork:
            added, expanded = fork.apply(_added_bytes, (work,))
        if expanded >= 0.8 * theirs.outcome.expanded:
            ratios[name] = added / (1024 * (int(sizes[-1]) - int(sizes[0])))
    return ratios


def _beside_networkx(
    task: Grid | Puzzle, graph: nx.Graph, heuristic: Callable[[Any, Any], float]
) -> float:
    warm_up()
    prepare(task)
    # Collecting garbage among the graph's millions of objects would count against networkx.
    gc.disable()
    try:
        path, theirs = _timed(lambda: nx.astar_path(graph, task.start, task.goal, heuristic))
        outcome, ours = _timed(lambda: search(task, "astar", limits=Limits(SECONDS)))
    finally:
        gc.enable()
    replay = task.replay(outcome.plan)
    assert isinstance(replay, Valid)
    assert isclose(float(replay.cost), nx.path_weight(graph, path, "weight"))
    return theirs / ours


def grid(benchmarks: Path) -> Ratios:
    """Scenarios of all lengths. Neither side's conversion of the map is counted."""
    slant = sqrt(2) - 1

    def octile(cell: tuple[int, int], goal: tuple[int, int]) -> float:
        dx, dy = abs(cell[0] - goal[0]), abs(cell[1] - goal[1])
        return dx + slant * dy if dx > dy else dy + slant * dx

    ratios = {}
    for name in MAPS:
        instances = load_instances([str(DATA / "movingai" / f"{name}.map.scen")])
        first, graph = instances[0].task, nx.Graph()
        assert isinstance(first, Grid)
        graph.add_weighted_edges_from(
            ((x, y), cell, sqrt(2) if cost.root2 else 1)
            for y in range(first.height)
            for x in range(first.width)
            if first.cost((x, y))
            for cell, cost in first.successors((x, y))
        )
        step = len(instances) // SCENARIOS
        for instance in instances[step // 2 :: step][:SCENARIOS]:
            assert isinstance(instance.task, Grid)
            ratios[instance.name] = _beside_networkx(instance.task, graph, octile)
    return ratios


class _Growing(dict):
    """An adjacency that gains each state's edges when networkx first asks for them."""

    def __init__(self, task: Puzzle) -> None:
        self.task, self.edge = task, {"weight": 1}

    def __missing__(self, tiles: tuple[int, ...]) -> dict[Hashable, dict[str, int]]:
        self[tiles] = {successor: self.edge for successor, _ in self.task.successors(tiles)}
        return self[tiles]


def puzzle(benchmarks: Path) -> Ratios:
    """A first run of networkx, which is not timed, builds the part of the graph that it visits."""
    goal, ratios = tuple(range(16)), {}
    apart = Puzzle(4, 4, goal, goal).distance
    table = [[tile and apart(place, tile) for tile in goal] for place in goal]

    def manhattan(tiles: tuple[int, ...], _: object) -> int:
        return sum(map(list.__getitem__, table, tiles))

    for row in _rows("korf100.csv"):
        if int(row["number"]) in KORF:
            task = Puzzle(4, 4, tuple(map(int, row["tiles"].split())), goal)
            graph = nx.DiGraph()
            graph.add_nodes_from((task.start, goal))
            graph._adj = _Growing(task)
            path = nx.astar_path(graph, task.start, goal, manhattan)
            graph._node.update({tiles: {} for tiles in path})
            graph._adj = dict(graph._adj)
            ratios[f"korf/{row['number']}"] = _beside_networkx(task, graph, manhattan)
    return ratios


ROWS = {row.__name__: row for row in (blind, lmcut, memory, grid, puzzle)}


def main(benchmarks: Path, names: list[str]) -> None:
    for name in names or ROWS:
        ratios = ROWS[name](benchmarks)
        for task, ratio in ratios.items():
            print(f"{ratio:8.2f}  {task}")
        values = list(ratios.values())
        print(f"{name}: geometric mean {geometric_mean(values):.2f}", end="")
        if name in ("blind", "lmcut"):
            apart = [ratio for task, ratio in ratios.items() if held_out(task)]
            print(f" ({geometric_mean(apart):.2f} on the held-out half)", end="")
        if name == "grid":
            longer = [ratio for at, ratio in enumerate(values) if at % SCENARIOS >= SCENARIOS / 2]
            print(f" ({geometric_mean(longer):.2f} on each map's longer half)", end="")
        print(f", from {min(values):.2f} to {max(values):.2f}\n", flush=True)


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(ROWS):
        sys.exit(__doc__)
    main(Path(sys.argv[1]), sys.argv[2:])
