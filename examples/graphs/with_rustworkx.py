"""rustworkx's A*. Its manual asks only for an admissible heuristic, but see docs/findings.md."""

import rustworkx as rx


def search(task):
    graph = rx.PyDiGraph()
    index = dict(zip(task.nodes, graph.add_nodes_from(task.nodes), strict=True))
    graph.add_edges_from([(index[a], index[b], cost) for a, b, cost in task.edges])
    try:
        path = rx.astar_shortest_path(graph, index[task.start], task.is_goal, float, task.heuristic)
    except rx.NoPathFound:
        return None
    return [graph[node] for node in path]
