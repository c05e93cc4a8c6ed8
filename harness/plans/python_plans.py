"""Plans as Python programs hold them."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from harness.model import Plan
from harness.model.plan import format_step
from harness.plans.plan_file import parse_plan, without_step_numbers


def plan_of(task: Any, answer: str | Iterable[Any]) -> Plan:
    """From a plan file's text, steps, operators, or a path of states."""
    if isinstance(answer, Mapping | Set):
        raise TypeError(f"a {type(answer).__name__} is no sequence")
    if isinstance(answer, str):
        return without_step_numbers(task, parse_plan(answer))
    items = list(answer)
    if task.kind != "pddl" and (states := task.as_path(items)):
        first, last = states[0], states[-1]
        is_reversed = not task.is_goal(last) and (task.is_goal(first) or last == task.start)
        # A path may leave out the state that it starts from.
        as_given = first == task.start or is_reversed
        return tuple(task.plan_from_path(states if as_given else [task.start, *states]))
    items = [i if isinstance(i, str) else getattr(i, "name", i) for i in items]
    steps = (item if isinstance(item, str) else format_step(*item) for item in items)
    return without_step_numbers(
        task, parse_plan("\n".join(step if "(" in step else f"({step})" for step in steps))
    )
