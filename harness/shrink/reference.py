"""The exact result of a task, from our own search, with witnesses that the task's rules accept."""

import math
import time
from dataclasses import replace
from typing import Any

from harness.domains import PddlTask
from harness.ground import ground
from harness.isolation.sandbox import LimitError
from harness.isolation.worker import sandbox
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
from harness.pddl import objects_by_type, walk
from harness.pddl.syntax import Typed
from harness.search import search, warm_up

SOURCE = "planparity's reference search"

# Blind search shares no heuristic with the planners under test, and is the quickest on small tasks.
_BLIND_EXPANSIONS = 200_000
_FEW_BINDINGS = 10_000


def reference(task: Task, limits: Limits = Limits()) -> Known | None:
    """None if no search finishes. `length` is left out if only the shortest plan is too hard."""
    warm_up((task.kind,))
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


def bounded_reference(task: Task, limits: Limits) -> Known | None:
    """Only inside a Pool worker. Grounding has no clock, so a large task gets a process to kill."""
    if not isinstance(task, PddlTask) or _bindings(task) <= _FEW_BINDINGS:
        return reference(task, limits)
    warm_up((task.kind,))
    try:
        with sandbox(limits) as box:
            return box.call(lambda: reference(task, limits), passing=(HarnessError, MemoryError))
    except (LimitError, MemoryError):
        return None


def _bindings(task: PddlTask) -> int:
    """A bound on how many instances the schemas have, quantifiers included."""
    count = {name: len(found) for name, found in objects_by_type(task.domain, task.problem).items()}
    return sum(
        math.prod(
            max(1, sum(count[name] for name in node.types))
            for node in walk.nodes(root)
            if isinstance(node, Typed)
        )
        for root in (*task.domain.actions, *task.domain.rules, task.problem.goal)
    )


def _replayed(task: Task, plan: Plan) -> Valid:
    replay = task.replay(plan)
    if isinstance(replay, Invalid):
        raise reference_fault(task, f"its plan is invalid: {replay.reason}")
    return replay


def reference_fault(task: Task, cause: str) -> HarnessError:
    text = "\n".join(task.files().values())[:5000]
    return HarnessError(f"{SOURCE} is wrong, which is a bug to report: {cause}\n{text}")
