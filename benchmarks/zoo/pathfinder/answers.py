"""From a request to a path."""

from pathfinder.bugs import SETUPS
from pathfinder.jumps import jump_points
from pathfinder.searches import astar, bidirectional
from pathfinder.spaces import Graph, Grid


def find_path(request, setup, bug=""):
    """None if there is none. It claims no cost, so only its path can give a bug away."""
    algorithm, kind, _, weight = SETUPS[setup]
    space = (Grid if kind == "grid" else Graph)(request, bug)
    match algorithm:
        case "bidirectional":
            return bidirectional(space, bug)
        case "jump-points":
            return jump_points(space, bug)
    return astar(space, bug, weight if algorithm == "astar" else 0)
