"""Jump point search on a grid without weights, where diagonal moves may cut any corner."""

from functools import partial

from pathfinder.searches import astar
from pathfinder.spaces import DIAGONAL, STRAIGHT


def jump_points(grid, bug):
    """The path's turning points."""
    if bug == "regions-joined-by-straight-moves-only":
        grid.diagonal = False
        if astar(grid, bug) is None:
            return None
        grid.diagonal = True
    return astar(grid, bug, successors=partial(_successors, grid))


def _forced(grid, x, y, dx, dy):
    """The directions that only this cell opens, for a path that arrives by (dx, dy)."""
    inside = 0 < x < grid.width - 1 and 0 < y < grid.height - 1
    if grid.bug == "no-forced-neighbours-at-the-border" and not inside:
        return []
    if dx and dy:
        pairs = [((-dx, 0), (-dx, dy)), ((0, -dy), (dx, -dy))]
    else:
        pairs = [((s * dy, s * dx), (dx + s * dy, dy + s * dx)) for s in (1, -1)]
    if grid.bug == "forced-neighbour-on-one-side" and (dx, dy) == (-1, 1):
        pairs.pop()
    return [
        (u, v)
        for (a, b), (u, v) in pairs
        if not grid.cost(x + a, y + b) and grid.cost(x + u, y + v)
    ]


def _jump(grid, x, y, dx, dy, aside=False):
    steps, goals = 0, () if aside and grid.bug == "side-jumps-overlook-the-goal" else grid.goals
    while grid.cost(x := x + dx, y := y + dy):
        steps += 1
        if steps > 255 and grid.bug == "jumps-end-after-255-cells":
            break
        if (x, y) in goals or _forced(grid, x, y, dx, dy):
            return (x, y), steps
        if dx and dy and (_jump(grid, x, y, dx, 0, True) or _jump(grid, x, y, 0, dy, True)):
            return (x, y), steps
    return None


def _successors(grid, cell, parent):
    directions = STRAIGHT + DIAGONAL
    if parent is not None:
        dx, dy = ((a > b) - (a < b) for a, b in zip(cell, parent, strict=True))
        directions = [(dx, dy), *_forced(grid, *cell, dx, dy)]
        directions += [(dx, 0), (0, dy)] if dx and dy else []
    for dx, dy in directions:
        if found := _jump(grid, *cell, dx, dy):
            end, steps = found
            slant = 2 if grid.bug == "jumps-priced-by-manhattan" else grid.slant
            yield end, steps * (slant if dx and dy else 1)
