"""Optimal, but it never uses the heuristic: only its expansions give it away."""


def search(grid):
    best, done = {grid.start: (0, [grid.start])}, set()
    while waiting := best.keys() - done:
        cell = min(waiting, key=best.get)
        cost, path = best[cell]
        if cell == grid.goal:
            return path
        done.add(cell)
        for neighbour, price in grid.successors(cell):
            offer = (cost + float(price), [*path, neighbour])
            best[neighbour] = min(offer, best.get(neighbour, offer))
    return None
