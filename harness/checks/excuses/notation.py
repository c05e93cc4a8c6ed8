"""A planner may refuse a task in rare notation, which is legal but which many do not read."""

from dataclasses import replace

from harness.model import Crashed, GaveUp, Instance, PlannerInfo, Record, Task, Unsupported
from harness.model.instance import RARE_NOTATION
from harness.traits import traits_of


def may_refuse(planner: PlannerInfo, task: Task) -> bool:
    """Whether a generated task is in rare notation. `:adl` is, unless the config declares it."""
    undeclared = ["adl-requirement"] if planner.features_assumed else []
    rare = ["either-type", "undefined-cost", "undefined-value", "division-by-zero", "many-operands"]
    return bool(traits_of(task, [*rare, *undeclared]))


def with_refusal(instance: Instance, record: Record) -> Record:
    """The record, with a stop on a task in rare notation turned into a refusal."""
    match record.outcome:
        case Crashed(reason, signal=None) | GaveUp(reason) if instance.family == RARE_NOTATION:
            refusal = Unsupported(f"it stopped on notation that many planners refuse ({reason})")
            return replace(record, outcome=refusal)
    return record
