"""It orders by the heuristic alone, and so wades through the swamp."""

import math


def search(grid):
    paths, seen = [[grid.start]], {grid.start}
    while paths:
        paths.sort(key=lambda path: -math.dist(path[-1], grid.goal))
        path = paths.pop()
        if path[-1] == grid.goal:
            return path
        fresh = [cell for cell, _ in grid.successors(path[-1]) if cell not in seen]
        seen.update(fresh)
        paths += [[*path, cell] for cell in fresh]
    return None
