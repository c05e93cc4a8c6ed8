"""A* on a road network, beside rustworkx and networkx.

Usage: python benchmarks/road_speed.py [QUERIES.p2p]

Without a DIMACS file it generates a network of 250,000 junctions. All three searches use the same
heuristic. The other two get it as a plain function of floats. Loading is not counted, and times are
CPU times. It needs `pip install rustworkx`.
"""

import gc
import sys
import time
from collections.abc import Callable, Iterator
from math import ceil, dist
from pathlib import Path
from random import Random
from statistics import geometric_mean
from tempfile import TemporaryDirectory
from typing import Any

import networkx as nx
import rustworkx as rx

from harness.catalog import load_instances
from harness.domains import Graph
from harness.domains.graph.coordinates import FACTOR_UNIT
from harness.model import Solved
from harness.search import prepare, search, warm_up

SIDE, QUERIES, REPEATS = 500, 12, 3


def write_roads(path: Path, queries: int = QUERIES) -> None:
    """Junctions on a jittered lattice. Roads wind by up to 40%, and every 25th is straight."""
    random = Random(0).random
    places = [
        (1000 * x + int(700 * random()), 1000 * y + int(700 * random()))
        for y in range(SIDE)
        for x in range(SIDE)
    ]
    arcs = []
    for node in range(SIDE * SIDE):
        y, x = divmod(node, SIDE)
        for other, line, inside in ((node + 1, y, x + 1 < SIDE), (node + SIDE, x, y + 1 < SIDE)):
            if inside and (line % 25 == 0 or random() < 0.7):
                winding = 1 if line % 25 == 0 else 1 + 0.4 * random()
                length = ceil(dist(places[node], places[other]) * winding)
                arcs += [f"a {node + 1} {other + 1} {length}", f"a {other + 1} {node + 1} {length}"]
    ends = [[1 + int(random() * len(places)) for _ in "st"] for _ in range(queries)]
    files = {
        ".gr": [f"p sp {len(places)} {len(arcs)}", *arcs],
        ".co": [
            f"p aux sp co {len(places)}",
            *(f"v {node} {x} {y}" for node, (x, y) in enumerate(places, 1)),
        ],
        ".p2p": [f"p aux sp p2p {queries}", *(f"q {source} {target}" for source, target in ends)],
    }
    for suffix, lines in files.items():
        path.with_suffix(suffix).write_text("\n".join(lines) + "\n")


def _timed(work: Callable[[], Any]) -> tuple[float, Any]:
    times = []
    for _ in range(REPEATS):
        started = time.process_time()
        result = work()
        times.append(time.process_time() - started)
    return min(times), result


def measure(tasks: list[Graph]) -> Iterator[tuple[float, float, float]]:
    """For each query with a path: our seconds, rustworkx's and networkx's."""
    network = tasks[0].network
    assert network.coordinates, "the network needs its .co file"
    places = list(zip(network.coordinates.xs, network.coordinates.ys, strict=True))
    factor = network.coordinates.factor / FACTOR_UNIT
    # Dearest first, so that networkx keeps the cheapest of parallel arcs.
    arcs = sorted(zip(*network.arcs, strict=True), key=lambda arc: (arc[0], -arc[2]))
    python, rust = nx.DiGraph(), rx.PyDiGraph()
    python.add_weighted_edges_from(arcs)
    rust.add_nodes_from(range(len(places)))
    rust.add_edges_from(arcs)
    warm_up(["graph"])
    network.prepare()
    prepare(tasks[0])
    gc.freeze()

    def race(task: Graph) -> Iterator[tuple[float, float, float]]:
        start, goal = network.number[task.start], task.goal_numbers[0]
        end = places[goal]
        ours, outcome = _timed(lambda: search(task, "astar"))
        if not isinstance(outcome, Solved):
            return
        in_rust, one = _timed(
            lambda: rx.astar_shortest_path(
                rust, start, goal.__eq__, float, lambda node: factor * dist(places[node], end)
            )
        )
        in_python, other = _timed(
            lambda: nx.astar_path(
                python, start, goal, lambda node, _: factor * dist(places[node], end)
            )
        )
        costs = {nx.path_weight(python, list(path), "weight") for path in (one, other)}
        assert costs == {int(str(outcome.cost))}
        yield ours, in_rust, in_python

    return (times for task in tasks for times in race(task))


def main(path: Path) -> None:
    tasks: list[Any] = [each.task for each in load_instances([str(path)], sample=QUERIES)]
    rows = list(measure(tasks))
    for ours, in_rust, in_python in rows:
        print(f"{1000 * ours:8.2f} ms  {in_rust / ours:6.1f}×  {in_python / ours:6.1f}×")
    for column, name in enumerate(("rustworkx", "networkx"), 1):
        ratios = [row[column] / row[0] for row in rows]
        spread = f"from {min(ratios):.3g} to {max(ratios):.3g} over {len(ratios)}"
        print(f"{name}: geometric mean {geometric_mean(ratios):.3g}×, {spread}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        if not sys.argv[1:]:
            write_roads(Path(folder, "roads.p2p"))
        main(Path(sys.argv[1]) if sys.argv[1:] else Path(folder, "roads.p2p"))
