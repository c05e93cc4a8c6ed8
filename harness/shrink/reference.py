"""The exact result of a task, from our own search, with witnesses that the task's rules accept."""

import time
from dataclasses import replace
from typing import Any

from harness.domains import PddlTask
from harness.ground import ground
from harness.model import (
    HarnessError,
    Invalid,
    Known,
    Limits,
    Plan,
    Solved,
    Task,
    Unsolvable,
    UnsupportedError,
    Valid,
)
from harness.search import search

SOURCE = "planparity's reference search"

# Blind search shares no heuristic with the planners under test, and is the quickest on small tasks.
_BLIND_EXPANSIONS = 200_000


def reference(task: Task, limits: Limits = Limits()) -> Known | None:
    """None if no search finishes. `length` is left out if only the shortest plan is too hard."""
    deadline = time.monotonic() + limits.seconds
    try:
        searched: Any = ground(task.domain, task.problem) if isinstance(task, PddlTask) else task
    except UnsupportedError:
        return None

    def attempt(algorithm: Any, expansions: int | None) -> object:
        seconds = max(deadline - time.monotonic(), 1e-3)
        most = min(filter(None, (expansions, limits.expansions)), default=None)
        try:
            return search(
                searched, algorithm, limits=replace(limits, seconds=seconds, expansions=most)
            )
        except UnsupportedError:
            return None

    cheapest = attempt("ucs", _BLIND_EXPANSIONS)
    if not isinstance(cheapest, Solved | Unsolvable):
        cheapest = attempt("astar", None)
    if isinstance(cheapest, Unsolvable):
        return Known(SOURCE, solvable=False)
    if not isinstance(cheapest, Solved):
        return None
    known = Known(SOURCE, cost=_replayed(task, cheapest.plan).cost, plans=(cheapest.plan,))
    shortest = cheapest if task.uniform_cost else attempt("bfs", 10 * _BLIND_EXPANSIONS)
    if not isinstance(shortest, Solved):
        return known
    if len(shortest.plan) == len(cheapest.plan):
        return replace(known, length=len(cheapest.plan))
    length = _replayed(task, shortest.plan).length
    return replace(known, length=length, plans=(cheapest.plan, shortest.plan))


def _replayed(task: Task, plan: Plan) -> Valid:
    replay = task.replay(plan)
    if isinstance(replay, Invalid):
        raise reference_fault(task, f"its plan is invalid: {replay.reason}")
    return replay


def reference_fault(task: Task, cause: str) -> HarnessError:
    text = "\n".join(task.files().values())[:5000]
    return HarnessError(f"{SOURCE} is wrong, which is a bug to report: {cause}\n{text}")
