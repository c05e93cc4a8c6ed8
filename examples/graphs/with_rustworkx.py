"""rustworkx's A*."""

import rustworkx as rx


def search(task):
    graph = rx.PyDiGraph()
    number = dict(zip(task.nodes, graph.add_nodes_from(task.nodes), strict=True))
    graph.add_edges_from([(number[a], number[b], cost) for a, b, cost in task.edges])
    try:
        path = rx.astar_shortest_path(
            graph, number[task.start], task.is_goal, float, task.heuristic
        )
    except rx.NoPathFound:
        return None
    return [graph[node] for node in path]
