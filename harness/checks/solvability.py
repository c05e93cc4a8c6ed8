"""Any valid plan refutes "unsolvable". Applies to every planner that claims a proof."""

from harness.checks.confirmation import confirmation
from harness.checks.evidence import Claim, Evidence
from harness.model import Unsolvable, Verdict


def check_solvability(claim: Claim, evidence: Evidence) -> Verdict | None:
    if not isinstance(claim.outcome, Unsolvable):
        return None
    claims = "it says that the task is unsolvable"
    if plan := evidence.cheapest:
        proof = f"{plan.witness.source} has a valid plan that costs {plan.replay.cost}"
        return Verdict("solvability", "fail", f"{claims}, but {proof}", plan.witness)
    for known in evidence.known.values():
        if known.solvable:
            return Verdict("solvability", "fail", f"{claims}, but it has a plan ({known.source})")
    return confirmation(
        "solvability",
        "the task is unsolvable",
        claim,
        evidence,
        settles=lambda known: not known.solvable,
        agrees=lambda other: isinstance(other.outcome, Unsolvable),
    )
