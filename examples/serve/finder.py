"""networkx on graphs. It reads one request a line, and writes one reply a line."""

import json
import sys

import networkx as nx

for line in sys.stdin:
    task = json.loads(line)
    if "edges" in task:  # A request leaves out edges that have not changed.
        graph = nx.MultiDiGraph()
        graph.add_nodes_from(range(task["nodes"]))
        graph.add_weighted_edges_from(task["edges"])
    costs, paths = nx.single_source_dijkstra(graph, task["start"])
    goal = min(costs.keys() & task["goals"], key=costs.get, default=None)
    reply = {"status": "unsolvable"} if goal is None else {"plan": paths[goal], "cost": costs[goal]}
    print(json.dumps({"id": task["id"], **reply}), flush=True)
