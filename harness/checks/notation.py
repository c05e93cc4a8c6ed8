"""Allowances for planners that read only part of PDDL, or hold only small costs."""

from contextlib import suppress
from dataclasses import replace

from harness.model import (
    Crashed,
    GaveUp,
    Instance,
    PlannerInfo,
    Record,
    Task,
    Unsupported,
    UnsupportedError,
    Verdict,
)
from harness.model.instance import RARE_NOTATION
from harness.traits import traits_of

_COST_IN_32_BITS = 10**9
"""Two such costs still add up within a signed 32-bit integer."""


def may_refuse(planner: PlannerInfo, task: Task) -> bool:
    """Whether a generated task is in rare notation. `:adl` is, unless the config declares it."""
    undeclared = ["adl-requirement"] if planner.features_assumed else []
    return bool(traits_of(task, ["either-type", "undefined-cost", *undeclared]))


def with_refusal(instance: Instance, record: Record) -> Record:
    """On rare notation, a planner that stops without an answer has declined the task."""
    match record.outcome:
        case Crashed(reason, signal=None) | GaveUp(reason) if instance.family == RARE_NOTATION:
            refusal = Unsupported(f"it stopped on notation that many planners refuse ({reason})")
            return replace(record, outcome=refusal)
    return record


def with_hints(failure: Verdict, planner: PlannerInfo, task: Task) -> Verdict:
    """Say how to leave out the task, if the planner was only assumed to take it."""
    if planner.builtin:
        return failure
    hints = []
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
    if not hints:
        return failure
    return replace(failure, message=". ".join((failure.message.rstrip(". "), *hints)))
