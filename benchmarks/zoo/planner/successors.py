"""What an operator does to a state. States carry their derived atoms."""

from .syntax import Cost
from .task import TRUE, Operator, Task, holds


def successors(task: Task, state: int, bug: str) -> list[tuple[Operator, Cost, int]]:
    found = []
    for operator in task.operators:
        required = operator.precondition[0]
        if state & required == required and holds(operator.precondition, state):
            cost, successor = _apply(operator, state, bug)
            if cost is not None:
                found.append((operator, cost, derive(task, successor, bug)))
    return found


def only_wants_more(task: Task) -> bool:
    """Whether the goal and all preconditions are plain conjunctions of true, basic atoms."""
    conditions = [task.goal or TRUE, *(operator.precondition for operator in task.operators)]
    return not task.derived and not any(false or choices for _, false, choices in conditions)


def _apply(operator: Operator, state: int, bug: str) -> tuple[Cost | None, int]:
    added = deleted = 0
    total = operator.cost
    seen = state
    for condition, adds, deletes, cost in operator.effects:
        if not holds(condition, seen):
            continue
        if cost is None:
            return None, state
        if bug == "later-delete-beats-earlier-add":
            added &= ~deletes
        added |= adds
        deleted |= deletes
        total += cost
        if bug == "effect-conditions-read-new-state":
            seen = state & ~deleted | added
    if bug == "delete-beats-add":
        added &= ~deleted
    return total, state & ~deleted | added


def derive(task: Task, state: int, bug: str) -> int:
    if bug != "derived-atoms-never-cleared":
        state &= ~task.derived
    for layer in task.layers:
        before = None
        while before != state:
            before = state
            for body, head in layer:
                if not state & head and holds(body, state):
                    state |= head
            if bug == "rules-fire-in-one-pass":
                break
    return state
