"""scikit-image. It takes (row, column) pairs, and blocked cells have a negative cost."""

import numpy as np
from skimage.graph import MCP


def search(task):
    costs, goal = np.array(task.terrain.rows(), float), task.goal[::-1]
    finder = MCP(np.where(costs, costs, -1), fully_connected=task.diagonal)
    totals, _ = finder.find_costs([task.start[::-1]], [goal])
    return None if np.isinf(totals[goal]) else [cell[::-1] for cell in finder.traceback(goal)]
