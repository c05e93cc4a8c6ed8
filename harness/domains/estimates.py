"""The heuristics of grids and puzzles in plain Python, with exact values.

Grid heuristics scale by the cheapest cell, and are refused where they would be inadmissible.
"""

from collections.abc import Callable
from math import isqrt
from typing import Any

from harness.domains.cells import Cell
from harness.domains.grid.task import Grid
from harness.domains.puzzle.rules import Puzzle
from harness.model import Cost, UnsupportedError

Estimate = Callable[[Any], Cost]
"""Takes a cell or the tiles."""


def _manhattan(dx: int, dy: int) -> tuple[int, int]:
    return dx + dy, 0


def _euclidean(dx: int, dy: int) -> tuple[int, int]:
    """Rounded to the nearest whole number, without floating point."""
    return (isqrt(4 * (dx * dx + dy * dy)) + 1) // 2, 0


def _octile(dx: int, dy: int) -> tuple[int, int]:
    return abs(dx - dy), min(dx, dy)


_DISTANCES = {"manhattan": _manhattan, "euclidean": _euclidean, "octile": _octile}
"""Each gives its numbers of straight and of diagonal moves."""


def default_estimate(task: Grid | Puzzle) -> str:
    return "octile" if isinstance(task, Grid) and task.diagonal else "manhattan"


def estimate(task: Grid | Puzzle, name: str) -> Estimate:
    if name == "blind":
        return lambda state: Cost()
    if isinstance(task, Grid) and name in _DISTANCES:
        return _grid_estimate(task, name)
    if isinstance(task, Puzzle) and name == "manhattan":
        return task.heuristic
    raise UnsupportedError(f"the heuristic {name} is not defined on a {task.kind}")


def _grid_estimate(grid: Grid, name: str) -> Estimate:
    if grid.diagonal and name != "octile":
        raise UnsupportedError(
            f"the heuristic {name} is inadmissible on an 8-connected grid; use octile"
        )
    distance, cheapest, (x, y) = _DISTANCES[name], grid.terrain.cheapest, grid.goal

    def value(cell: Cell) -> Cost:
        straight, diagonal = distance(abs(cell[0] - x), abs(cell[1] - y))
        return Cost(straight * cheapest, diagonal * cheapest)

    return value
