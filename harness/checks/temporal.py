"""The checks and excuses that only a timed plan has.

No plan is best where steps must lie apart by any positive amount, and each planner has its own such
amount. So figures are compared up to the plan's slack: its small gaps and its rounded durations.
"""

from collections import defaultdict
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from harness.checks.evidence import Claim, Evidence, best_possible
from harness.domains import PddlTask
from harness.model import Cost, Invalid, Plan, Solved, Valid, Verdict, Witness
from harness.model.cost import matches_printed
from harness.model.plan import Step
from harness.pddl.semantics.temporal import accepted_by_another_reading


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
        corner = accepted_by_another_reading(task.domain, task.problem, claim.outcome.plan)
        return corner and f"It differs only by {corner}"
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
    if rivals and all(map(overlaps_itself, rivals)):
        return "It differs only by whether a ground action may overlap itself"
    if separation := claim.planner.min_separation:
        replays = (task.replay(plan, separation) for plan in rivals)
        if rivals and all(isinstance(each, Invalid) for each in replays):
            return "The witness has steps closer than its min_separation"
    return None


def overlaps_itself(plan: Plan) -> bool:
    spans: dict[tuple[str, ...], list[tuple[Fraction, Fraction]]] = defaultdict(list)
    for step in map(Step, plan):
        start = step.time or Fraction()
        spans[tuple(step.words)].append((start, start + (step.duration or 0)))
    return any(
        later[0] < earlier[1]
        for each in map(sorted, spans.values())
        for earlier, later in pairwise(each)
    )
