"""A plan must reach the goal by the task's own rules. Applies to every plan."""

from harness.checks.evidence import Claim, Evidence
from harness.model import Invalid, Solved, Verdict, Witness


def check_validity(claim: Claim, _: Evidence) -> Verdict | None:
    if not isinstance(claim.outcome, Solved):
        return None
    if isinstance(claim.replay, Invalid):
        witness = Witness(claim.planner.name, claim.outcome.plan)
        return Verdict("validity", "fail", f"its plan is invalid: {claim.replay.reason}", witness)
    return Verdict("validity", "pass")
