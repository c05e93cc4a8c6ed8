"""No valid plan may beat one that is promised to be cheapest (`optimal`) or shortest (`shortest`).

With a `bound`, none may beat it by more than that factor. Where all steps cost the same, the two
promises are one.
"""

from harness.checks.confirmation import confirmation
from harness.checks.evidence import Claim, Evidence, against_known, best_possible, optimum
from harness.model import Known, Solved, Valid, Verdict
from harness.model.planner import Objective

_UNBEATEN = "no known plan is better; on a temporal task, nothing proves that there is none"


def _promised(claim: Claim, objective: Objective) -> Valid | None:
    """The replay of a valid plan that is held to this objective."""
    if claim.planner.guarantee.objective != objective or not isinstance(claim.replay, Valid):
        return None
    assert isinstance(claim.outcome, Solved)
    return None if claim.outcome.provisional else claim.replay


def _claims_the_best(other: Claim, objective: Objective, evidence: Evidence) -> bool:
    """Whether it promises the very best plan, and no valid plan beats the one that it gave."""
    promised = other.planner.guarantee.objective
    if promised is None or other.planner.guarantee.bound != 1:
        return False
    replay = _promised(other, promised)
    if replay is None or not (promised == objective or evidence.task.uniform_cost):
        return False
    assert evidence.cheapest and evidence.shortest
    if objective == "cost":
        return replay.cost == evidence.cheapest.cost
    return replay.length == evidence.shortest.length


def _promise(claim: Claim, best: str) -> str:
    bound = claim.planner.guarantee.bound
    return best if bound == 1 else f"a plan within {float(bound):g} times {best}"


def check_cost(claim: Claim, evidence: Evidence) -> Verdict | None:
    if (replay := _promised(claim, "cost")) is None:
        return None
    guarantee, best = claim.planner.guarantee, evidence.cheapest
    assert best
    slack = replay.timing.cost_slack if replay.timing else 0
    least = best_possible(replay.rank - slack, guarantee.bound)
    pays, costs = ("gains", "gains") if replay.maximize else ("pays", "costs")
    claims = f"it promises {_promise(claim, 'an optimal plan')} and {pays} {replay.cost}"
    if best.rank < least:
        units = claim.outcome.units
        if units.of(best.rank) >= units.of(least):
            return Verdict("cost", "inconclusive", "its rounded √2 hides a cheaper plan")
        message = f"{claims}, but {best.witness.source} has a valid plan that {costs} {best.cost}"
        return Verdict("cost", "fail", message, best.witness)
    for known in evidence.known.values():
        if against_known(least, known, replay.maximize) == 1:
            message = f"{claims}, but the optimum is {optimum(known)} ({known.source})"
            return Verdict("cost", "fail", message)
    if evidence.task.temporal:
        return Verdict("cost", "pass", _UNBEATEN)
    return confirmation(
        "cost",
        f"its valid plan is {guarantee}",
        claim,
        evidence,
        settles=lambda known: optimum(known) is not None,
        agrees=lambda other: _claims_the_best(other, "cost", evidence),
    )


def check_length(claim: Claim, evidence: Evidence) -> Verdict | None:
    if (replay := _promised(claim, "length")) is None:
        return None
    guarantee, best, uniform = (
        claim.planner.guarantee,
        evidence.shortest,
        evidence.task.uniform_cost,
    )
    assert best
    fewest = replay.length / guarantee.bound
    claims = f"it promises {_promise(claim, 'a shortest plan')} and takes {replay.length} steps"
    if best.length < fewest:
        message = f"{claims}, but {best.witness.source} has a valid plan of {best.length}"
        return Verdict("length", "fail", message, best.witness)
    for known in evidence.known.values():
        if known.length is not None and known.length < fewest:
            return Verdict("length", "fail", f"{claims}, but {known.length} do ({known.source})")
        if uniform and against_known(replay.cost / guarantee.bound, known, False) == 1:
            message = f"{claims}, but all steps cost the same and the optimum is {optimum(known)}"
            return Verdict("length", "fail", f"{message} ({known.source})")
    if evidence.task.temporal:
        return Verdict("length", "pass", _UNBEATEN)

    def settles(known: Known) -> bool:
        return known.length is not None or (uniform and optimum(known) is not None)

    return confirmation(
        "length",
        f"its valid plan is {guarantee}",
        claim,
        evidence,
        settles=settles,
        agrees=lambda other: _claims_the_best(other, "length", evidence),
    )
