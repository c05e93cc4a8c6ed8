"""A plan must reach the goal by the task's own rules. Applies to every plan."""

from harness.checks.evidence import Claim, Evidence
from harness.domains import PathTask
from harness.model import Invalid, Plan, Solved, Task, Verdict, Witness
from harness.model.plan import Step, format_step

REVERSED = "its path is reversed: it leads from the goal to the start"


def _backwards(step: str) -> str:
    """A move names the place that it leaves and the one that it enters last."""
    words = Step(step).words
    return format_step(*words[:-2], *reversed(words[-2:]))


def _is_reversed(task: Task, plan: Plan, fault: Invalid) -> bool:
    """Whether the plan, read backwards, is a path to the goal. It may leave out either end.

    A path that does not begin at the start was given first steps from there, which may be illegal.
    """
    if not isinstance(task, PathTask):
        return False
    backwards = tuple(map(_backwards, reversed(plan)))
    for origin in (task.start, *(state for state, _ in task.successors(task.start))):
        path = task.restarted(origin).path_of(backwards)
        for steps, first in enumerate(path[1:] if not task.is_goal(origin) else (), 1):
            given = len(plan) - steps
            beyond = task.successors(first) if fault.step and fault.step <= max(given, 1) else ()
            near_goal = task.is_goal(first) or any(task.is_goal(state) for state, _ in beyond)
            if near_goal and plan[:given] in ((), task.plan_from_path((task.start, first))):
                return True
    return False


def check_validity(claim: Claim, evidence: Evidence) -> Verdict | None:
    if not isinstance(claim.outcome, Solved):
        return None
    if not isinstance(claim.replay, Invalid):
        return Verdict("validity", "pass")
    plan, message = claim.outcome.plan, f"its plan is invalid: {claim.replay.reason}"
    if _is_reversed(evidence.task, plan, claim.replay):
        message = REVERSED
    return Verdict("validity", "fail", message, Witness(claim.planner.name, plan))
