"""Failures on a temporal task that rest only on rounding, or on a point that PDDL leaves open."""

from harness.checks.evidence import Claim, Evidence
from harness.domains import PddlTask
from harness.model import Invalid, Plan, Solved, Verdict
from harness.pddl.semantics.temporal import TemporalSimulator, numeric_points, open_point
from harness.pddl.timed_steps import overlaps_itself


def temporal_excuse(
    task: PddlTask, claim: Claim, evidence: Evidence, failure: Verdict
) -> str | None:
    if failure.check == "validity" and isinstance(claim.outcome, Solved):
        return _open_point(task, claim.outcome.plan, valid=False)
    if failure.check not in ("solvability", "cost", "length") or not failure.witness:
        return None
    rivals = evidence.plans_against(claim, failure.check)
    doubts = [_doubt(task, plan, claim.planner.min_separation) for plan in rivals]
    return doubts[0] if doubts and all(doubts) else None


def _doubt(task: PddlTask, witness: Plan, separation: float) -> str | None:
    """Why a correct planner may not have this valid plan among its own."""
    if overlaps_itself(witness):
        return "It differs only by whether a ground action may overlap itself"
    if separation and isinstance(task.replay(witness, separation), Invalid):
        return "The witness has steps closer than its min_separation"
    return _open_point(task, witness, valid=True)


def _open_point(task: PddlTask, plan: Plan, valid: bool) -> str | None:
    assert isinstance(task.simulator, TemporalSimulator)
    point = open_point(task.simulator, plan) or numeric_points(
        task.domain, task.problem, plan, valid
    )
    return f"It differs only by {point}" if point else None
