"""Traversal, substitution and renaming over conditions, effects and expressions."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any, TypeVar

from harness.pddl.syntax import (
    Action,
    Add,
    And,
    Arithmetic,
    Atom,
    Condition,
    Delete,
    Domain,
    Effect,
    Exists,
    Expression,
    Forall,
    ForallEffect,
    FunctionTerm,
    Imply,
    Increase,
    Not,
    Or,
    Problem,
    Rule,
    Signature,
    Typed,
    When,
)

Node = Condition | Effect | Expression | Typed | Signature | Action | Rule | Domain | Problem
N = TypeVar("N", bound=Node)

_CHILD_FIELDS: dict[type, tuple[str, ...]] = {
    Not: ("part",),
    And: ("parts",),
    Or: ("parts",),
    Imply: ("premise", "conclusion"),
    Exists: ("variables", "body"),
    Forall: ("variables", "body"),
    Arithmetic: ("operands",),
    Add: ("atom",),
    Delete: ("atom",),
    Increase: ("amount",),
    When: ("condition", "effects"),
    ForallEffect: ("variables", "effects"),
    Signature: ("parameters",),
    Action: ("parameters", "precondition", "effects"),
    Rule: ("head", "body"),
    Domain: ("types", "constants", "predicates", "functions", "rules", "actions"),
    Problem: ("objects", "init", "goal"),
}


def child_fields(node: Node) -> tuple[str, ...]:
    """The fields that hold a node or a tuple of nodes. A problem's values are not among them."""
    return _CHILD_FIELDS.get(type(node), ())


def children(node: Node) -> list[Node]:
    found: list[Node] = []
    for field in child_fields(node):
        child = getattr(node, field)
        found += child if type(child) is tuple else (child,)
    return found


def nodes(*roots: Node) -> Iterator[Node]:
    """Every node in the trees, parents first, in the order of the text."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        if type(node) in _CHILD_FIELDS:
            pending += children(node)[::-1]


def map_children(node: N, change: Callable[..., Node]) -> N:
    changes = {}
    for field in child_fields(node):
        child = getattr(node, field)
        changes[field] = tuple(map(change, child)) if type(child) is tuple else change(child)
    return replace(node, **changes) if changes else node  # type: ignore[type-var]


def transform(node: N, change: Callable[..., Node]) -> N:
    """Rebuild the tree from the leaves up, putting `change(node)` in the place of each node."""
    return change(map_children(node, lambda child: transform(child, change)))  # type: ignore[return-value]


def atoms(*roots: Node) -> Iterator[Atom]:
    return (node for node in nodes(*roots) if type(node) is Atom)


def function_terms(*roots: Node) -> Iterator[FunctionTerm]:
    return (node for node in nodes(*roots) if type(node) is FunctionTerm)


def literals(condition: Condition, positive: bool = True) -> Iterator[tuple[Atom, bool]]:
    """Each atom, and whether it stands under an even number of negations."""
    match condition:
        case Atom():
            yield condition, positive
        case Not(part):
            yield from literals(part, not positive)
        case And(parts) | Or(parts):
            for part in parts:
                yield from literals(part, positive)
        case Imply(premise, conclusion):
            yield from literals(premise, not positive)
            yield from literals(conclusion, positive)
        case Exists(_, body) | Forall(_, body):
            yield from literals(body, positive)


def conjuncts(condition: Condition) -> Iterator[Condition]:
    if isinstance(condition, And):
        for part in condition.parts:
            yield from conjuncts(part)
    else:
        yield condition


Guard = When | ForallEffect


def leaf_effects(
    effects: Iterable[Effect], guards: tuple[Guard, ...] = ()
) -> Iterator[tuple[tuple[Guard, ...], Add | Delete | Increase]]:
    """Each simple effect with the `when`s and `forall`s around it, outermost first."""
    for effect in effects:
        if isinstance(effect, When | ForallEffect):
            yield from leaf_effects(effect.effects, (*guards, effect))
        else:
            yield guards, effect


def free_variables(node: Node) -> set[str]:
    if isinstance(node, Atom | FunctionTerm):
        return {term for term in node.terms if term[0] == "?"}
    bound = {variable.name for variable in getattr(node, "variables", ())}
    return set().union(*map(free_variables, children(node))) - bound


def substitute(node: N, binding: Mapping[str, str]) -> N:
    """Replace free terms. A quantifier that would capture a new variable gets another name."""
    if isinstance(node, Atom | FunctionTerm):
        return replace(node, terms=tuple([binding.get(term, term) for term in node.terms]))
    if isinstance(node, Exists | Forall | ForallEffect):
        own = [variable.name for variable in node.variables]
        inner = {old: new for old, new in binding.items() if old not in own}
        for name in own:
            if name in inner.values():
                inner[name] = fresh_name(name, {*own, *free_variables(node), *inner.values()})
        binding = inner
    elif isinstance(node, Typed):
        return replace(node, name=binding.get(node.name, node.name))
    return map_children(node, lambda child: substitute(child, binding))


def fresh_name(stem: str, taken: set[str]) -> str:
    return next(name for n in range(2, len(taken) + 3) if (name := f"{stem}{n}") not in taken)


def rename_apart(node: N, taken: set[str]) -> N:
    """Give each quantifier variables of its own, outside `taken`, to which they are added."""

    def visit(node: Any, names: dict[str, str]) -> Any:
        if isinstance(node, Atom | FunctionTerm | Typed):
            return substitute(node, names) if names else node
        for variable in getattr(node, "variables", ()):
            if variable.name in taken:
                names = names | {variable.name: fresh_name(f"{variable.name}-{len(taken)}-", taken)}
            taken.add(names.get(variable.name, variable.name))
        return map_children(node, lambda child: visit(child, names))

    has_quantifier = any(isinstance(each, Exists | Forall | ForallEffect) for each in nodes(node))
    return visit(node, {}) if has_quantifier else node


def negation_normal_form(condition: Condition, positive: bool = True) -> Condition:
    """An equivalent condition (its negation, if not `positive`) with `not` only on atoms."""
    match condition:
        case Atom():
            return condition if positive else Not(condition)
        case Not(part):
            return negation_normal_form(part, not positive)
        case Imply(premise, conclusion):
            return negation_normal_form(Or((Not(premise), conclusion)), positive)
        case And(parts) | Or(parts):
            junction = And if isinstance(condition, And) == positive else Or
            return junction(tuple([negation_normal_form(part, positive) for part in parts]))
    quantifier = Exists if isinstance(condition, Exists) == positive else Forall
    return quantifier(condition.variables, negation_normal_form(condition.body, positive))


def evaluate(
    expression: Expression, value_of: Callable[[FunctionTerm], Fraction | None]
) -> Fraction | None:
    """None if the expression needs a value that is undefined, or divides by zero."""
    if isinstance(expression, FunctionTerm):
        return value_of(expression)
    if not isinstance(expression, Arithmetic):
        return expression
    values = []
    for operand in expression.operands:
        if (value := evaluate(operand, value_of)) is None:
            return None
        values.append(value)
    first, rest = values[0], values[1:]
    if expression.operator == "+":
        return sum(rest, first)
    if expression.operator == "*":
        return math.prod(rest, start=first)
    if expression.operator == "-":
        return first - sum(rest) if rest else -first
    return Fraction(first) / math.prod(rest) if all(rest) else None


def rename(
    domain: Domain, problem: Problem, new_name: Callable[[str, str], str]
) -> tuple[Domain, Problem]:
    """The task with `new_name(kind, name)` for each name.

    The kinds are `type`, `object`, `variable`, `predicate`, `function` and `action`.
    """

    def type_name(name: str) -> str:
        return name if name == "object" else new_name("type", name)

    def term(name: str) -> str:
        return new_name("variable" if name[0] == "?" else "object", name)

    def change(node: Node) -> Node:
        match node:
            case Typed(name, types):
                return Typed(term(name), tuple(map(type_name, types)))
            case Atom(name, terms):
                name = name if name == "=" else new_name("predicate", name)
                return Atom(name, tuple(map(term, terms)))
            case FunctionTerm(name, terms):
                return FunctionTerm(new_name("function", name), tuple(map(term, terms)))
            case Action(name):
                return replace(node, name=new_name("action", name))
            case Rule(head, body):
                return Rule(declared("predicate", head), body)
        return node

    def declared(kind: str, signature: Signature) -> Signature:
        return replace(signature, name=new_name(kind, signature.name))

    renamed = transform(replace(domain, types=()), change)
    renamed = replace(
        renamed,
        types=tuple(Typed(type_name(t.name), tuple(map(type_name, t.types))) for t in domain.types),
        predicates=tuple(declared("predicate", p) for p in renamed.predicates),
        functions=tuple(declared("function", f) for f in renamed.functions),
    )
    values = tuple((transform(function, change), value) for function, value in problem.values)
    return renamed, replace(transform(problem, change), values=values)
