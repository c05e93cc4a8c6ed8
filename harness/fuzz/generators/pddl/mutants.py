"""Wrong readings of a task: the state spaces that a faulty planner would search.

A task is worth a planner call if some wrong reading changes its answer. The readings are general
slips at one place in the text, and a few misread rules of PDDL.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random
from typing import Any, TypeVar

from harness.fuzz.generators.pddl.bitsets import Change
from harness.fuzz.generators.pddl.draft import Draft
from harness.fuzz.generators.pddl.space import Space
from harness.model.plan import split_step
from harness.pddl.syntax import (
    Action,
    And,
    Atom,
    Condition,
    Effect,
    Exists,
    Forall,
    ForallEffect,
    FunctionTerm,
    Imply,
    Increase,
    Not,
    Or,
    Typed,
    When,
)

T = TypeVar("T")
Slips = Iterator[tuple[str, Callable[[], Any]]]
"""The kind of each slip, and a way to build the slipped tree. Few are ever built."""


def misreadings(rng: Random, draft: Draft, count: int) -> list[Space]:
    """Up to `count` wrong state spaces, each of another kind. All kinds are equally likely."""
    kinds: dict[str, list[Callable[[], Space]]] = {}
    for number, action in enumerate(draft.domain.actions):
        for kind, build in _action_slips(action):
            kinds.setdefault(kind, []).append(partial(_with_action, draft, number, build))
    for kind, space in _misread_rules(draft):
        kinds[kind] = [space]
    return [rng.choice(kinds[kind])() for kind in rng.sample(list(kinds), min(count, len(kinds)))]


def variations(action: Action) -> list[Action]:
    """The action less one of its preconditions or effects."""
    wanted = ("fact", "negation", "add", "delete")
    return [build() for kind, build in _action_slips(action) if kind in wanted]


def _with_action(draft: Draft, number: int, build: Callable[[], Action]) -> Space:
    groups = list(draft.steps)
    groups[number] = draft.compiler.steps(build())
    steps = [step for group in groups for step in group]
    return Space(draft.compiler.initial, steps, draft.space.layers)


def _misread_rules(draft: Draft) -> Iterator[tuple[str, Callable[[], Space]]]:
    initial, steps, layers = draft.compiler.initial, draft.space.steps, draft.space.layers
    distinct = [step for step in steps if len(set(w := split_step(step.name))) == len(w)]
    if len(distinct) < len(steps):
        yield "distinct arguments", partial(Space, initial, distinct, layers)
    # Reachability and relevance analyses tend to forget that these conditions can change.
    unblocked = [step for step in steps if not step.precondition.false & initial]
    if len(unblocked) < len(steps):
        yield "negations fixed", partial(Space, initial, unblocked, layers)
    conditional = any(len(step.changes) > 1 for step in steps)
    if conditional or any(step.changes[0].add & step.changes[0].delete for step in steps):
        yield "deletes win", partial(_DeletesWin, initial, steps, layers)
    if conditional:
        yield "effect conditions fixed", partial(_FixedConditions, initial, steps, layers)
        yield "effects in turn", partial(_EffectsInTurn, initial, steps, layers)
    if layers:
        yield "one sweep", partial(_OneSweep, initial, steps, layers)
        yield "stale derived atoms", partial(_NeverRetracts, initial, steps, layers)
    if len(layers) > 1:
        yield "strata reversed", partial(Space, initial, steps, layers[::-1])


class _DeletesWin(Space):
    def change(self, state: int, changes: Sequence[Change]) -> int:
        add, delete = self.fired(state, changes)
        return (state | add) & ~delete


class _EffectsInTurn(Space):
    def change(self, state: int, changes: Sequence[Change]) -> int:
        for change in changes:
            if change.condition.holds(state):
                state = state & ~change.delete | change.add
        return state


class _FixedConditions(Space):
    def change(self, state: int, changes: Sequence[Change]) -> int:
        return super().change(state, [c for c in changes if c.condition.holds(self.initial)])


class _OneSweep(Space):
    def derive(self, state: int) -> int:
        for layer in self.layers:
            state = self.sweep(state, layer)
        return state


class _NeverRetracts(Space):
    def close(self, state: int) -> int:
        return self.derive(state)


def _action_slips(action: Action) -> Slips:
    yield from _inside(action, "parameters", _type_slips(action.parameters))
    yield from _inside(action, "precondition", _condition_slips(action.precondition))
    yield from _inside(action, "effects", _effect_slips(action.effects))


def _inside(node: Any, field: str, slips: Slips) -> Slips:
    for kind, build in slips:
        yield kind, partial(lambda build: replace(node, **{field: build()}), build)


def _among(items: tuple[T, ...], slips_of: Callable[[T], Slips]) -> Slips:
    """A slip that builds None drops its item."""

    def swapped(number: int, build: Callable[[], T | None]) -> tuple[T, ...]:
        new = build()
        return (*items[:number], *(() if new is None else (new,)), *items[number + 1 :])

    for number, item in enumerate(items):
        for kind, build in slips_of(item):
            yield kind, partial(swapped, number, build)


def _type_slips(variables: tuple[Typed, ...]) -> Slips:
    def slips(variable: Typed) -> Slips:
        if variable.types != ("object",):
            yield "type ignored", partial(Typed, variable.name)
        if len(variable.types) > 1:
            yield "either", partial(Typed, variable.name, variable.types[:1])

    return _among(variables, slips)


def _condition_slips(condition: Condition) -> Slips:
    if isinstance(condition, Atom):
        yield ("equality" if condition.predicate == "=" else "fact"), And
        if len(set(condition.terms)) < len(condition.terms):
            yield "repeated argument", And
        if any(term[0] != "?" for term in condition.terms):
            yield "constant", And
    elif isinstance(condition, Not):
        equality = isinstance(condition.part, Atom) and condition.part.predicate == "="
        yield ("inequality" if equality else "negation"), And
        yield "negation never holds", Or
    elif isinstance(condition, Imply):
        yield "imply", partial(And, (condition.premise, condition.conclusion))
        yield "imply", partial(Or, (condition.premise, condition.conclusion))
    elif isinstance(condition, (And, Or)):
        if isinstance(condition, Or):
            yield "or", partial(Or, condition.parts[:1])
            yield "or", partial(Or, condition.parts[-1:])
        yield from _inside(condition, "parts", _among(condition.parts, _condition_slips))
    else:
        other = Forall if isinstance(condition, Exists) else Exists
        yield type(condition).__name__, partial(other, condition.variables, condition.body)
        yield from _inside(condition, "variables", _type_slips(condition.variables))
        yield from _inside(condition, "body", _condition_slips(condition.body))


def _effect_slips(effects: tuple[Effect, ...]) -> Slips:
    def slips(effect: Effect) -> Slips:
        if isinstance(effect, When):
            yield "when dropped", lambda: None
            yield "when unconditional", partial(When, And(), effect.effects)
            for kind, build in _inside(effect, "condition", _condition_slips(effect.condition)):
                yield f"when {kind}", build
        elif isinstance(effect, ForallEffect):
            yield "forall dropped", lambda: None
            yield from _inside(effect, "variables", _type_slips(effect.variables))
            yield from _inside(effect, "effects", _effect_slips(effect.effects))
        elif isinstance(effect, Increase):
            yield "cost", partial(Increase, Fraction(1))
            if isinstance(term := effect.amount, FunctionTerm) and len(term.terms) > 1:
                yield "cost arguments", partial(Increase, replace(term, terms=term.terms[::-1]))
        else:
            yield type(effect).__name__.lower(), lambda: None

    return _among(effects, slips)
