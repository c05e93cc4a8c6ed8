"""A planner that says "A* with this heuristic" must expand as many states as such an A* can.

With a consistent heuristic and optimal cost C*, A* expands every state with g* + h < C* and all
that its plan passes through, and none with g* + h > C*, however it breaks ties.

With a heuristic that is only admissible, the same holds for the states that some path reaches with
f below C*, or up to C*, all the way. A state may then be expanded any number of times.

Where the count is that of the calls of `successors`, these bounds hold for the different states.
The calls may be more, since a correct A* may also call it to look up the cost of a move.

Applies to valid, optimal plans on all kinds of task but PDDL.
"""

import heapq
from collections.abc import Hashable, Iterator
from itertools import count, islice

from harness.checks.evidence import Claim, Evidence
from harness.domains import PathTask
from harness.model import Solved, UnsupportedError, Valid, Verdict

_NOISE = 1e-11
"""Relative. Sums are in floating point, so both bounds give way on anything this close to C*."""
_LOOK_UPS = 2
"""Calls of `successors` allowed for each move: one to compare its cost, and one to store it."""


_AGAIN = object()


def _arrivals(task: PathTask, name: str, weight: float, bound: float) -> Iterator[Hashable]:
    """Everything that A* with `weight`·h may take from its queue with f up to `bound`.

    Yields the state for its first arrival, and `_AGAIN` for a dearer one, which an A* that keeps no
    closed set expands again.
    """
    heuristic, order = task.estimate(name), count()
    noisy = not task.whole_costs
    queue = [(0.0, next(order), 0.0, task.start)] * (weight * float(heuristic(task.start)) <= bound)
    seen: dict[Hashable, set[float]] = {}
    while queue:
        _, _, g, state = heapq.heappop(queue)
        first = state not in seen
        # In floating point, two paths of equal cost may look different to the planner.
        if first or noisy or g not in seen[state]:
            yield state if first else _AGAIN
        seen.setdefault(state, set()).add(g)
        for successor, cost in task.successors(state) if first else ():
            if successor not in seen:
                reached = g + float(cost)
                f = reached + weight * float(heuristic(successor))
                # Only with a consistent heuristic is the first arrival by f also the cheapest.
                key = f if task.consistent else reached
                if f <= bound:
                    heapq.heappush(queue, (key, next(order), reached, successor))


def check_expansions(claim: Claim, evidence: Evidence) -> Verdict | None:
    name, task, replay = claim.planner.heuristic, evidence.task, claim.replay
    if not (name and isinstance(task, PathTask) and isinstance(replay, Valid)):
        return None
    if claim.planner.guarantee.bound != 1:
        return None  # A weight on h changes which states are expanded, in either direction.
    if not task.estimates_alike(name, claim.planner.grid):
        return None
    if evidence.cheapest and evidence.cheapest.replay.cost < replay.cost:
        return None  # C* is lower, and the cost check says so.
    try:
        task.estimate(name)
    except UnsupportedError as error:
        return Verdict("expansions", "not-applicable", str(error))
    calls, distinct = claim.outcome.expanded, claim.outcome.distinct_expanded
    if calls is None:
        return Verdict("expansions", "inconclusive", "it declares a heuristic but gives no count")
    expanded, optimum = calls if distinct is None else distinct, float(replay.cost)
    declares = f"it declares A* with {name} and expands {expanded} states"
    # A planner need not scale its heuristic up by the cheapest cell, as ours does.
    weakest = min(1.0, 1 / float(task.heuristic_factor))
    # Nor need it round the Euclidean distance our way, which moves h by less than one step.
    rounding = float(task.heuristic_factor) if name == "euclidean" else 0
    # Stopping at the planner's own count keeps the check from costing more than its search did.
    allowed = _arrivals(task, name, weakest, optimum * (1 + _NOISE) + rounding)
    if distinct is not None:
        allowed = (state for state in allowed if state is not _AGAIN)
    states = list(islice(allowed, max(expanded, 0)))
    if len(states) < expanded and (task.consistent or distinct is not None):
        why = f"any such A* expands at most {len(states)}: the rest have f > {replay.cost}"
        return Verdict("expansions", "fail", f"{declares}, but {why}")
    below = _arrivals(task, name, 1.0, optimum * (1 - _NOISE) - rounding - _NOISE)
    assert isinstance(claim.outcome, Solved)
    needed = {
        *task.path_of(claim.outcome.plan)[:-1],
        *islice((state for state in below if state is not _AGAIN), max(expanded, 0) + 1),
    }
    may_remember_moves = claim.planner.keeps_state and distinct is not None
    if len(needed) > expanded and not may_remember_moves:
        why = (
            f"any such A* expands at least {len(needed)}: its path, and all with f < {replay.cost}"
        )
        return Verdict("expansions", "fail", f"{declares}, but {why}")
    if calls > expanded and task.consistent:
        moves = max(sum(1 for _ in task.successors(state)) for state in (task.start, *states))
        if calls > expanded * (1 + _LOOK_UPS * moves) + replay.length:
            how = f"it calls successors {calls} times for them, so it expands states again"
            return Verdict("expansions", "fail", f"{declares}, but {how}")
    return Verdict("expansions", "pass")
