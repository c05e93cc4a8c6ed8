"""A claimed cost must be the replayed one, in the planner's units and to the digits it printed.

Applies to valid plans that come with a cost.
"""

from decimal import Decimal, InvalidOperation

from harness.checks.evidence import Claim, Evidence
from harness.model import Cost, Solved, Units, Valid, Verdict, Witness
from harness.model.cost import matches_printed

_LARGEST_EXPONENT = 400


def _is_cost(printed: str, cost: Cost) -> bool:
    try:
        figure = Decimal(printed)
    except InvalidOperation:
        return False
    if not figure.is_finite() or abs(figure.adjusted()) > _LARGEST_EXPONENT:
        return False
    return matches_printed(cost, printed)


def check_claimed_cost(claim: Claim, _: Evidence) -> Verdict | None:
    outcome, replay = claim.outcome, claim.replay
    if not isinstance(outcome, Solved) or not isinstance(replay, Valid) or outcome.cost is None:
        return None
    true_cost = outcome.units.of(replay.cost)
    if _is_cost(str(outcome.cost), true_cost):
        return Verdict("claimed-cost", "pass")
    scaled = "" if outcome.units == Units() else " in the whole-number units that it was given"
    return Verdict(
        "claimed-cost",
        "fail",
        f"it claims cost {outcome.cost}, but its plan costs {true_cost}{scaled}",
        Witness(claim.planner.name, outcome.plan),
    )
