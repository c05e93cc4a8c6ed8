"""PyPI's pathfinding."""

from importlib import import_module

from pathfinding.core.diagonal_movement import DiagonalMovement as Moves
from pathfinding.core.grid import Grid


def search(task, finder="a_star.AStarFinder"):
    module, name = f"pathfinding.finder.{finder}".rsplit(".", 1)
    grid = Grid(matrix=task.terrain.rows())
    moves = Moves.only_when_no_obstacle if task.diagonal else Moves.never
    chosen = getattr(import_module(module), name)(diagonal_movement=moves)
    path, _ = chosen.find_path(grid.node(*task.start), grid.node(*task.goal), grid)
    return [(node.x, node.y) for node in path] or None
