"""No valid plan may beat one that is promised to be cheapest (`optimal`) or shortest (`shortest`).

The promise passes only if a known result, or another planner with the same promise, confirms it.
Where all steps cost the same, the two promises are one.
"""

from harness.checks.evidence import Claim, Evidence, against_known, known_optimum
from harness.model import OPTIMAL, SHORTEST, Valid, Verdict


def _confirmation(check: str, claim: Claim, evidence: Evidence, by_known: bool) -> Verdict:
    assert isinstance(claim.replay, Valid)
    if by_known:
        return Verdict(check, "pass", "confirmed by the known result")
    promises = {OPTIMAL, SHORTEST} if evidence.task.uniform_cost else {claim.planner.guarantee}
    for other in evidence.others(claim):
        if other.planner.guarantee in promises and isinstance(other.replay, Valid):
            same_cost = other.replay.cost == claim.replay.cost
            if same_cost if check == "cost" else other.replay.length == claim.replay.length:
                return Verdict(check, "pass", f"confirmed by {other.planner.name}")
    promise = claim.planner.guarantee
    return Verdict(check, "inconclusive", f"nothing confirms that its valid plan is {promise}")


def check_cost(claim: Claim, evidence: Evidence) -> Verdict | None:
    if claim.planner.guarantee != OPTIMAL or not isinstance(claim.replay, Valid):
        return None
    cost, best, known = claim.replay.cost, evidence.cheapest, evidence.known
    assert best
    claims = f"it promises an optimal plan and pays {cost}"
    if best.cost < cost:
        units = claim.outcome.units
        if units.of(best.cost) >= units.of(cost):
            return Verdict("cost", "inconclusive", "its rounded √2 hides a cheaper plan")
        message = f"{claims}, but {best.witness.source} has a valid plan that costs {best.cost}"
        return Verdict("cost", "fail", message, best.witness)
    if known and against_known(cost, known) == 1:
        message = f"{claims}, but the optimum is {known_optimum(known)} ({known.source})"
        return Verdict("cost", "fail", message)
    return _confirmation("cost", claim, evidence, against_known(cost, known) == 0)


def check_length(claim: Claim, evidence: Evidence) -> Verdict | None:
    if claim.planner.guarantee != SHORTEST or not isinstance(claim.replay, Valid):
        return None
    length, best, known = claim.replay.length, evidence.shortest, evidence.known
    assert best
    claims = f"it promises a shortest plan and takes {length} steps"
    if best.length < length:
        message = f"{claims}, but {best.witness.source} has a valid plan of {best.length}"
        return Verdict("length", "fail", message, best.witness)
    by_cost = against_known(claim.replay.cost, known) if evidence.task.uniform_cost else None
    if known and known.length is not None and known.length < length:
        return Verdict("length", "fail", f"{claims}, but {known.length} do ({known.source})")
    if known and by_cost == 1:
        message = f"{claims}, but all steps cost the same and the optimum is {known_optimum(known)}"
        return Verdict("length", "fail", f"{message} ({known.source})")
    by_known = by_cost == 0 or (known is not None and known.length == length)
    return _confirmation("length", claim, evidence, by_known)
