"""All that is established about one instance: replayed plans, and a known result that stands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Any

from harness.model import (
    Cost,
    HarnessError,
    Instance,
    Known,
    Outcome,
    Plan,
    PlannerInfo,
    Record,
    Replay,
    Solved,
    Task,
    Unsupported,
    Valid,
    Verdict,
    Witness,
)
from harness.model.cost import matches_printed
from harness.model.plan import ReplayLimitError
from harness.model.reference import Reference

OWN_SEARCH = "planparity's own search"


@dataclass(frozen=True, slots=True)
class Claim:
    """One planner's answer, with the replay of its plan if it gave one."""

    planner: PlannerInfo
    outcome: Outcome
    replay: Replay | None
    alone: bool = False
    """The run had nothing beside it."""
    unjudged: bool = False
    """It gave a plan that is past the limits of replaying, and `outcome` says which."""

    @property
    def least_rank(self) -> Cost:
        """The rank that no plan may beat, if its valid plan keeps a promise about cost."""
        assert isinstance(self.replay, Valid)
        rank = self.replay.rank - self.replay.cost_slack
        return best_possible(rank, self.planner.guarantee.bound)

    def loses_to(self, rival: Replay, check: str) -> bool:
        """Whether a plan with that replay refutes it, by `cost`, `length` or `solvability`."""
        if not (isinstance(rival, Valid) and isinstance(self.replay, Valid)):
            return isinstance(rival, Valid)
        if check == "cost":
            return rival.rank < self.least_rank
        return rival.length * self.planner.guarantee.bound < self.replay.length


@dataclass(frozen=True, slots=True)
class ValidPlan:
    witness: Witness
    replay: Valid


@dataclass(frozen=True, slots=True)
class Evidence:
    task: Task
    claims: tuple[Claim, ...]
    plans: tuple[ValidPlan, ...]
    cheapest: ValidPlan | None
    """The best plan, which under a metric to maximise has the largest cost."""
    shortest: ValidPlan | None
    known: dict[str, Known]
    """The results that stand, by how messages name them: the instance's own, then our search's."""
    easy_plan: Plan | None
    faults: tuple[Verdict, ...]
    by_program: dict[str | None, list[Claim]]
    """The claims of the built-in planners under None, and the others by their program."""

    def plans_against(self, claim: Claim, check: str) -> list[Plan]:
        return [each.witness.plan for each in self.plans if claim.loses_to(each.replay, check)]


def optimum(known: Known) -> str | None:
    """The known cost as it is shown."""
    return known.printed_cost if known.cost is None else str(known.cost)


def best_possible(rank: Any, bound: Fraction) -> Any:
    """The rank that no plan may beat, if one of this rank is within `bound` of the best."""
    if bound == 1:
        return rank
    return rank / bound if rank > 0 else rank * bound


def against_known(rank: Cost, known: Known, maximize: bool) -> int | None:
    """-1, 0 or 1 as the rank is better than, at or worse than the optimum; None without one."""
    cost, sign = (-rank, -1) if maximize else (rank, 1)
    if known.cost is not None:
        return sign * ((cost > known.cost) - (cost < known.cost))
    if known.printed_cost is not None:
        if matches_printed(cost, known.printed_cost):
            return 0
        return sign if float(cost) > float(known.printed_cost) else -sign
    return None


def _refutation(
    known: Known, cheapest: ValidPlan, shortest: ValidPlan
) -> tuple[str, Witness] | None:
    if not known.solvable:
        says, proof = "that there is no plan", cheapest
    elif against_known(cheapest.replay.rank, known, cheapest.replay.maximize) == -1:
        says, proof = f"that the optimum is {optimum(known)}", cheapest
    elif known.length is not None and shortest.replay.length < known.length:
        says, proof = f"that the shortest plan has {known.length} steps", shortest
    else:
        return None
    plan = f"a valid plan of {proof.replay.length} steps that costs {proof.replay.cost}"
    return f"it says {says}, but {proof.witness.source} has {plan}", proof.witness


def _fault(known: Known, cause: str, witness: Witness) -> Verdict:
    message = f"the catalog's known result ({known.source}) is at fault, and no planner: {cause}"
    return Verdict("known-result", "fail", message, witness)


def gather(
    instance: Instance, runs: Sequence[tuple[PlannerInfo, Record]], reference: Reference
) -> Evidence:
    replay = cache(instance.task.replay)  # Planners often agree on the very plan.
    claims = tuple(claim_of(planner, record, replay) for planner, record in runs)
    plans = [
        ValidPlan(Witness(claim.planner.name, claim.outcome.plan), claim.replay)
        for claim in claims
        if isinstance(claim.outcome, Solved) and isinstance(claim.replay, Valid)
    ]
    sources = {"the known result": instance.known, OWN_SEARCH: reference.known}
    known = {source: each for source, each in sources.items() if each}
    faults: dict[str, tuple[str, Witness]] = {}
    for source, each in known.items():
        for plan in each.plans:
            try:
                witness, result = Witness(source, plan), replay(plan)
            except ReplayLimitError:
                continue
            if isinstance(result, Valid):
                plans.append(ValidPlan(witness, result))
            else:
                faults[source] = f"its witness is invalid: {result.reason}", witness
    cheapest = min(plans, key=lambda plan: plan.replay.rank, default=None)
    shortest = min(plans, key=lambda plan: plan.replay.length, default=None)
    for source, each in known.items():
        if cheapest and shortest and (refuted := _refutation(each, cheapest, shortest)):
            faults[source] = refuted
    if OWN_SEARCH in faults:
        cause = faults[OWN_SEARCH][0]
        raise HarnessError(f"{OWN_SEARCH} is wrong on {instance.name}, a bug to report: {cause}")
    standing = {source: each for source, each in known.items() if source not in faults}
    by_program: dict[str | None, list[Claim]] = {}
    for claim in claims:
        program = None if claim.planner.builtin else claim.planner.program
        by_program.setdefault(program, []).append(claim)
    return Evidence(
        instance.task,
        claims,
        tuple(plans),
        cheapest,
        shortest,
        standing,
        reference.easy_plan,
        tuple(_fault(known[source], *fault) for source, fault in faults.items()),
        by_program,
    )


def claim_of(planner: PlannerInfo, record: Record, replay: Callable[[Plan], Replay]) -> Claim:
    """Of several plans, an invalid one is the claim."""
    outcome = record.outcome
    if not isinstance(outcome, Solved):
        return Claim(planner, outcome, None, record.alone)
    plans = (outcome.plan, *outcome.other_plans)
    try:
        plan = next((plan for plan in plans if not isinstance(replay(plan), Valid)), outcome.plan)
    except ReplayLimitError as error:
        return Claim(planner, Unsupported(str(error)), None, unjudged=True)
    return Claim(planner, replace(outcome, plan=plan), replay(plan), record.alone)
