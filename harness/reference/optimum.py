"""The exact result of a task, with witnesses that the task's own rules accept."""

from dataclasses import replace
from math import inf
from time import monotonic
from typing import Any

from harness.model import HarnessError, Invalid, Known, Plan, Task, Valid
from harness.reference.search import SearchTree, astar, breadth_first

SOURCE = "planparity's reference search"


def solve(
    task: Task, max_expansions: float = inf, seconds: float = inf, space: Any = None
) -> Known | None:
    """None if the search gives up. `length` is left out if only the shortest plan is too hard.

    `space` is a faster form of the task's state space, with its own `plan_from_path`.
    """
    space, deadline = space or task, monotonic() + seconds

    def witness(tree: SearchTree) -> tuple[Plan, Valid]:
        plan = space.plan_from_path(tree.path(tree.goal))
        replay = task.replay(plan)
        if isinstance(replay, Invalid):
            raise reference_fault(task, f"its plan is invalid: {replay.reason}")
        return plan, replay

    tree = astar(space, max_expansions, deadline)
    if tree.goal is None:
        return Known(SOURCE, solvable=False) if tree.exhausted else None
    cheapest, replay = witness(tree)
    known = Known(SOURCE, cost=replay.cost, length=len(cheapest), plans=(cheapest,))
    if task.uniform_cost:
        return known
    tree = breadth_first(space, max_expansions, deadline)
    if tree.goal is None:
        return replace(known, length=None)
    if tree.closed[tree.goal] == len(cheapest):
        return known
    shortest, _ = witness(tree)
    return replace(known, length=len(shortest), plans=(cheapest, shortest))


def reference_fault(task: Task, cause: str) -> HarnessError:
    text = "\n".join(task.files().values())[:5000]
    return HarnessError(f"{SOURCE} is wrong, which is a bug to report: {cause}\n{text}")
