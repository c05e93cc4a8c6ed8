"""A claimed cost must be the replayed one, in the planner's units and to the digits it printed.

A plan does not say which of several parallel edges it takes. So a planner that does not promise
the cheapest plan may claim any cost up to that of the dearest.

Applies to valid plans that come with a cost.
"""

from harness.checks.evidence import Claim, Evidence
from harness.domains import PathTask
from harness.model import OPTIMAL, Cost, Solved, Units, Valid, Verdict, Witness
from harness.model.cost import matches_printed, matches_printed_between


def check_claimed_cost(claim: Claim, evidence: Evidence) -> Verdict | None:
    outcome, replay = claim.outcome, claim.replay
    if not isinstance(outcome, Solved) or not isinstance(replay, Valid) or outcome.cost is None:
        return None
    task, true_cost = evidence.task, outcome.units.of(replay.cost)
    if matches_printed(true_cost, printed := str(outcome.cost)):
        return Verdict("claimed-cost", "pass")
    error, cause = replay.cost_slack, "separations and rounding"
    if isinstance(task, PathTask):
        error = task.rounding_error(replay) if outcome.units == Units() else Cost()
        cause = "the rounding of floats"
        dearest = claim.planner.guarantee != OPTIMAL and task.dearest_cost(outcome.plan)
        if dearest and matches_printed_between(true_cost, outcome.units.of(dearest), printed):
            return Verdict("claimed-cost", "pass")
    if error and matches_printed_between(true_cost - error, true_cost + error, printed):
        return Verdict("claimed-cost", "pass", f"it differs only by {cause}")
    scaled = "" if outcome.units == Units() else " in the whole-number units that it was given"
    return Verdict(
        "claimed-cost",
        "fail",
        f"it claims cost {outcome.cost}, but its plan costs {true_cost}{scaled}",
        Witness(claim.planner.name, outcome.plan),
    )
