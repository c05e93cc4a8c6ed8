"""Uniform-cost search on a generated grid or puzzle."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from harness.domains import Grid, Puzzle
from harness.fuzz.generators.pddl.space import Reached, cheapest_first

# Exact enough: on grids this small, two path costs that differ do so by far more than rounding.
_number = cache(float)


def explore(
    task: Grid | Puzzle, limit: int, to_goal: bool = True, count_steps: bool = False
) -> Reached:
    def successors(state: Any) -> Iterator[tuple[Any, float, str]]:
        return ((after, _number(cost), "") for after, cost in task.successors(state))

    is_goal = task.is_goal if to_goal else None
    return cheapest_first(task.start, successors, limit, is_goal, count_steps)
