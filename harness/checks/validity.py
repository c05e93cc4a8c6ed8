"""A plan must reach the goal by the task's own rules. Applies to every plan."""

from typing import Any

from harness.checks.evidence import Claim, Evidence
from harness.domains import PathTask
from harness.model import Invalid, Plan, Solved, Task, Verdict, Witness
from harness.model.plan import Step, format_step


def _backwards(step: str) -> str:
    """The move with its last two arguments, the places that it leaves and enters, swapped."""
    words = Step(step).words
    return format_step(*words[:-2], *reversed(words[-2:]))


def _is_reversed(task: Task, plan: Plan, fault: Invalid) -> bool:
    """Whether the plan, read backwards, is a path to the goal. It may leave out either end."""
    if not isinstance(task, PathTask) or fault.step != 1:
        return False

    def within_a_move(state: Any) -> list[Any]:
        return [state, *(successor for successor, _ in task.successors(state))]

    # Its moves may be turned round too, or only their order.
    for backwards in (tuple(map(_backwards, reversed(plan))), plan[::-1]):
        for origin in within_a_move(task.start) if backwards != plan else ():
            path = task.restarted(origin).path_of(backwards)
            if len(path) > len(plan) and any(map(task.is_goal, within_a_move(path[-1]))):
                return True
    return False


def check_validity(claim: Claim, evidence: Evidence) -> Verdict | None:
    if not isinstance(claim.outcome, Solved):
        return None
    if not isinstance(claim.replay, Invalid):
        return Verdict("validity", "pass")
    witness = Witness(claim.planner.name, claim.outcome.plan)
    if _is_reversed(evidence.task, witness.plan, claim.replay):
        message = "its path is reversed: it leads from the goal to the start"
        return Verdict("validity", "fail", message, witness, title="a reversed path")
    return Verdict("validity", "fail", f"its plan is invalid: {claim.replay.reason}", witness)
