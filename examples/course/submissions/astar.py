"""A correct submission. Its expansions are counted through `grid.successors`."""

import heapq


def search(grid):
    queue, closed = [(0, 0, [grid.start])], set()
    while queue:
        _, cost, path = heapq.heappop(queue)
        if grid.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for (x, y), price in grid.successors(path[-1]):
                reached = cost + float(price)
                distance = abs(x - grid.goal[0]) + abs(y - grid.goal[1])
                estimate = distance * grid.terrain.cheapest
                heapq.heappush(queue, (reached + estimate, reached, [*path, (x, y)]))
    return None
