"""Simplifications of the ground task that keep its optimal cost."""

from .mutexes import apply_mutexes
from .task import Condition, Operator, Task, mentioned


def prune(task: Task, bug: str) -> Task:
    _drop_unreachable(task, bug)
    if bug == "no-op-test-overlooks-deletes":
        task.operators = [
            operator
            for operator in task.operators
            if any(adds & ~operator.precondition[0] for _, adds, _, _ in operator.effects)
        ]
    if bug == "add-and-delete-taken-as-contradiction":
        task.operators = [op for op in task.operators if not op.effects[0][1] & op.effects[0][2]]
    apply_mutexes(task, bug)
    if task.goal is not None:
        _drop_irrelevant(task, task.goal, bug)
        _drop_duplicates(task, bug)
    return task


def _drop_unreachable(task: Task, bug: str) -> None:
    """Find which atoms may ever be true and which may ever be false."""
    may_be_true, may_be_false = task.initial, ~task.initial
    changed = task.derived
    for operator in task.operators:
        for _, adds, _, _ in operator.effects:
            changed |= adds

    def possible(condition: Condition) -> bool:
        true, false, disjunctions = condition
        if bug == "negated-unreachable-atom-taken-as-impossible":
            true |= false & ~changed
        if true & ~may_be_true or false & ~may_be_false:
            return False
        return all(any(map(possible, options)) for options in disjunctions)

    before = None
    while before != (may_be_true, may_be_false):
        before = (may_be_true, may_be_false)
        for layer in task.layers:
            for body, head in layer:
                if possible(body):
                    may_be_true |= head
        for operator in task.operators:
            if not possible(operator.precondition):
                continue
            for position, (condition, adds, deletes, _) in enumerate(operator.effects):
                if possible(condition):
                    may_be_true |= adds
                    if position == 0 or bug != "reachability-skips-conditional-deletes":
                        may_be_false |= deletes
        if bug == "reachability-waits-for-new-true-atoms" and before[0] == may_be_true:
            may_be_false = before[1]
    task.operators = [operator for operator in task.operators if possible(operator.precondition)]
    for operator in task.operators:
        operator.effects = [effect for effect in operator.effects if possible(effect[0])]
    task.layers = [[axiom for axiom in layer if possible(axiom[0])] for layer in task.layers]
    if task.goal is not None and not possible(task.goal):
        task.goal = None


def _drop_irrelevant(task: Task, goal: Condition, bug: str) -> None:
    """Keep the atoms on which the goal depends, and the operators that change them."""
    relevant, before = mentioned(goal), None

    def matters(operator: Operator) -> bool:
        if bug == "relevance-ignores-deletes":
            return any(adds & relevant for _, adds, _, _ in operator.effects)
        return any((adds | deletes) & relevant for _, adds, deletes, _ in operator.effects)

    while before != relevant:
        before = relevant
        for layer in task.layers:
            for body, head in layer:
                if head & relevant:
                    negated = body[1] if bug == "relevance-ignores-negated-rule-bodies" else 0
                    relevant |= mentioned(body) & ~negated
        for operator in filter(matters, task.operators):
            relevant |= mentioned(operator.precondition)
            for condition, adds, deletes, cost in operator.effects:
                if bug == "relevance-ignores-conditions-of-deletes":
                    deletes = 0
                if (adds | deletes) & relevant or cost != 0:
                    relevant |= mentioned(condition)
    task.operators = list(filter(matters, task.operators))
    for operator in task.operators:
        operator.effects = [
            (condition, adds & relevant, deletes & relevant, cost)
            for condition, adds, deletes, cost in operator.effects
            if (adds | deletes) & relevant or cost != 0
        ]
    task.layers = [[axiom for axiom in layer if axiom[1] & relevant] for layer in task.layers]
    task.initial &= relevant


def _drop_duplicates(task: Task, bug: str) -> None:
    """Of the operators that do the same thing, keep the cheapest."""
    kept: dict[tuple, Operator] = {}
    for operator in task.operators:
        precondition: object = operator.precondition
        if bug == "duplicates-compare-positive-preconditions":
            precondition = operator.precondition[0]
        key = (precondition, *operator.effects)
        if key not in kept or (operator.cost < kept[key].cost and bug != "duplicates-ignore-cost"):
            kept[key] = operator
    task.operators = list(kept.values())
