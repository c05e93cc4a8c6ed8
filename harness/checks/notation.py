"""Allowances for planners that read only part of PDDL."""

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


def with_features_hint(failure: Verdict, planner: PlannerInfo, task: Task) -> Verdict:
    """Say how to leave out the task, if the planner was only assumed to read it."""
    if planner.features_assumed:
        with suppress(UnsupportedError):
            if used := ", ".join(sorted(task.pddl().features)):
                hint = (
                    f"The task uses {used}. If the planner does not read that, list what it reads "
                    'in its config, such as `features = ["typing"]`'
                )
                return replace(failure, message=f"{failure.message.rstrip('. ')}. {hint}")
    return failure
