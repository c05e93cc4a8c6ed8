"""Differences that get a note in place of a failure."""

from harness.checks.evidence import Claim, Evidence
from harness.checks.excuses.numeric import numeric_excuse
from harness.checks.excuses.temporal import temporal_excuse
from harness.domains import PathTask, PddlTask
from harness.model import (
    Crashed,
    Instance,
    Invalid,
    Solved,
    Task,
    Unsolvable,
    UnsupportedError,
    Valid,
    Verdict,
)
from harness.model.plan import Step
from harness.pddl.semantics.lenient import fails_in_any_reading

_NAMES_NOTHING = ("unknown-action", "unknown-object", "wrong-number-of-arguments")


def excuse(instance: Instance, claim: Claim, evidence: Evidence, failure: Verdict) -> str | None:
    """Why the failure is only a note, if it is."""
    task, convention = instance.task, instance.convention
    if isinstance(task, PddlTask) and task.numeric:
        corner = temporal_excuse if task.temporal else numeric_excuse
        if excused := corner(task, claim, evidence, failure):
            return excused
        if failure.witness:  # No plan meets the convention's corner, so that excuses nothing.
            convention = None
    if _is_wrong_in_any_reading(claim, task):
        return None
    if convention:
        return f"It differs on a convention, not on the specification ({convention})"
    if past_cost_range(claim, evidence):
        return f"Path costs here pass its max_cost of {claim.planner.max_cost}"
    if _is_dearer_by_rounding(claim, evidence):
        return "The two costs differ only by the rounding of floats"
    return None


def _is_dearer_by_rounding(claim: Claim, evidence: Evidence) -> bool:
    task, replay, best = evidence.task, claim.replay, evidence.cheapest
    if not (isinstance(task, PathTask) and isinstance(replay, Valid) and best):
        return False
    error = task.rounding_error(replay) + task.rounding_error(best.replay)
    return 0 < replay.cost - best.replay.cost <= error


def _is_wrong_in_any_reading(claim: Claim, task: Task) -> bool:
    outcome, replay = claim.outcome, claim.replay
    if isinstance(outcome, Crashed):
        return outcome.signal is not None
    if not (isinstance(outcome, Solved) and isinstance(replay, Invalid)):
        return False
    if replay.code in _NAMES_NOTHING:
        return True
    if not isinstance(task, PddlTask):
        return replay.code == "goal-not-reached"
    in_turn = tuple(sorted(outcome.plan, key=lambda step: Step(step).time or 0))
    return fails_in_any_reading(task.domain, task.problem, in_turn)


def past_cost_range(claim: Claim, evidence: Evidence) -> bool:
    """Whether a correct search would have met path costs that the planner cannot hold."""
    if claim.planner.max_cost is None or evidence.cheapest is None:
        return False
    try:
        view = evidence.task.pddl()
    except UnsupportedError:
        return False
    # A planner that is handed the task itself does not see the whole numbers of its view.
    units = claim.outcome.units if isinstance(claim.outcome, Solved | Unsolvable) else view.units
    dearest_step = view.max_action_cost * units.one // view.units.one
    return units.of(evidence.cheapest.replay.cost) + dearest_step >= claim.planner.max_cost
