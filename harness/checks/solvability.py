"""Any valid plan refutes "unsolvable". Applies to every planner that claims a proof."""

from harness.checks.evidence import Claim, Evidence
from harness.model import Unsolvable, Verdict


def check_solvability(claim: Claim, evidence: Evidence) -> Verdict | None:
    if not isinstance(claim.outcome, Unsolvable):
        return None
    claims, known = "it says that the task is unsolvable", evidence.known
    if plan := evidence.cheapest:
        message = f"{claims}, but {plan.witness.source} has a valid plan that costs {plan.cost}"
        return Verdict("solvability", "fail", message, plan.witness)
    if known and known.solvable:
        return Verdict("solvability", "fail", f"{claims}, but it has a plan ({known.source})")
    if known:
        return Verdict("solvability", "pass", "confirmed by the known result")
    for other in evidence.others(claim):
        if isinstance(other.outcome, Unsolvable):
            return Verdict("solvability", "pass", f"confirmed by {other.planner.name}")
    return Verdict("solvability", "inconclusive", "nothing confirms that the task is unsolvable")
