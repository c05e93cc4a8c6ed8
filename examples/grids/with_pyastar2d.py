"""pyastar2d. It takes (row, column) pairs, and blocked cells cost infinity."""

import numpy as np
import pyastar2d


def search(task):
    costs = np.array(task.terrain.rows(), np.float32) / task.terrain.scale
    costs[costs == 0] = np.inf
    path = pyastar2d.astar_path(costs, task.start[::-1], task.goal[::-1], task.diagonal)
    return None if path is None else path[:, ::-1]
