"""Breadth-first search and A* over any state space.

Both stop at the first goal that they take from the frontier. They give up after `max_expansions`
expansions, or when `time.monotonic()` passes `deadline`.
"""

from collections import deque
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from math import inf
from time import monotonic
from typing import Any, Generic

from harness.model.space import State, StateSpace


@dataclass
class SearchTree(Generic[State]):
    """What a search found. With no goal, and not exhausted, it gave up."""

    parents: dict[State, State] = field(default_factory=dict)
    closed: dict[State, Any] = field(default_factory=dict)
    """The states taken from the frontier, in order, each with its distance from the start."""
    expanded: int = 0
    goal: State | None = None
    exhausted: bool = False
    """Every reachable state was expanded, and none is a goal."""

    def path(self, state: State) -> list[State]:
        """The states from the start to this one."""
        path = [state]
        while path[-1] in self.parents:
            path.append(self.parents[path[-1]])
        return path[::-1]


def breadth_first(
    space: StateSpace[State], max_expansions: float = inf, deadline: float = inf
) -> SearchTree[State]:
    """Finds a path with the fewest steps."""
    tree: SearchTree[State] = SearchTree()
    frontier = deque([(space.start, 0)])
    seen = {space.start}
    while frontier:
        state, depth = frontier.popleft()
        tree.closed[state] = depth
        if space.is_goal(state):
            tree.goal = state
            return tree
        if tree.expanded >= max_expansions or monotonic() > deadline:
            return tree
        tree.expanded += 1
        for successor, _ in space.successors(state):
            if successor not in seen:
                seen.add(successor)
                tree.parents[successor] = state
                frontier.append((successor, depth + 1))
    tree.exhausted = True
    return tree


def astar(
    space: StateSpace[State], max_expansions: float = inf, deadline: float = inf
) -> SearchTree[State]:
    """Finds a cheapest path. With a heuristic of 0 this is uniform-cost search.

    A state is expanded again if a cheaper path to it turns up, so the heuristic must be admissible
    but need not be consistent.
    """
    tree: SearchTree[State] = SearchTree()
    best: dict[State, Any] = {space.start: 0}
    arrival = count()  # Among equal values of f, the first to arrive goes first.
    frontier = [(0, next(arrival), 0, space.start)]
    while frontier:
        _, _, g, state = heappop(frontier)
        if g > best[state]:
            continue
        tree.closed[state] = g
        if space.is_goal(state):
            tree.goal = state
            return tree
        if tree.expanded >= max_expansions or monotonic() > deadline:
            return tree
        tree.expanded += 1
        for successor, cost in space.successors(state):
            new_g = g + cost
            if successor not in best or new_g < best[successor]:
                best[successor] = new_g
                tree.parents[successor] = state
                f = new_g + space.heuristic(successor)
                heappush(frontier, (f, next(arrival), new_g, successor))
    tree.exhausted = True
    return tree
