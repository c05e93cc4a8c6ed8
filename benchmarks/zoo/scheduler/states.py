"""What formulas mean in a state, and which atoms and fluents they read and write."""

import operator
from fractions import Fraction
from functools import cache, reduce
from typing import NamedTuple

from scheduler.task import Formula, conjuncts

COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    ">=": operator.ge,
    ">": operator.gt,
}
_ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_UPDATES = {"increase": operator.add, "decrease": operator.sub, "assign": lambda _, new: new}
_CONNECTIVES = {"and", "or", "not", *COMPARISONS, *_ARITHMETIC}


class State(NamedTuple):
    facts: frozenset[Formula]
    values: frozenset[tuple[Formula, Fraction]]

    def value(self, expression: Formula | str, duration: Fraction | None = None) -> Fraction:
        """Raises KeyError for a fluent without a value."""
        if isinstance(expression, str):
            return duration if expression == "?duration" else Fraction(expression)
        if expression[0] not in _ARITHMETIC:
            return dict(self.values)[expression]
        operands = [self.value(operand, duration) for operand in expression[1:]]
        lead = [0] if len(operands) == 1 else []
        return reduce(_ARITHMETIC[expression[0]], lead + operands)

    def holds(self, condition: Formula) -> bool:
        head, *parts = condition
        if head in ("and", "or"):
            return (all if head == "and" else any)(map(self.holds, parts))
        if head in COMPARISONS:
            return COMPARISONS[head](*map(self.value, parts))
        return not self.holds(parts[0]) if head == "not" else condition in self.facts

    def fired(self, effects: list[Formula]) -> list[Formula]:
        found = []
        for effect in effects:
            if effect[0] != "when":
                found.append(effect)
            elif self.holds(effect[1]):
                found += self.fired(conjuncts(effect[2]))
        return found

    def after(self, effects: list[Formula], duration: Fraction | None = None) -> "State":
        adds, deletes, values = set(), set(), dict(self.values)
        for effect in self.fired(effects):
            if effect[0] in _UPDATES:
                old = None if effect[0] == "assign" else values[effect[1]]
                values[effect[1]] = _UPDATES[effect[0]](old, self.value(effect[2], duration))
            else:
                (deletes if effect[0] == "not" else adds).add(target(effect))
        return State(self.facts - deletes | adds, frozenset(values.items()))


def target(effect: Formula) -> Formula:
    return effect[1] if effect[0] in ("not", *_UPDATES) else effect


@cache
def mentioned(formula: Formula | str) -> frozenset[Formula]:
    """The atoms and fluents of a condition or an expression."""
    if isinstance(formula, str):
        return frozenset()
    if formula[0] not in _CONNECTIVES:
        return frozenset({formula})
    return frozenset().union(*map(mentioned, formula[1:]))


def read_by(effects: list[Formula], bug: str) -> set[Formula]:
    found = set()
    for effect in effects:
        if effect[0] == "when":
            found |= mentioned(effect[1]) | read_by(conjuncts(effect[2]), bug)
        elif effect[0] in _UPDATES and bug != "amounts-not-read":
            found |= mentioned(effect[2])
    return found
