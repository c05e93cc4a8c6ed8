"""Failures on a numeric task that rest only on rounding, or on a convention of PDDL 2.1."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from harness import reference
from harness.checks.evidence import Claim, Evidence, best_possible, optimum
from harness.domains import PddlTask
from harness.model import Cost, Invalid, Plan, Solved, Valid, Verdict
from harness.model.cost import matches_printed
from harness.model.plan import ReplayLimitError, Step
from harness.pddl.semantics.doubts import (
    ROUNDING,
    TOLERANCE,
    Doubts,
    Range,
    SureSpace,
    doubts_about,
)

_SEARCH_STEPS = 3000
_TIME = "what total-time means without durative actions"


def numeric_excuse(
    task: PddlTask, claim: Claim, evidence: Evidence, failure: Verdict
) -> str | None:
    corners: Iterable[str] = ()
    outcome, replay = claim.outcome, claim.replay
    if failure.check in ("solvability", "length") and failure.witness:
        if all(_doubts(task, plan).may_fail for plan in _rivals(task, claim, evidence, failure)):
            corners = _doubts(task, failure.witness.plan).corners
    elif not isinstance(outcome, Solved):
        return None
    elif failure.check == "validity" and isinstance(replay, Invalid):
        if _doubts(task, outcome.plan).may_succeed:
            corners = _doubts(task, outcome.plan).corners
    elif failure.check == "claimed-cost":
        corners = _behind_claimed_cost(task, outcome)
    elif failure.check == "cost" and isinstance(replay, Valid):
        corners = _behind_worse_plan(task, claim, outcome.plan, evidence, failure)
    return f"It differs only by {' or '.join(corners)}" if corners else None


@lru_cache(maxsize=16)
def _doubts(task: PddlTask, plan: Plan) -> Doubts:
    return doubts_about(task.domain, task.problem, plan)


@lru_cache(maxsize=16)
def _sure_plans(task: PddlTask) -> tuple[Plan, ...]:
    """The best and the shortest plan that no reading rejects, if a short search finds them."""
    with suppress(ReplayLimitError):
        known = reference.solve(task, space=SureSpace(task.simulator, _SEARCH_STEPS))
        plans = known.plans if known else ()
        return tuple(plan for plan in plans if not _doubts(task, plan).may_fail)
    return ()


def _rivals(task: PddlTask, claim: Claim, evidence: Evidence, failure: Verdict) -> list[Plan]:
    """The plans that refute the claim. If all are in doubt, a search looks for one that is not."""
    rivals = evidence.plans_against(claim, failure.check)
    if rivals and all(_doubts(task, plan).may_fail for plan in rivals):
        rivals += (p for p in _sure_plans(task) if claim.loses_to(task.replay(p), failure.check))
    return rivals


def _behind_claimed_cost(task: PddlTask, outcome: Solved) -> Iterable[str]:
    doubts, printed = _doubts(task, outcome.plan), str(outcome.cost)
    counted = doubts.costs[Fraction(1)]
    if _may_be_printed(counted, printed):
        return doubts.corners or [ROUNDING]
    timeless = doubts.costs.get(Fraction(0), counted)
    # Planners count from 0 or from 1, or space their steps by a small number.
    last = max((Step(step).time or 0 for step in outcome.plan), default=0)
    stretch = max(1.0, float(last + 1) / max(len(outcome.plan), 1))
    shift = (counted.high - timeless.high) * stretch
    latest = Range(timeless.low + shift, timeless.high + shift)
    if counted != timeless and _may_be_printed(timeless | counted | latest, printed):
        return [_TIME]
    return ()


def _may_be_printed(cost: Range, printed: str) -> bool:
    with suppress(ValueError, OverflowError):
        return cost.low - TOLERANCE <= float(printed) <= cost.high + TOLERANCE or any(
            matches_printed(Cost(Fraction(end)), printed) for end in (cost.low, cost.high)
        )
    return False


def _behind_worse_plan(
    task: PddlTask, claim: Claim, plan: Plan, evidence: Evidence, failure: Verdict
) -> Iterable[str]:
    """The corners that excuse a dearer plan, if each better one may be invalid or no better."""
    own, bound = _doubts(task, plan), claim.planner.guarantee.bound
    rivals = [_doubts(task, each) for each in _rivals(task, claim, evidence, failure)]
    if not rivals:
        figures = [known.cost or optimum(known) for known in evidence.known.values()]
        optima = [Range(float(Fraction(str(f))), float(Fraction(str(f)))) for f in figures if f]
        rivals = [Doubts(costs={Fraction(1): value}) for value in optima]
    corners: dict[str, None] = {}
    for rival in rivals:
        ties = [
            tick
            for tick in own.costs.keys() & rival.costs.keys()
            if best_possible(_ranks(task, own.costs[tick]).low, bound)
            <= _ranks(task, rival.costs[tick]).high + TOLERANCE
        ]
        if rival.may_fail:
            corners |= rival.corners
        elif 1 in ties:
            corners |= own.corners | rival.corners or {ROUNDING: None}
        elif ties:
            corners[_TIME] = None
        else:
            return ()
    return corners


def _ranks(task: PddlTask, cost: Range) -> Range:
    return Range(-cost.high, -cost.low) if task.maximize else cost
