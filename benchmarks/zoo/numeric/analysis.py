"""What is worked out before the search: the fluents that matter, the costs, and a heuristic."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from math import ceil, inf

from .grounding import Action, Task
from .semantics import TIME, fluents_in, linear

_SIGN = {"increase": 1, "decrease": -1}


def state_fluents(task: Task, bug: str) -> set[tuple]:
    """Those whose values decide what applies, or what a step costs."""
    updates = [update for action in task.actions for update in action.updates]
    conditions = [task.goal, *(action.precondition for action in task.actions)]
    if bug != "effect-conditions-make-nothing-relevant":
        conditions += [e[0] for action in task.actions for e in (*action.literals, *action.updates)]
    needed, priced = fluents_in(tuple(conditions)), fluents_in(task.metric)
    if linear(task.metric) is None:
        needed |= priced
    needed |= priced & {update.fluent for update in updates if update.kind not in _SIGN}
    size = -1
    while size < len(needed) and bug != "amounts-make-nothing-relevant":
        size = len(needed)
        needed |= fluents_in(tuple(u.amount for u in updates if u.fluent in needed | priced))
    return needed - priced if bug == "metric-fluents-left-out-of-states" else needed


def _change(action: Action, weights: dict, bug: str = "") -> Fraction | None:
    """What each step of the action adds to a weighted sum. None if that depends on the state."""
    total = weights.get(TIME, Fraction())
    for condition, kind, fluent, amount in action.updates:
        if weights.get(fluent) and not (kind == "assign" and bug == "assignments-achieve-nothing"):
            if kind not in _SIGN or condition != ("and", ()) or not isinstance(amount, Fraction):
                return None
            total += _SIGN[kind] * weights[fluent] * amount
    return total


def constant_costs(task: Task) -> list[Fraction] | None:
    """The cost of each action, if all are constant and none is negative."""
    if (weights := linear(task.metric)) is None:
        return None
    changes = [_change(action, weights) for action in task.actions]
    if any(change is None or task.sign * change < 0 for change in changes):
        return None
    return [task.sign * change for change in changes]


def _wanted(goal: tuple, bug: str = "") -> Iterator[dict]:
    """Weighted sums that the goal needs to be 0 or more."""
    if goal[0] == "and":
        for part in goal[1]:
            yield from _wanted(part, bug)
    elif goal[0] in ("<", "<=", "=", ">=", ">"):
        margin = Fraction(bug == "strict-gap-widened-by-one" and "=" not in goal[0])
        above, below = (linear(("-", ("-", a, b), margin)) for a, b in (goal[1:], goal[:0:-1]))
        yield from filter(None, [above] * ("<" not in goal[0]) + [below] * (">" not in goal[0]))


def seems_out_of_reach(task: Task) -> bool:
    """Whether a gap of the goal stays open if no `increase` lowers and no `decrease` raises."""
    updates = [update for action in task.actions for update in action.updates]
    return any(
        _gap(weights, task.values) > 0
        and not weights.get(TIME)
        and not any(
            weights.get(u.fluent) and (u.kind not in _SIGN or _SIGN[u.kind] * weights[u.fluent] > 0)
            for u in updates
        )
        for weights in _wanted(task.goal)
    )


def largest_number(node: object) -> Fraction:
    """The largest size of a number anywhere in a task or a part of it."""
    if isinstance(node, tuple | list | dict):
        parts = node.values() if isinstance(node, dict) else node
        return max(map(largest_number, parts), default=Fraction())
    return abs(node) if isinstance(node, Fraction) else Fraction()


def _gap(weights: dict, values: dict) -> Fraction:
    return -sum(w * (values.get(key, 0) if key else 1) for key, w in weights.items())


def heuristic(task: Task, costs: list[Fraction], bug: str) -> Callable[[dict], Fraction | float]:
    """The dearest of the goal's gaps, each closed at the best rate that an action offers."""
    gaps = []
    for weights in _wanted(task.goal, bug):
        gains = [_change(action, weights, bug) for action in task.actions]
        if None not in gains:
            gaps.append((weights, [(g, c) for g, c in zip(gains, costs, strict=True) if g > 0]))
    if bug == "largest-gain-taken-as-best-rate":
        gaps = [(weights, sorted(achievers)[-1:]) for weights, achievers in gaps]
    steps = ceil if bug == "repetitions-rounded-up" else Fraction

    def estimate(values: dict) -> Fraction | float:
        estimates = [Fraction()]
        for weights, achievers in gaps:
            if (gap := _gap(weights, values)) > 0:
                estimates.append(min((steps(gap / g) * c for g, c in achievers), default=inf))
        return sum(estimates) if bug == "goal-estimates-summed" else max(estimates)

    return estimate
