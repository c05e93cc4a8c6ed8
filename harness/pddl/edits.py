"""Edits of a whole task that both the generators and the metamorphic relations make."""

from collections.abc import Container
from dataclasses import replace
from fractions import Fraction
from typing import Any

from harness.pddl.syntax import (
    Arithmetic,
    Comparison,
    Domain,
    Effect,
    ForallEffect,
    Increase,
    Problem,
    Update,
    When,
)


def with_constants(
    domain: Domain, problem: Problem, names: Container[str]
) -> tuple[Domain, Problem]:
    """These objects become constants, so that actions may name them."""
    constants = (*domain.constants, *(thing for thing in problem.objects if thing.name in names))
    objects = tuple(thing for thing in problem.objects if thing.name not in names)
    return replace(domain, constants=constants), replace(problem, objects=objects)


def scale_costs(domain: Domain, problem: Problem, factor: int) -> tuple[Domain, Problem]:
    """Every cost times the factor, provided that none is an arithmetic expression."""

    def scaled(effect: Effect) -> Effect:
        if isinstance(effect, Increase) and isinstance(effect.amount, Fraction):
            return Increase(effect.amount * factor)
        if isinstance(effect, (When, ForallEffect)):
            return replace(effect, effects=tuple(map(scaled, effect.effects)))
        return effect

    actions = tuple(replace(a, effects=tuple(map(scaled, a.effects))) for a in domain.actions)
    values = tuple((term, value * factor) for term, value in problem.values)
    return replace(domain, actions=actions), replace(problem, values=values)


def mirrored(comparison: Comparison) -> Comparison:
    """The same comparison with its sides exchanged."""
    operator: Any = comparison.operator.translate(str.maketrans("<>", "><"))
    return Comparison(operator, comparison.right, comparison.left)


def as_assignment(scaling: Update) -> Update:
    """The `assign` that does what a `scale-up` or a `scale-down` does."""
    operator: Any = "*" if scaling.operator == "scale-up" else "/"
    return Update("assign", scaling.fluent, Arithmetic(operator, (scaling.fluent, scaling.amount)))
