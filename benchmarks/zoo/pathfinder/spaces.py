"""Grids and graphs, as a request of the `serve` protocol describes them."""

import math

STRAIGHT = [(1, 0), (0, 1), (-1, 0), (0, -1)]
DIAGONAL = [(1, 1), (-1, 1), (-1, -1), (1, -1)]


class Grid:
    def __init__(self, request, bug):
        self.bug, self.costs = bug, request["costs"]
        self.width, self.height = len(self.costs[0]), len(self.costs)
        self.start, self.goals = tuple(request["start"]), [tuple(request["goal"])]
        self.diagonal, self.corners = request["diagonal"], request["corners"]
        self.slant = 1.4 if bug == "diagonal-costs-1.4" else request["diagonal_cost"]
        self.cheapest = min(cost for row in self.costs for cost in row if cost)
        if bug == "distance-ignores-cheap-cells":
            self.cheapest = 1

    def cost(self, x, y):
        if not (0 <= x < self.width and 0 <= y < self.height):
            return 0
        cost = self.costs[y][x]
        match self.bug:
            case "cell-costs-stored-in-a-byte":
                return min(cost, 255)
            case "cell-costs-rounded-to-hundredths":
                return round(cost, 2)
            case "cost-255-means-a-wall" if cost >= 255:
                return 0
            case "search-kept-within-32-cells-of-the-ends":
                ends = zip((x, y), self.start, self.goals[0], strict=True)
                return cost * all(min(a, b) - 32 <= at <= max(a, b) + 32 for at, a, b in ends)
        return cost

    def key(self, cell):
        x, y = cell
        match self.bug:
            case "coordinates-packed-in-bytes":
                return y << 8 | x
            case "coordinates-joined-as-text":
                return f"{x}{y}"
            case "cell-numbers-wrap-at-16-bits":
                return (y * self.width + x) & 0xFFFF
            case "cell-number-uses-the-height":
                return y * self.height + x
        return cell

    def may_pass(self, x, y, dx, dy):
        beside = [self.cost(x + dx, y), self.cost(x, y + dy)]
        if self.bug == "corner-checked-on-one-side" and (dx, dy) == (-1, -1):
            beside[1] = beside[0]
        match self.bug:
            case "squeezes-between-two-walls":
                return True
            case "dear-cells-block-diagonals":
                beside = [0 < cost <= 1 for cost in beside]
            case "no-diagonal-across-chunk-corners":
                if x // 16 != (x + dx) // 16 and y // 16 != (y + dy) // 16:
                    return False
        return {"both-free": all(beside), "one-free": any(beside)}.get(self.corners, True)

    def successors(self, cell):
        x, y = cell
        for dx, dy in STRAIGHT + DIAGONAL if self.diagonal else STRAIGHT:
            u, v = x + dx, y + dy
            if self.bug == "rows-wrap-around":
                v, u = divmod(v * self.width + u, self.width)
            cost = self.cost(u, v)
            if cost and self.bug == "move-costs-the-cell-left":
                cost = self.cost(x, y)
            if cost and not (dx and dy):
                yield (u, v), cost
            elif cost and self.may_pass(x, y, dx, dy):
                flat = self.bug == "diagonal-surcharge-ignores-weight"
                yield (u, v), cost + self.slant - 1 if flat else cost * self.slant

    def predecessors(self, cell):
        if self.bug == "backward-search-pays-the-other-cell":
            yield from self.successors(cell)
            return
        for other, cost in self.successors(cell):
            yield other, cost / self.cost(*other) * self.cost(*cell)

    def heuristic(self, cell):
        dx, dy = (abs(a - b) for a, b in zip(cell, self.goals[0], strict=True))
        unit = self.cost(*cell) if self.bug == "estimate-scaled-by-the-cell" else self.cheapest
        if self.bug == "distance-without-square-root":
            return (dx * dx + dy * dy) * unit
        if not self.diagonal or self.bug in (
            "manhattan-with-diagonal-moves",
            "jumps-guided-by-manhattan",
        ):
            return (dx + dy) * unit
        steps = abs(dx - dy) * min(self.slant, 1) + min(dx, dy) * min(self.slant, 2)
        return steps * unit


class Graph:
    def __init__(self, request, bug):
        self.start, self.goals = request["start"], request["goals"]
        self.heuristic = request["heuristic"].__getitem__
        self.outgoing = [{} for _ in range(request["nodes"])]
        self.incoming = [{} for _ in range(request["nodes"])]
        for source, target, cost in request["edges"]:
            if not cost and bug == "free-edges-taken-as-absent":
                continue
            if len(self.outgoing[source]) == 16 and bug == "at-most-16-edges-a-node":
                continue
            if bug == "parallel-edges-added-up":
                cost += self.outgoing[source].get(target, 0)
            elif bug != "last-parallel-edge-wins":
                cost = min(cost, self.outgoing[source].get(target, math.inf))
            self.outgoing[source][target] = self.incoming[target][source] = cost
            if bug == "opposite-edges-share-a-cost" and source in self.outgoing[target]:
                self.outgoing[target][source] = cost
        if bug == "backward-search-goes-forward":
            self.incoming = self.outgoing

    def key(self, node):
        return node

    def successors(self, node):
        return self.outgoing[node].items()

    def predecessors(self, node):
        return self.incoming[node].items()
