"""A `serve` program for graphs and 4-connected grids, with the bugs of state that argv names."""

import heapq
import json
import sys

BUGS = sys.argv[1:]
edges, costs, stamps, answers, generation = {}, [], {}, {}, 0


def moves(node):
    if isinstance(node, int):
        return edges.get(node, ())
    x, y = node
    near = ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1))
    inside = ((u, v) for u, v in near if 0 <= v < len(costs) and 0 <= u < len(costs[0]))
    return [((u, v), costs[v][u]) for u, v in inside if costs[v][u]]


def search(start, goals):
    global generation
    generation = 1 if "never-resets" in BUGS else generation + 1
    generation %= 256 if "8-bits" in BUGS else 2**32
    queue = [(0, [start])]
    while queue:
        cost, path = heapq.heappop(queue)
        if stamps.get(path[-1], 0) != generation:
            stamps[path[-1]] = generation
            if path[-1] in goals:
                return {"plan": path, "cost": None if "ignores-costs" in BUGS else cost}
            for node, step in moves(path[-1]):
                step = 1 if "ignores-costs" in BUGS else step
                heapq.heappush(queue, (cost + step, [*path, node]))
    return {"status": "unsolvable"}


for line in sys.stdin:
    task = json.loads(line)
    if "costs" in task or "edges" in task:
        stamps.clear()
        answers.clear()
    if "edges" in task:
        edges = {}
        for source, target, cost in task["edges"]:
            edges.setdefault(source, []).append((target, cost))
    if rows := task.get("costs"):
        same_size = costs and (len(rows), len(rows[0])) == (len(costs), len(costs[0]))
        costs = costs if same_size and "stale-map" in BUGS else rows
    if task["kind"] == "grid":
        start, goals = tuple(task["start"]), [tuple(task["goal"])]
    else:
        start, goals = task["start"], task["goals"]
    if "keyed-by-start" not in BUGS or start not in answers:
        answers[start] = search(start, goals)
    print(json.dumps({"id": task["id"], **answers[start]}), flush=True)
