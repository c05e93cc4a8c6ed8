"""Derived predicates: the least fixed point of the rules, one stratum after another."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from harness.pddl import syntax
from harness.pddl.analysis import reachable, strata
from harness.pddl.semantics.query import Compiler, Search, grounder, prepared
from harness.pddl.semantics.world import Fact, World
from harness.pddl.walk import Node, atoms, function_terms, leaf_effects

_Use = tuple[syntax.Atom, tuple[syntax.Typed, ...], tuple[syntax.Condition, ...]]


@dataclass(frozen=True, slots=True)
class _Trigger:
    """What a rule newly derives once a fact of its own stratum has come true."""

    predicate: str
    head: Callable[[dict[str, str]], Fact]
    bind: Callable[[dict[str, str], Fact], bool]
    search: Search


class Derivation:
    """Keeps a world's derived facts up to date, but only those that someone is about to read."""

    def __init__(self, domain: syntax.Domain, compiler: Compiler) -> None:
        self._compiler = compiler
        self._layer = strata(domain)
        self.predicates = frozenset(self._layer)
        self._reads: dict[str, set[str]] = defaultdict(set)
        self._readers: dict[str, set[str]] = defaultdict(set)
        self._rules: dict[str, list[tuple[Callable, Search]]] = defaultdict(list)
        self._triggers: dict[str, list[_Trigger]] = defaultdict(list)
        for rule in domain.rules:
            for atom in atoms(rule.body):
                self._reads[rule.head.name].add(atom.predicate)
                self._readers[atom.predicate].add(rule.head.name)
            for term in function_terms(rule.body):
                self._readers[term.function].add(rule.head.name)
            self._compile(rule)

    def needed_by(self, *roots: Node) -> frozenset[str]:
        if not self.predicates:
            return self.predicates
        return self.predicates & reachable((a.predicate for a in atoms(*roots)), self._reads)

    def affected_by(self, effects: Iterable[syntax.Effect]) -> frozenset[str]:
        changed = (
            e.fluent.function if isinstance(e, syntax.NumericEffect) else e.atom.predicate
            for _, e in leaf_effects(effects)
        )
        return self.predicates and self.predicates & reachable(changed, self._readers)

    def update(self, world: World, needed: frozenset[str]) -> None:
        """`needed` holds all the derived predicates that its members depend on."""
        stale = sorted(needed - world.derived, key=self._layer.__getitem__)
        for name in stale:
            for fact in list(world.matching(name, (), ())):
                world.discard(fact)
        for _, layer in groupby(stale, self._layer.__getitem__):
            self._saturate(world, set(layer))
        world.derived |= needed

    def _saturate(self, world: World, layer: set[str]) -> None:
        binding = world.binding
        pending = [
            head(binding) for name in layer for head, body in self._rules[name] for _ in body(world)
        ]
        while pending:
            fact = pending.pop()
            if fact not in world.facts:
                world.add(fact)
                for trigger in self._triggers[fact[0]]:
                    if trigger.predicate in layer and trigger.bind(binding, fact):
                        pending += [trigger.head(binding) for _ in trigger.search(world)]

    def _compile(self, rule: syntax.Rule) -> None:
        name, parameters = rule.head.name, rule.head.parameters
        head = grounder(syntax.Atom(name, tuple(parameter.name for parameter in parameters)))
        body = prepared(self._compiler.reading.condition(rule.body), parameters)
        self._rules[name].append((head, self._compiler.search(parameters, body)))
        for atom, variables, rest in self._uses(body, self._layer[name]):
            variables = (*parameters, *variables)
            given = [variable for variable in variables if variable.name in atom.terms]
            others = [variable for variable in variables if variable.name not in atom.terms]
            bind = self._compiler.binder(atom, given) if atom.terms else lambda *_: True
            search = self._compiler.search(others, syntax.And(rest))
            self._triggers[atom.predicate].append(_Trigger(name, head, bind, search))

    def _uses(self, condition: syntax.Condition, layer: int) -> Iterator[_Use]:
        """Each atom of the layer, with the variables and conditions that complete a proof by it."""
        match condition:
            case syntax.Atom(predicate) if self._layer.get(predicate) == layer:
                yield condition, (), ()
            case syntax.Or(parts):
                for part in parts:
                    yield from self._uses(part, layer)
            case syntax.And(parts):
                for index, part in enumerate(parts):
                    for atom, variables, rest in self._uses(part, layer):
                        yield atom, variables, (*rest, *parts[:index], *parts[index + 1 :])
            case syntax.Exists(bound, body):
                for atom, variables, rest in self._uses(body, layer):
                    yield atom, (*bound, *variables), rest
            case syntax.Forall():
                # One fact proves no `forall`, so any fact of the predicate has it tested anew.
                for predicate in {atom.predicate for atom in atoms(condition)}:
                    if self._layer.get(predicate) == layer:
                        yield syntax.Atom(predicate), (), (condition,)
            case syntax.Atom() | syntax.Comparison() | syntax.Not() | syntax.Imply():
                pass  # Only lower layers are negated, and the normal form has no `imply`.
            case _:
                assert_never(condition)
