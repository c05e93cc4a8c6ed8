"""From a request to a path."""

from pathfinder.bugs import SETUPS
from pathfinder.jumps import jump_points
from pathfinder.searches import astar, bidirectional
from pathfinder.spaces import Graph, Grid


def space_of(request, bug):
    return (Grid if request["kind"] == "grid" else Graph)(request, bug)


def search(space, setup, bug):
    """None if there is no path. It claims no cost, so only its path can give a bug away."""
    algorithm, _, _, weight = SETUPS[setup]
    match algorithm:
        case "bidirectional":
            return bidirectional(space, bug)
        case "jump-points":
            return jump_points(space, bug)
    path = astar(space, bug, weight if algorithm == "astar" else 0)
    return _straightened(path, space) if bug == "straight-stretches-ignore-weights" else path


def _straightened(path, grid):
    """Without the steps aside that go round a free cell."""
    for at in range(len(path or ()) - 2):
        (x, y), (u, v) = path[at], path[at + 2]
        middle = (x + u) // 2, (y + v) // 2
        if {abs(x - u), abs(y - v)} == {0, 2} and grid.cost(*middle):
            path[at + 1] = middle
    return path
