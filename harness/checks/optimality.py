"""No valid plan may beat one that is promised to be cheapest (`optimal`) or shortest (`shortest`).

With a `bound`, none may beat it by more than that factor. Where all steps cost the same, the two
promises are one.
"""

from collections.abc import Callable
from functools import partial

from harness.checks.confirmation import confirmation
from harness.checks.evidence import Claim, Evidence, against_known, optimum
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
        return replay.cost == evidence.cheapest.replay.cost
    return replay.length == evidence.shortest.replay.length


def _promise(claim: Claim, best: str) -> str:
    bound = claim.planner.guarantee.bound
    return best if bound == 1 else f"a plan within {float(bound):g} times {best}"


def _unrefuted(
    objective: Objective, claim: Claim, evidence: Evidence, settles: Callable[[Known], bool]
) -> Verdict:
    if evidence.task.temporal:
        return Verdict(objective, "pass", _UNBEATEN)
    what = f"its valid plan is {claim.planner.guarantee}"
    agrees = partial(_claims_the_best, objective=objective, evidence=evidence)
    return confirmation(objective, what, claim, evidence, settles, agrees)


def check_cost(claim: Claim, evidence: Evidence) -> Verdict | None:
    if (replay := _promised(claim, "cost")) is None:
        return None
    assert evidence.cheapest
    best, witness, least = evidence.cheapest.replay, evidence.cheapest.witness, claim.least_rank
    pays, costs = ("gains", "gains") if replay.maximize else ("pays", "costs")
    claims = f"it promises {_promise(claim, 'an optimal plan')} and {pays} {replay.cost}"
    if claim.loses_to(best, "cost"):
        units = claim.outcome.units
        if units.of(best.rank) >= units.of(least):
            return Verdict("cost", "inconclusive", "its rounded √2 hides a cheaper plan")
        message = f"{claims}, but {witness.source} has a valid plan that {costs} {best.cost}"
        return Verdict("cost", "fail", message, witness)
    for known in evidence.known.values():
        if against_known(least, known, replay.maximize) == 1:
            message = f"{claims}, but the optimum is {optimum(known)} ({known.source})"
            return Verdict("cost", "fail", message)
    return _unrefuted("cost", claim, evidence, lambda known: optimum(known) is not None)


def check_length(claim: Claim, evidence: Evidence) -> Verdict | None:
    if (replay := _promised(claim, "length")) is None:
        return None
    assert evidence.shortest
    best, witness = evidence.shortest.replay, evidence.shortest.witness
    guarantee, uniform = claim.planner.guarantee, evidence.task.uniform_cost
    fewest = replay.length / guarantee.bound
    claims = f"it promises {_promise(claim, 'a shortest plan')} and takes {replay.length} steps"
    if claim.loses_to(best, "length"):
        message = f"{claims}, but {witness.source} has a valid plan of {best.length}"
        return Verdict("length", "fail", message, witness)
    for known in evidence.known.values():
        if known.length is not None and known.length < fewest:
            return Verdict("length", "fail", f"{claims}, but {known.length} do ({known.source})")
        if uniform and against_known(replay.cost / guarantee.bound, known, False) == 1:
            message = f"{claims}, but all steps cost the same and the optimum is {optimum(known)}"
            return Verdict("length", "fail", f"{message} ({known.source})")

    def settles(known: Known) -> bool:
        return known.length is not None or (uniform and optimum(known) is not None)

    return _unrefuted("length", claim, evidence, settles)
