"""tcod. It counts in whole numbers: here 2 for a straight move and 3 for a diagonal one."""

import numpy as np
import tcod.path


def search(task, padding=1):
    # With a blocked row and column added, since tcod raises on a map that is one cell wide.
    costs = np.pad(np.array(task.terrain.rows(), np.int32).T, (0, padding))
    graph = tcod.path.SimpleGraph(cost=costs, cardinal=2, diagonal=3 * task.diagonal)
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(task.start)
    path = finder.path_to(task.goal).tolist()
    return path if tuple(path[0]) == task.start else None
