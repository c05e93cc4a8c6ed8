"""All that is established about one instance: replayed plans, and a known result that stands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from harness.model import (
    Cost,
    Instance,
    Known,
    Outcome,
    PlannerInfo,
    Replay,
    Solved,
    Task,
    Valid,
    Verdict,
    Witness,
)
from harness.model.cost import matches_printed


@dataclass(frozen=True, slots=True)
class Claim:
    """One planner's answer, with the replay of its plan if it gave one."""

    planner: PlannerInfo
    outcome: Outcome
    replay: Replay | None


@dataclass(frozen=True, slots=True)
class ValidPlan:
    witness: Witness
    cost: Cost

    @property
    def length(self) -> int:
        return len(self.witness.plan)


@dataclass(frozen=True, slots=True)
class Evidence:
    task: Task
    claims: tuple[Claim, ...]
    cheapest: ValidPlan | None
    shortest: ValidPlan | None
    known: Known | None
    """None if there is none, or if it is refuted."""
    faults: tuple[Verdict, ...]

    def others(self, claim: Claim) -> list[Claim]:
        return [other for other in self.claims if other is not claim]


def against_known(cost: Cost, known: Known | None) -> int | None:
    """-1, 0 or 1 as the cost is below, at or above the known optimum; None without one."""
    if known and known.cost is not None:
        return (cost > known.cost) - (cost < known.cost)
    if known and known.printed_cost is not None:
        if matches_printed(cost, known.printed_cost):
            return 0
        return 1 if float(cost) > float(known.printed_cost) else -1
    return None


def known_optimum(known: Known) -> str:
    return str(known.printed_cost if known.cost is None else known.cost)


def _refutation(known: Known, cheapest: ValidPlan, shortest: ValidPlan) -> Verdict | None:
    if not known.solvable:
        says, proof = "that there is no plan", cheapest
    elif against_known(cheapest.cost, known) == -1:
        says, proof = f"that the optimum is {known_optimum(known)}", cheapest
    elif known.length is not None and shortest.length < known.length:
        says, proof = f"that the shortest plan has {known.length} steps", shortest
    else:
        return None
    return _fault(
        known,
        f"it says {says}, but {proof.witness.source} has a valid plan of {proof.length} steps "
        f"that costs {proof.cost}",
        proof.witness,
    )


def _fault(known: Known, cause: str, witness: Witness) -> Verdict:
    message = f"the catalog's known result ({known.source}) is at fault, and no planner: {cause}"
    return Verdict("known-result", "fail", message, witness)


def gather(instance: Instance, answers: Sequence[tuple[PlannerInfo, Outcome]]) -> Evidence:
    replay = cache(instance.task.replay)  # Planners often agree on the very plan.
    claims = tuple(
        Claim(planner, outcome, replay(outcome.plan) if isinstance(outcome, Solved) else None)
        for planner, outcome in answers
    )
    plans = [
        ValidPlan(Witness(claim.planner.name, claim.outcome.plan), claim.replay.cost)
        for claim in claims
        if isinstance(claim.outcome, Solved) and isinstance(claim.replay, Valid)
    ]
    known, faults = instance.known, []
    if known:
        for plan in known.plans:
            witness, result = Witness("the known result", plan), replay(plan)
            if isinstance(result, Valid):
                plans.append(ValidPlan(witness, result.cost))
            else:
                faults.append(_fault(known, f"its witness is invalid: {result.reason}", witness))
    cheapest = min(plans, key=lambda plan: plan.cost, default=None)
    shortest = min(plans, key=lambda plan: plan.length, default=None)
    if known and cheapest and shortest and (refuted := _refutation(known, cheapest, shortest)):
        faults.append(refuted)
    return Evidence(
        instance.task, claims, cheapest, shortest, None if faults else known, tuple(faults)
    )
