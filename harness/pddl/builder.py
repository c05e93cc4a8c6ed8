"""Builds a task in Python, with no PDDL text. It is checked by the same reader as a file."""

import re
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from harness.model import InputError
from harness.pddl import walk
from harness.pddl.analysis import with_requirements
from harness.pddl.read.domain import parse_domain
from harness.pddl.read.problem import parse_problem
from harness.pddl.syntax import (
    MINIMIZE_TOTAL_COST,
    Action,
    Add,
    And,
    Arithmetic,
    Atom,
    Condition,
    Delete,
    Domain,
    Effect,
    Expression,
    FunctionTerm,
    Increase,
    Problem,
    Rule,
    Signature,
    Typed,
)
from harness.pddl.writer import write_domain, write_problem

Types = str | tuple[str, ...]
"""A type, or several for `either`."""
Parameters = Mapping[str, Types] | Iterable[str]
"""`{"?truck": "vehicle"}`, or `["?x", "?y"]` for any object."""

_WORD = re.compile(r"\??[^\s();?]+")


class TaskBuilder:
    """Declarations may come in any order. `build` gives the domain and the problem."""

    def __init__(self, name: str = "task") -> None:
        self._name = _word(name)
        self._types: list[Typed] = []
        self._objects: list[Typed] = []
        self._predicates: list[Signature] = []
        self._functions: list[Signature] = []
        self._rules: list[Rule] = []
        self._actions: list[Action] = []
        self._init: list[Atom] = []
        self._values: list[tuple[FunctionTerm, Fraction]] = []
        self._goals: list[Condition] = []

    def types(self, *names: str, parent: str = "object") -> None:
        self._types += [_typed(name, parent) for name in names]

    def objects(self, *names: str, type: str = "object") -> None:
        """Those that an action or a rule names become the domain's constants."""
        self._objects += [_typed(name, type) for name in names]

    def predicate(self, name: str, *types: Types) -> Callable[..., Atom]:
        """Declare a predicate by its arguments' types. Calling the result makes an atom."""
        self._predicates.append(_signature(name, types))
        return lambda *terms: Atom(name, terms)

    def function(self, name: str, *types: Types) -> Callable[..., FunctionTerm]:
        """Declare a static function for costs. Calling the result makes a term."""
        self._functions.append(_signature(name, types))
        return lambda *terms: FunctionTerm(name, terms)

    def action(
        self,
        name: str,
        parameters: Parameters = (),
        *,
        precondition: Condition | Iterable[Condition] = (),
        add: Atom | Iterable[Atom] = (),
        delete: Atom | Iterable[Atom] = (),
        effects: Effect | Iterable[Effect] = (),
        cost: Expression | float | None = None,
    ) -> None:
        """If no action has a cost each costs 1. Otherwise one without a cost is free."""
        changes: list[Effect] = [
            *map(Add, _each(add, Atom, "an atom")),
            *map(Delete, _each(delete, Atom, "an atom")),
            *_each(effects, Effect, "an effect"),
        ]
        if cost is not None:
            is_number = not isinstance(cost, FunctionTerm | Arithmetic)
            changes.append(Increase(_number(cost) if is_number else cost))  # type: ignore[arg-type]
        action = Action(_word(name), _variables(parameters), _all_of(precondition), tuple(changes))
        self._actions.append(action)

    def rule(
        self, name: str, parameters: Parameters, body: Condition | Iterable[Condition]
    ) -> None:
        """The declared predicate `name` holds wherever the body does."""
        self._rules.append(Rule(Signature(_word(name), _variables(parameters)), _all_of(body)))

    def init(self, *atoms: Atom) -> None:
        self._init += _each(atoms, Atom, "an atom")

    def value(self, term: FunctionTerm, number: Fraction | float) -> None:
        self._values += [
            (t, _number(number)) for t in _each([term], FunctionTerm, "a function term")
        ]

    def goal(self, *conditions: Condition) -> None:
        self._goals += _each(conditions, Condition, "a condition")

    def build(self) -> tuple[Domain, Problem]:
        """Raises InputError for whatever would be refused in a file."""
        if not self._goals:
            raise InputError("the task has no goal; call goal() first")
        nodes = list(walk.nodes(*self._rules, *self._actions))
        named = {t.lower() for n in nodes if isinstance(n, Atom | FunctionTerm) for t in n.terms}
        domain = Domain(
            self._name,
            types=tuple(self._types),
            constants=tuple(entry for entry in self._objects if entry.name in named),
            predicates=tuple(self._predicates),
            functions=tuple(self._functions),
            rules=tuple(self._rules),
            actions=tuple(self._actions),
        )
        problem = Problem(
            self._name,
            self._name,
            tuple(entry for entry in self._objects if entry.name not in named),
            tuple(self._init),
            tuple(self._values),
            _all_of(self._goals),
            MINIMIZE_TOTAL_COST if any(isinstance(node, Increase) for node in nodes) else None,
        )
        try:
            domain = parse_domain(write_domain(with_requirements(domain, problem)))
            return domain, parse_problem(write_problem(problem), domain)
        except InputError as error:
            # The user never saw that text, so its line and column would mislead.
            raise InputError(error.cause) from None


def _word(name: object) -> str:
    if not isinstance(name, str) or not _WORD.fullmatch(name):
        raise InputError(f'{name!r} is not a name; give one word, such as "depot" or "?truck"')
    return name.lower()


def _typed(name: str, types: Types) -> Typed:
    return Typed(_word(name), tuple(map(_word, types if isinstance(types, tuple) else [types])))


def _variables(parameters: Parameters) -> tuple[Typed, ...]:
    if not isinstance(parameters, Mapping):
        names = parameters.split() if isinstance(parameters, str) else parameters
        return tuple(_typed(name, "object") for name in names)
    return tuple(_typed(name, types) for name, types in parameters.items())


def _signature(name: str, types: Iterable[Types]) -> Signature:
    return Signature(_word(name), tuple(_typed(f"?x{n}", t) for n, t in enumerate(types, 1)))


def _number(number: object) -> Fraction:
    try:
        return Fraction(str(number))
    except ValueError:
        raise InputError(f"{number!r} is not a cost; give a number or a function term") from None


def _each(items: Any, kind: Any, expected: str) -> list[Any]:
    found = list(items) if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    for item in found:
        if not isinstance(item, kind):
            raise InputError(f'expected {expected}, such as at("?truck", "depot"), not {item!r}')
        for node in walk.nodes(item):
            for term in getattr(node, "terms", ()):
                _word(term)
    return found


def _all_of(conditions: Condition | Iterable[Condition]) -> Condition:
    parts = _each(conditions, Condition, "a condition")
    return parts[0] if len(parts) == 1 else And(tuple(parts))
