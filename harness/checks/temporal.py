"""The checks and excuses that only a timed plan has.

No plan is best where steps must lie apart by any positive amount, and each planner has its own such
amount. So figures are compared up to the plan's slack: its small gaps and its rounded durations.
"""

from contextlib import suppress
from decimal import Decimal

from harness.checks.evidence import Claim, Evidence, best_possible
from harness.domains import PddlTask
from harness.model import Cost, Invalid, Plan, Solved, Valid, Verdict, Witness
from harness.model.cost import matches_printed
from harness.pddl.semantics.temporal import TemporalSimulator, is_valid_but_for_rounding, open_point
from harness.pddl.timed_steps import overlaps_itself


def is_within(value: Cost, slack: Cost, printed: str) -> bool:
    """Whether the printed figure may stand for one that is no further than this from the value."""
    low, high = value - slack, value + slack
    with suppress(ArithmeticError, ValueError):
        is_inside = low <= Decimal(printed) <= high
        return is_inside or any(matches_printed(end, printed) for end in (low, value, high))
    return False


def check_makespan(claim: Claim, _: Evidence) -> Verdict | None:
    """A claimed makespan must be the plan's."""
    outcome, replay = claim.outcome, claim.replay
    if not (isinstance(outcome, Solved) and isinstance(replay, Valid) and replay.timing):
        return None
    if outcome.makespan is None:
        return None
    makespan = Cost(replay.timing.makespan)
    if is_within(makespan, Cost(replay.timing.slack), str(outcome.makespan)):
        return Verdict("claimed-makespan", "pass")
    message = f"it claims the makespan {outcome.makespan}, but its last step ends at {makespan}"
    return Verdict("claimed-makespan", "fail", message, Witness(claim.planner.name, outcome.plan))


def check_separation(claim: Claim, evidence: Evidence) -> Verdict | None:
    """Points that interfere must lie as far apart as the planner's `min_separation` says."""
    task, outcome, least = evidence.task, claim.outcome, claim.planner.min_separation
    if not (least and isinstance(task, PddlTask) and task.temporal):
        return None
    if not (isinstance(outcome, Solved) and isinstance(claim.replay, Valid)):
        return None
    if isinstance(replay := task.replay(outcome.plan, least), Invalid):
        witness = Witness(claim.planner.name, outcome.plan)
        return Verdict("separation", "fail", replay.reason, witness)
    return Verdict("separation", "pass")


def temporal_excuse(
    task: PddlTask, claim: Claim, evidence: Evidence, failure: Verdict
) -> str | None:
    if failure.check == "validity" and isinstance(claim.outcome, Solved):
        if is_valid_but_for_rounding(task.domain, task.problem, claim.outcome.plan):
            return "It differs only by the rounding of floats and durations"
        return _open_point(task, claim.outcome.plan)
    if failure.check not in ("solvability", "cost", "length") or not failure.witness:
        return None
    rivals = [each.witness.plan for each in evidence.plans]
    if isinstance(replay := claim.replay, Valid) and replay.timing:
        bound = claim.planner.guarantee.bound
        least = best_possible(replay.rank - replay.timing.cost_slack, bound)
        rivals = [
            each.witness.plan
            for each in evidence.plans
            if (
                each.rank < least
                if failure.check == "cost"
                else each.length * bound < replay.length
            )
        ]
    doubts = [_doubt(task, plan, claim.planner.min_separation) for plan in rivals]
    return doubts[0] if doubts and all(doubts) else None


def _doubt(task: PddlTask, witness: Plan, separation: float) -> str | None:
    """Why a correct planner may not have this valid plan among its own."""
    if overlaps_itself(witness):
        return "It differs only by whether a ground action may overlap itself"
    if separation and isinstance(task.replay(witness, separation), Invalid):
        return "The witness has steps closer than its min_separation"
    return _open_point(task, witness)


def _open_point(task: PddlTask, plan: Plan) -> str | None:
    assert isinstance(task.simulator, TemporalSimulator)
    point = open_point(task.simulator, plan)
    return point and f"It differs only by {point}"
