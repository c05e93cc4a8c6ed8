"""PyPI's astar. It never reopens a node, so it gets the heuristic only where that is consistent."""

from astar import find_path


def search(task):
    return find_path(
        task.start,
        None,
        neighbors_fnct=lambda node: [end for end, _ in task.successors(node)],
        distance_between_fnct=lambda a, b: min(c for end, c in task.successors(a) if end == b),
        heuristic_cost_estimate_fnct=lambda node, _: task.heuristic(node) if task.consistent else 0,
        is_goal_reached_fnct=lambda node, _: task.is_goal(node),
    )
