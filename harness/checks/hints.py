"""Advice on the config, for a planner that fails on a task that it was only assumed to take."""

from contextlib import suppress
from dataclasses import replace

from harness.model import KINDS, PlannerInfo, Task, UnsupportedError, Verdict

_COST_IN_32_BITS = 10**9
"""Two such costs still add up within a signed 32-bit integer."""


def with_hints(failure: Verdict, planner: PlannerInfo, task: Task) -> Verdict:
    if planner.builtin:
        return failure
    hints = []
    if failure.check == "crash" and planner.keeps_state and planner.accepts == KINDS:
        hints.append(
            f'This task is of the kind "{task.kind}". If the planner takes only some kinds, '
            'list them in its config, such as `accepts = ["grid"]`'
        )
    with suppress(UnsupportedError):
        view = task.pddl()
        if planner.max_cost is None and view.max_action_cost >= _COST_IN_32_BITS:
            hints.append(
                "Path costs here can pass 32 bits. If the planner is not meant to hold them, "
                f"put `max_cost = {_COST_IN_32_BITS}` in its config"
            )
        if planner.features_assumed and (used := ", ".join(sorted(view.features))):
            hints.append(
                f"The task uses {used}. If the planner does not read that, list what it reads "
                'in its config, such as `features = ["typing"]`'
            )
    if not (advice := "".join(f". {hint}" for hint in hints)):
        return failure
    return replace(failure, message=failure.message.rstrip(". ") + advice, advice=advice)
