"""A claimed cost must be the replayed one, in the planner's units and to the digits it printed.

Applies to valid plans that come with a cost.
"""

from harness.checks.evidence import Claim, Evidence
from harness.model import Solved, Units, Valid, Verdict, Witness
from harness.model.cost import matches_printed


def check_claimed_cost(claim: Claim, _: Evidence) -> Verdict | None:
    outcome, replay = claim.outcome, claim.replay
    if not isinstance(outcome, Solved) or not isinstance(replay, Valid) or outcome.cost is None:
        return None
    true_cost = outcome.units.of(replay.cost)
    if matches_printed(true_cost, str(outcome.cost)):
        return Verdict("claimed-cost", "pass")
    scaled = "" if outcome.units == Units() else " in the whole-number units that it was given"
    return Verdict(
        "claimed-cost",
        "fail",
        f"it claims cost {outcome.cost}, but its plan costs {true_cost}{scaled}",
        Witness(claim.planner.name, outcome.plan),
    )
