"""The syntax tree of classical PDDL, kept as it was written: nothing is normalised away.

Names are lower case. A term is a variable (`?x`) or the name of an object. An inner quantifier may
shadow an outer variable.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal


@dataclass(frozen=True, slots=True)
class Typed:
    """A variable, an object or a type with its type or parent. Several types mean `either`."""

    name: str
    types: tuple[str, ...] = ("object",)


@dataclass(frozen=True, slots=True)
class Atom:
    """A predicate with its terms. Equality is the predicate `=`."""

    predicate: str
    terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Not:
    part: Condition


@dataclass(frozen=True, slots=True)
class And:
    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Or:
    parts: tuple[Condition, ...] = ()


@dataclass(frozen=True, slots=True)
class Imply:
    premise: Condition
    conclusion: Condition


@dataclass(frozen=True, slots=True)
class Exists:
    variables: tuple[Typed, ...]
    body: Condition


@dataclass(frozen=True, slots=True)
class Forall:
    variables: tuple[Typed, ...]
    body: Condition


Condition = Atom | Not | And | Or | Imply | Exists | Forall


@dataclass(frozen=True, slots=True)
class FunctionTerm:
    """A static function's value. An action that needs an undefined one is inapplicable."""

    function: str
    terms: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Arithmetic:
    operator: Literal["+", "-", "*", "/"]
    operands: tuple[Expression, ...]


Expression = Fraction | FunctionTerm | Arithmetic


@dataclass(frozen=True, slots=True)
class Add:
    atom: Atom


@dataclass(frozen=True, slots=True)
class Delete:
    atom: Atom


@dataclass(frozen=True, slots=True)
class Increase:
    """`(increase (total-cost) amount)`. All that fire in one step add up."""

    amount: Expression


@dataclass(frozen=True, slots=True)
class When:
    condition: Condition
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class ForallEffect:
    variables: tuple[Typed, ...]
    effects: tuple[Effect, ...]


Effect = Add | Delete | Increase | When | ForallEffect


@dataclass(frozen=True, slots=True)
class Signature:
    """The declaration of a predicate or a function."""

    name: str
    parameters: tuple[Typed, ...] = ()


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    parameters: tuple[Typed, ...] = ()
    precondition: Condition = And()
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True)
class Rule:
    """`(:derived (head …) body)`. A predicate may have several."""

    head: Signature
    body: Condition


@dataclass(frozen=True, slots=True)
class Domain:
    name: str
    requirements: tuple[str, ...] = ()
    """As declared, without the colon."""
    types: tuple[Typed, ...] = ()
    """Each with its parent. A type with two parents stands twice."""
    constants: tuple[Typed, ...] = ()
    predicates: tuple[Signature, ...] = ()
    """Derived ones included."""
    functions: tuple[Signature, ...] = ()
    """Static ones; `total-cost` is implied."""
    rules: tuple[Rule, ...] = ()
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True)
class Metric:
    """The expression whose value at the end of a plan is the plan's cost."""

    direction: Literal["minimize", "maximize"]
    expression: Expression


MINIMIZE_TOTAL_COST = Metric("minimize", FunctionTerm("total-cost"))
"""The one metric of classical PDDL."""


@dataclass(frozen=True, slots=True)
class Problem:
    name: str
    domain: str
    objects: tuple[Typed, ...] = ()
    init: tuple[Atom, ...] = ()
    values: tuple[tuple[FunctionTerm, Fraction], ...] = ()
    goal: Condition = And()
    metric: Metric | None = None
    """Without one every action costs 1."""
