"""networkx's bidirectional Dijkstra, once for each goal."""

import networkx as nx


def search(task):
    graph = nx.MultiDiGraph()
    graph.add_nodes_from(task.nodes)
    graph.add_weighted_edges_from(task.edges)
    goals = [goal for goal in task.goals if nx.has_path(graph, task.start, goal)]
    answers = [nx.bidirectional_dijkstra(graph, task.start, goal) for goal in goals]
    return min(answers, key=lambda answer: answer[0])[1] if answers else None
