"""A claimed cost must be the replayed one, in the planner's units and to the digits it printed.

A plan does not say which of several parallel edges it takes. So a planner that does not promise
the cheapest plan may claim any cost up to that of the dearest.

Applies to valid plans that come with a cost.
"""

from decimal import Decimal, InvalidOperation

from harness.checks.evidence import Claim, Evidence
from harness.checks.temporal import is_within
from harness.domains import PathTask
from harness.model import OPTIMAL, Cost, Solved, Units, Valid, Verdict, Witness
from harness.model.cost import matches_printed


def _is_between(least: Cost, most: Cost, printed: str) -> bool:
    try:
        return least < Decimal(printed) < most or matches_printed(most, printed)
    except (InvalidOperation, ValueError):
        return False


def check_claimed_cost(claim: Claim, evidence: Evidence) -> Verdict | None:
    outcome, replay = claim.outcome, claim.replay
    if not isinstance(outcome, Solved) or not isinstance(replay, Valid) or outcome.cost is None:
        return None
    true_cost = outcome.units.of(replay.cost)
    if matches_printed(true_cost, str(outcome.cost)):
        return Verdict("claimed-cost", "pass")
    if replay.timing and is_within(true_cost, replay.timing.cost_slack, str(outcome.cost)):
        return Verdict("claimed-cost", "pass", "it differs only by separations and rounding")
    task = evidence.task
    if isinstance(task, PathTask) and outcome.units == Units():
        error = task.rounding_error(replay)
        if error and _is_between(true_cost - error, true_cost + error, str(outcome.cost)):
            return Verdict("claimed-cost", "pass", "it differs only by the rounding of floats")
    if isinstance(task, PathTask) and claim.planner.guarantee != OPTIMAL:
        dearest = task.dearest_cost(outcome.plan)
        if dearest and _is_between(true_cost, outcome.units.of(dearest), str(outcome.cost)):
            return Verdict("claimed-cost", "pass")
    scaled = "" if outcome.units == Units() else " in the whole-number units that it was given"
    return Verdict(
        "claimed-cost",
        "fail",
        f"it claims cost {outcome.cost}, but its plan costs {true_cost}{scaled}",
        Witness(claim.planner.name, outcome.plan),
    )
