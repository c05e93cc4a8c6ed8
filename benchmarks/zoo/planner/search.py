"""A* with reopening."""

from heapq import heappop, heappush
from itertools import product

from .heuristics import INFINITY, Heuristic
from .successors import derive, only_wants_more, successors
from .syntax import Cost
from .task import Operator, Task, holds, indices, mentioned

Solution = tuple[list[str], Cost]
"""The steps, and the cost that the search believes them to have."""


class _Node:
    __slots__ = ("closed", "g", "h", "last", "path", "state")

    def __init__(self, state: int, h: Cost) -> None:
        self.state = state
        self.g: Cost = INFINITY
        self.h = h
        self.path: tuple = ()
        """The last step and the path before it."""
        self.last: Operator | None = None
        self.closed = False


def astar(task: Task, heuristic: Heuristic, bug: str) -> Solution | None:
    if task.goal is None:
        return None
    state = task.initial if bug == "initial-state-not-derived" else derive(task, task.initial, bug)
    node = _Node(state, heuristic.estimate(state))
    node.g = 0
    nodes = {_key(state, bug): node}
    queue = [(node.h, node.h, 0, node)]
    pushed = 0
    skip_subsets = bug == "dominance-overlooks-conditional-effects" and only_wants_more(task)
    protected = task.goal[0] if bug == "achieved-goals-never-undone" else 0
    reorder = bug == "commutativity-checked-one-way" and not task.derived
    pairs: set[tuple[int, ...]] = set()
    while queue:
        node = heappop(queue)[-1]
        if node.closed:
            continue
        node.closed = True
        untested = bug == "initial-state-not-tested-for-goal" and not node.path
        if holds(task.goal, node.state) and not untested:
            return _solution(node, bug)
        if bug == "depth-limit-taken-as-proof" and len(_steps(node)) == 255:
            continue
        for operator, cost, state in successors(task, node.state, bug):
            if (skip_subsets and not state & ~node.state) or node.state & protected & ~state:
                continue
            if reorder and node.last and _could_come_first(operator, node.last):
                continue
            if bug == "operators-used-once-on-a-path" and operator.name in _steps(node):
                continue
            key = _key(state, bug)
            child = nodes.get(key)
            if child is None:
                if bug == "width-two-taken-as-complete" and not _is_novel(state, task, pairs):
                    continue
                child = nodes[key] = _Node(state, heuristic.estimate(state))
            g = node.g + cost
            if g >= child.g or child.h == INFINITY or (child.closed and bug == "no-reopening"):
                continue
            already_open = child.g != INFINITY and not child.closed
            if not (already_open and bug == "cheaper-path-keeps-old-parent"):
                silent = bug == "free-steps-left-out-of-the-plan" and not cost
                child.path = node.path if silent else (operator.name, node.path)
            child.g = g
            child.last = operator
            child.closed = False
            if bug == "goal-test-on-generation" and holds(task.goal, state):
                return _solution(child, bug)
            if not (already_open and bug == "cheaper-path-keeps-old-priority"):
                pushed += 1
                heappush(queue, (_priority(g + child.h, bug), child.h, pushed, child))
    return None


def _could_come_first(operator: Operator, last: Operator) -> bool:
    """Whether the operator sorts before the last one, which touched nothing that it uses."""
    if operator.name >= last.name or len(operator.effects) != 1 or len(last.effects) != 1:
        return False
    (_, adds, deletes, _), (_, last_adds, last_deletes, _) = operator.effects[0], last.effects[0]
    return not (last_adds | last_deletes) & (mentioned(operator.precondition) | adds | deletes)


def _is_novel(state: int, task: Task, seen: set[tuple[int, ...]]) -> bool:
    """Whether the state is the first with some pair of literals."""
    size = len(task.atoms)
    before = len(seen)
    seen.update(product(indices(state | (~state & (1 << size) - 1) << size), repeat=2))
    return len(seen) > before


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
    if bug == "last-output-buffer-never-flushed":
        # A plan that fits into one buffer takes another path, and is written whole.
        size = sum(len(step) + 1 for step in steps)
        written = size - size % 1024 or size
        while size > written:
            size -= len(steps.pop()) + 1
    return steps, node.g


def _steps(node: _Node) -> list[str]:
    steps = []
    path = node.path
    while path:
        step, path = path
        steps.append(step)
    return steps[::-1]
