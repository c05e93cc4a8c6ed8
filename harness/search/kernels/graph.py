"""Successors in an explicit graph."""

from harness.search.kernels.hooks import add_successor, expand
from harness.search.kernels.layout import (
    GraphSpace,
    Longs,
    Search,
)


@expand.register
def _graph_successors(space: GraphSpace, search: Search, state: Longs) -> None:
    targets = space.targets
    for edge in range(targets.start[state[0]], targets.start[state[0] + 1]):
        add_successor(space, search, state, edge, space.costs[edge])[0] = targets.items[edge]
