"""A* with reopening."""

from heapq import heappop, heappush

from .heuristics import INFINITY, Heuristic
from .successors import derive, only_wants_more, successors
from .syntax import Cost
from .task import Task, holds

Solution = tuple[list[str], Cost]
"""The steps, and the cost that the search believes them to have."""


class _Node:
    __slots__ = ("closed", "g", "h", "path", "state")

    def __init__(self, state: int, h: Cost) -> None:
        self.state = state
        self.g: Cost = INFINITY
        self.h = h
        self.path: tuple = ()
        """The last step and the path before it."""
        self.closed = False


def astar(task: Task, heuristic: Heuristic, bug: str) -> Solution | None:
    if task.goal is None:
        return None
    state = derive(task, task.initial, bug)
    node = _Node(state, heuristic.estimate(state))
    node.g = 0
    nodes = {_key(state, bug): node}
    queue = [(node.h, node.h, 0, node)]
    pushed = 0
    skip_subsets = bug == "dominance-overlooks-conditional-effects" and only_wants_more(task)
    protected = task.goal[0] if bug == "achieved-goals-never-undone" else 0
    while queue:
        node = heappop(queue)[-1]
        if node.closed:
            continue
        node.closed = True
        if holds(task.goal, node.state):
            return _solution(node, bug)
        if bug == "depth-limit-taken-as-proof" and len(_steps(node)) == 255:
            continue
        for operator, cost, state in successors(task, node.state, bug):
            if (skip_subsets and not state & ~node.state) or node.state & protected & ~state:
                continue
            key = _key(state, bug)
            child = nodes.get(key)
            if child is None:
                child = nodes[key] = _Node(state, heuristic.estimate(state))
            g = node.g + cost
            if g >= child.g or child.h == INFINITY or (child.closed and bug == "no-reopening"):
                continue
            already_open = child.g != INFINITY and not child.closed
            if not (already_open and bug == "cheaper-path-keeps-old-parent"):
                child.path = (operator.name, node.path)
            child.g = g
            child.closed = False
            if bug == "goal-test-on-generation" and holds(task.goal, state):
                return _solution(child, bug)
            if not (already_open and bug == "cheaper-path-keeps-old-priority"):
                pushed += 1
                heappush(queue, (_priority(g + child.h, bug), child.h, pushed, child))
    return None


def _key(state: int, bug: str) -> int:
    if bug == "equal-hash-means-equal-state":
        return hash((state, state >> 60)) & 0xFFFF
    if bug == "states-compared-by-first-word":
        return state & (2**64 - 1)
    return state


def _priority(f: Cost, bug: str) -> Cost:
    if bug == "single-precision-priorities":
        from struct import pack, unpack

        return unpack("f", pack("f", f))[0]
    if bug == "priorities-wrap-at-32-bits":
        return (f + 2**31) % 2**32 - 2**31
    return f


def _solution(node: _Node, bug: str) -> Solution:
    steps = _steps(node)
    if bug == "repeated-step-written-once":
        steps = [step for i, step in enumerate(steps) if i == 0 or step != steps[i - 1]]
    return steps, node.g


def _steps(node: _Node) -> list[str]:
    steps = []
    path = node.path
    while path:
        step, path = path
        steps.append(step)
    return steps[::-1]
