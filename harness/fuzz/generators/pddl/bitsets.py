"""Grounds a small task so that a state is one integer, with a bit for each atom.

The reference searches this form much faster than the lifted one, which lets the generators try each
task with several mutants. It shares nothing with the grounder or the search engine, and prunes only
what static facts rule out.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod
from typing import NamedTuple

from harness.model.plan import format_step
from harness.pddl import objects_by_type, strata, syntax

Binding = Mapping[str, str]


class Test(NamedTuple):
    """A ground condition: bits that are set, bits that are clear, and one test of each choice."""

    true: int = 0
    false: int = 0
    choices: tuple[tuple["Test", ...], ...] = ()

    def holds(self, state: int) -> bool:
        true, false, choices = self
        if state & true != true or state & false:
            return False
        # Plain loops: this is where the generators spend their time.
        for choice in choices:
            for option in choice:
                if option.holds(state):
                    break
            else:
                return False
        return True


ALWAYS = Test()
NEVER = Test(choices=((),))


class BitsetEffect(NamedTuple):
    condition: Test
    add: int
    delete: int


class BitsetAction(NamedTuple):
    name: str
    precondition: Test
    changes: tuple[BitsetEffect, ...]
    """The unconditional one first."""
    cost: int


class BitsetCompiler:
    """Compiles formulas over one problem's objects. Only `fluents` and derived atoms get bits."""

    def __init__(
        self, domain: syntax.Domain, problem: syntax.Problem, fluents: Iterable[str]
    ) -> None:
        self.objects = objects_by_type(domain, problem)
        self.fluents = {*fluents, *(rule.head.name for rule in domain.rules)}
        self.bits: dict[tuple[str, ...], int] = {}
        self.values = dict(problem.values)
        self.metric = problem.metric
        self.static = {(atom.predicate, *atom.terms) for atom in problem.init}
        self.static.update(("=", name, name) for name in self.objects["object"])
        self.initial = 0
        for atom in problem.init:
            if atom.predicate in self.fluents:
                self.initial |= self.bit(atom, {})

    def bit(self, atom: syntax.Atom, binding: Binding) -> int:
        fact = (atom.predicate, *map(binding.get, atom.terms, atom.terms))
        return self.bits.get(fact) or self.bits.setdefault(fact, 1 << len(self.bits))

    def atoms(self, state: int) -> list[syntax.Atom]:
        return [syntax.Atom(fact[0], fact[1:]) for fact, bit in self.bits.items() if state & bit]

    def members(self, types: Sequence[str]) -> Sequence[str]:
        if len(types) == 1:
            return self.objects.get(types[0], ())
        return list(dict.fromkeys(name for kind in types for name in self.members((kind,))))

    def bindings(self, variables: Sequence[syntax.Typed], outer: Binding) -> Iterator[Binding]:
        names = [variable.name for variable in variables]
        for values in product(*(self.members(variable.types) for variable in variables)):
            yield {**outer, **dict(zip(names, values, strict=True))}

    def count_bindings(self, action: syntax.Action) -> int:
        return prod(len(self.members(parameter.types)) for parameter in action.parameters)

    def test(self, condition: syntax.Condition, binding: Binding, positive: bool = True) -> Test:
        if isinstance(condition, syntax.Atom):
            if condition.predicate in self.fluents:
                bit = self.bit(condition, binding)
                return _literal(bit, positive)
            fact = (condition.predicate, *map(binding.get, condition.terms, condition.terms))
            return ALWAYS if (fact in self.static) == positive else NEVER
        if isinstance(condition, syntax.Not):
            return self.test(condition.part, binding, not positive)
        if isinstance(condition, syntax.Imply):
            return self.test(
                syntax.Or((syntax.Not(condition.premise), condition.conclusion)), binding, positive
            )
        assert not isinstance(condition, syntax.Comparison), "NumericCompiler takes these"
        if isinstance(condition, (syntax.Exists, syntax.Forall)):
            inner = self.bindings(condition.variables, binding)
            parts = (self.test(condition.body, each, positive) for each in inner)
        else:
            parts = (self.test(part, binding, positive) for part in condition.parts)
        return (
            _all(parts)
            if isinstance(condition, (syntax.And, syntax.Forall)) == positive
            else _any(parts)
        )

    def preconditions(self, action: syntax.Action) -> Iterator[tuple[Binding, Test]]:
        """For each binding that the static facts allow."""
        for binding in self._plausible_bindings(action):
            if (precondition := self.test(action.precondition, binding)) is not NEVER:
                yield binding, precondition

    def steps(self, action: syntax.Action) -> list[BitsetAction]:
        return [self.step(action, *instance) for instance in self.preconditions(action)]

    def step(self, action: syntax.Action, binding: Binding, precondition: Test) -> BitsetAction:
        conditional: list[BitsetEffect] = []
        add, delete = self._effects(action.effects, binding, conditional)
        amounts = [
            self._amount(e, binding) for e in action.effects if isinstance(e, syntax.Increase)
        ]
        cost = sum(amount.numerator for amount in amounts if amount is not None)
        if self.metric and any(amount is None for amount in amounts):
            precondition = NEVER
        name = format_step(action.name, *(binding[p.name] for p in action.parameters))
        changes = (BitsetEffect(ALWAYS, add, delete), *conditional)
        return BitsetAction(name, precondition, changes, cost if self.metric else 1)

    def layers(self, domain: syntax.Domain) -> list[list[tuple[Test, int]]]:
        """The ground rules as (body, head), stratum by stratum."""
        if not domain.rules:
            return []
        level = strata(domain)
        layers: dict[int, list[tuple[Test, int]]] = {n: [] for n in sorted(level.values())}
        for rule in domain.rules:
            head = syntax.Atom(rule.head.name, tuple(p.name for p in rule.head.parameters))
            for binding in self.bindings(rule.head.parameters, {}):
                body = self.test(rule.body, binding)
                if body is not NEVER:
                    layers[level[head.predicate]].append((body, self.bit(head, binding)))
        return list(layers.values())

    def _plausible_bindings(self, action: syntax.Action) -> Iterable[Binding]:
        """Start from the facts of one static precondition, so that sparse maps stay cheap."""
        if len(action.parameters) < 2 or not isinstance(action.precondition, syntax.And):
            return self.bindings(action.parameters, {})
        members = {p.name: self.members(p.types) for p in action.parameters}
        for atom in action.precondition.parts:
            if (
                isinstance(atom, syntax.Atom)
                and atom.predicate not in self.fluents
                and len(members.keys() & atom.terms) == len(atom.terms) > 1
            ):
                rest = [p for p in action.parameters if p.name not in atom.terms]
                facts = sorted(fact[1:] for fact in self.static if fact[0] == atom.predicate)
                starts = [dict(zip(atom.terms, fact, strict=True)) for fact in facts]
                typed = [s for s in starts if all(s[name] in members[name] for name in s)]
                return [binding for start in typed for binding in self.bindings(rest, start)]
        return self.bindings(action.parameters, {})

    def _effects(
        self, effects: Sequence[syntax.Effect], binding: Binding, conditional: list[BitsetEffect]
    ) -> tuple[int, int]:
        """The unconditional adds and deletes. Generated `when`s hold only literals."""
        add = delete = 0
        for effect in effects:
            if isinstance(effect, syntax.Add):
                add |= self.bit(effect.atom, binding)
            elif isinstance(effect, syntax.Delete):
                delete |= self.bit(effect.atom, binding)
            elif isinstance(effect, syntax.When):
                condition = self.test(effect.condition, binding)
                if condition is not NEVER:
                    adds, deletes = self._effects(effect.effects, binding, conditional)
                    conditional.append(BitsetEffect(condition, adds, deletes))
            elif isinstance(effect, syntax.ForallEffect):
                for inner in self.bindings(effect.variables, binding):
                    adds, deletes = self._effects(effect.effects, inner, conditional)
                    add, delete = add | adds, delete | deletes
        return add, delete

    def _amount(self, effect: syntax.Increase, binding: Binding) -> Fraction | None:
        """None if it is undefined, which makes the step inapplicable."""
        amount = effect.amount
        if isinstance(amount, syntax.FunctionTerm):
            terms = tuple(map(binding.get, amount.terms, amount.terms))
            return self.values.get(syntax.FunctionTerm(amount.function, terms))
        assert isinstance(amount, Fraction), "generated costs hold no arithmetic"
        return amount


@lru_cache(maxsize=4096)
def _literal(bit: int, positive: bool) -> Test:
    return Test(bit, 0) if positive else Test(0, bit)


def _all(parts: Iterable[Test]) -> Test:
    true = false = 0
    choices: tuple[tuple[Test, ...], ...] = ()
    for part in parts:
        if part is NEVER:
            return NEVER
        true, false, choices = true | part[0], false | part[1], choices + part[2]
    return NEVER if true & false else Test(true, false, choices)


def _any(parts: Iterable[Test]) -> Test:
    possible: tuple[Test, ...] = ()
    for part in parts:
        if part == ALWAYS:
            return ALWAYS
        if part is not NEVER:
            possible += (part,)
    if len(possible) < 2:
        return possible[0] if possible else NEVER
    return Test(0, 0, (possible,))
