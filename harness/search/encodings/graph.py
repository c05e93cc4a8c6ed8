"""A graph, encoded for the kernels."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from harness.domains import Graph, Network
from harness.model import Plan, Units
from harness.search.arrays import grouped
from harness.search.encodings.base import Encoding
from harness.search.kernels import layout
from harness.search.kernels.layout import CEILING, GraphSpace


def _longs(values: Sequence[int]) -> np.ndarray:
    if max(values, default=0) > CEILING:
        values = [min(value, CEILING) for value in values]
    return np.array(values, np.int64)


@lru_cache(maxsize=4)
def _arrays(network: Network) -> dict[str, Any]:
    """The fields of the space that all queries on the network share."""
    sources, targets, weights = network.arcs
    edges = grouped(np.array(sources, np.int32), np.arange(len(sources)), len(network.nodes))
    order = edges.items
    edges.items = np.array(targets, np.int32)[order]
    places = network.coordinates
    return {
        "size": len(network.nodes),
        "branching": int(np.diff(edges.start).max()),
        "targets": edges,
        "costs": _longs(weights)[order],
        "places": np.array((places.xs, places.ys) if places else (), np.int32).T.ravel(),
        "factor": places.factor if places else 0,
    }


class GraphEncoding(Encoding):
    spaces = (GraphSpace,)

    def __init__(self, graph: Graph, heuristic: str) -> None:
        self._graph, self.start, network = graph, graph.start, graph.network
        self.units = Units(network.scale)
        is_goal = np.zeros(len(network.nodes), np.int8)
        is_goal[list(graph.goal_numbers)] = 1
        code = layout.BLIND
        if heuristic != "blind" and graph.estimates:
            code = layout.TABLE
        elif heuristic != "blind" and graph.goals and network.coordinates:
            code = layout.EUCLIDEAN
        self.space = GraphSpace(
            **_arrays(network),
            words=1,
            batch=1,
            is_goal=is_goal,
            goals=graph.goal_numbers,
            goal_count=len(graph.goals),
            heuristic=code,
            estimates=_longs([int(value * network.scale) for value in graph.estimates]),
        )

    @staticmethod
    def prepare(task: Graph) -> None:
        _arrays(task.network)

    def pack(self, state: Any) -> np.ndarray:
        return np.array([self._graph.network.number[state]])

    def unpack(self, states: np.ndarray) -> np.ndarray:
        return states

    def state(self, row: np.ndarray) -> Any:
        return self._graph.nodes[row[0]]

    def plan(self, states: np.ndarray, operators: Sequence[int]) -> Plan:
        return self._graph.plan_from_path(map(self._graph.nodes.__getitem__, states[:, 0].tolist()))

    def cost(self, states: np.ndarray, operators: Sequence[int]) -> int:
        """A plan names no edge, so of parallel edges the cheapest counts."""
        between = self._graph.network.between
        return sum(min(between(*ends)) for ends in pairwise(states[:, 0].tolist()))


ENCODING = GraphEncoding
