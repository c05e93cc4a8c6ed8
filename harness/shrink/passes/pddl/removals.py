"""Cuts on syntax trees that leave no loose ends."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from harness.domains import PddlTask
from harness.pddl import with_requirements
from harness.pddl.syntax import (
    Action,
    And,
    Arithmetic,
    Atom,
    Domain,
    Exists,
    Forall,
    ForallEffect,
    FunctionTerm,
    Imply,
    Not,
    Or,
    Problem,
    Rule,
    When,
)
from harness.pddl.walk import child_fields, free_variables, nodes, substitute
from harness.shrink.edits import lower_numbers

Doomed = Callable[[Any], bool]


def rebuilt(
    task: PddlTask, domain: Domain | None = None, problem: Problem | None = None
) -> PddlTask:
    """If the task declared exactly the requirements that it used, so does the new one."""
    domain, problem = domain or task.domain, problem or task.problem
    if set(task.domain.requirements) == {"strips", *task.features}:
        domain = with_requirements(domain, problem)
    return PddlTask.from_trees(domain, problem)


def erased(domain: Domain, problem: Problem, doomed: Doomed) -> tuple[Domain, Problem]:
    """Without the doomed nodes, and without all that they leave empty."""
    actions = (erase(action, doomed) for action in domain.actions)
    rules = (erase(rule, doomed) for rule in domain.rules)
    return (
        replace(domain, actions=tuple(filter(None, actions)), rules=tuple(filter(None, rules))),
        replace(
            problem,
            init=tuple(atom for atom in problem.init if not doomed(atom)),
            values=tuple(entry for entry in problem.values if not doomed(entry[0])),
            goal=erase(problem.goal, doomed) or And(),
        ),
    )


def erase(node: Any, doomed: Doomed) -> Any:
    """What is left of the node; None if nothing is."""
    if doomed(node):
        return None
    if not any(map(doomed, nodes(node))):
        return node

    def left(parts: tuple) -> tuple:
        return tuple(rest for part in parts if (rest := erase(part, doomed)) is not None)

    def effects_left(effects: tuple) -> tuple:
        kept: list[Any] = []
        for effect in effects:
            if isinstance(effect, When) and erase(effect.condition, doomed) is None:
                kept += effects_left(effect.effects)
            else:
                kept += left((effect,))
        return tuple(kept)

    match node:
        case And(parts) | Or(parts):
            parts = left(parts)
            return type(node)(parts) if len(parts) > 1 else next(iter(parts), None)
        case Imply(premise, conclusion):
            premise, conclusion = erase(premise, doomed), erase(conclusion, doomed)
            return Imply(premise, conclusion) if premise and conclusion else conclusion
        case Not(part):
            return Not(rest) if (rest := erase(part, doomed)) else None
        case Exists(body=body) | Forall(body=body) | Rule(body=body):
            return replace(node, body=rest) if (rest := erase(body, doomed)) else None
        case Action() | When() | ForallEffect() if effects := effects_left(node.effects):
            if isinstance(node, Action):
                node = replace(node, precondition=erase(node.precondition, doomed) or And())
            elif isinstance(node, When):
                node = replace(node, condition=erase(node.condition, doomed))
            return replace(node, effects=effects)
    return None


def mentions(terms: set[str]) -> Doomed:
    return lambda node: isinstance(node, Atom | FunctionTerm) and not terms.isdisjoint(node.terms)


def variants(node: Any) -> Iterator[Any]:
    """The node with one simplification somewhere inside it, outer ones first."""
    yield from _simpler(node)
    for field in child_fields(node):
        child = getattr(node, field)
        options = _list_variants(child, field) if type(child) is tuple else variants(child)
        yield from (replace(node, **{field: option}) for option in options)


def _list_variants(items: tuple, field: str) -> Iterator[tuple]:
    for index, item in enumerate(items):
        before, after = items[:index], items[index + 1 :]
        if field in ("parts", "effects", "variables") and len(items) > 1:
            yield (*before, *after)
        if isinstance(item, When | ForallEffect):
            yield (*before, *item.effects, *after)
        yield from ((*before, variant, *after) for variant in variants(item))


def _simpler(node: Any) -> Iterator[Any]:
    match node:
        case Action(precondition=precondition) if precondition != And():
            yield replace(node, precondition=And())
        case And(parts) | Or(parts) | Arithmetic(_, parts):
            yield from parts
        case Imply(premise, conclusion):
            yield from (conclusion, Not(premise))
        case Not(Not(part) | part):
            yield part
        case Exists(_, body) | Forall(_, body):
            yield body
        case FunctionTerm():
            yield Fraction(1)
        case Fraction():
            yield from lower_numbers(node)
    types = getattr(node, "types", ())
    if len(types) > 1:
        yield from (replace(node, types=(name,)) for name in types)


def without_parameter(action: Action, name: str) -> Iterator[Action]:
    """The action without what mentions the parameter, or with another parameter in its place."""
    others = tuple(parameter for parameter in action.parameters if parameter.name != name)
    action = replace(action, parameters=others)
    if rest := erase(action, mentions({name})):
        yield rest
    if any(name in free_variables(part) for part in (action.precondition, *action.effects)):
        yield from (substitute(action, {name: other.name}) for other in others)


def with_domain(task: PddlTask, **changes: Any) -> PddlTask:
    return rebuilt(task, replace(task.domain, **changes))


def with_problem(task: PddlTask, **changes: Any) -> PddlTask:
    return rebuilt(task, problem=replace(task.problem, **changes))


def without_actions(task: PddlTask, names: set[str]) -> PddlTask:
    return with_domain(task, actions=tuple(a for a in task.domain.actions if a.name not in names))


def without_objects(task: PddlTask, names: set[str]) -> PddlTask:
    domain, problem = erased(task.domain, task.problem, mentions(names))
    return rebuilt(
        task,
        replace(domain, constants=tuple(c for c in domain.constants if c.name not in names)),
        replace(problem, objects=tuple(o for o in problem.objects if o.name not in names)),
    )


def object_names(task: PddlTask) -> list[str]:
    return [entry.name for entry in (*task.domain.constants, *task.problem.objects)]
