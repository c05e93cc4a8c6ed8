"""The planners that need no config, by name."""

from harness.planners.base import Planner
from harness.planners.builtin import builtin
from harness.planners.downward.adapter import downward
from harness.planners.networkx_search import networkx
from harness.planners.unified import unified
from harness.search.names import ALGORITHMS

NAMES = (*ALGORITHMS, "networkx", "networkx:bfs", "downward")


def named_planner(name: str) -> Planner | None:
    family, colon, option = name.partition(":")
    if family in ALGORITHMS:
        return builtin(name)
    if family == "networkx":
        return networkx(name)
    if family == "downward":
        return downward(name, option if colon else None)
    if family == "up" and colon:
        return unified(name, option)
    return None
