"""A `serve` planner for graphs that takes 0.5 ms for a task."""

import heapq
import json
import sys
import time

for line in sys.stdin:
    started, task = time.process_time(), json.loads(line)
    if "edges" in task:
        edges = {}
        for source, target, cost in task["edges"]:
            edges.setdefault(source, []).append((target, cost))
    queue, closed, reply = [(0, [task["start"]])], set(), {"status": "unsolvable"}
    while queue and "plan" not in reply:
        cost, path = heapq.heappop(queue)
        if path[-1] in task["goals"]:
            reply = {"plan": path}
        elif path[-1] not in closed:
            closed.add(path[-1])
            for node, step in edges.get(path[-1], ()):
                heapq.heappush(queue, (cost + step, [*path, node]))
    while time.process_time() < started + 0.0005:
        pass
    print(json.dumps({"id": task["id"], **reply}), flush=True)
