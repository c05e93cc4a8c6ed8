"""Random lifted domains, which are aimed at readers and grounders.

Actions drawn blindly seldom apply. These are grown along a walk: each is made to apply in the state
that the last one left, and usually to need something that the last one changed.
"""

from dataclasses import replace
from fractions import Fraction

from harness.fuzz.bits import ALWAYS, Compiler
from harness.fuzz.costs import Prices
from harness.fuzz.draft import Draft
from harness.fuzz.effects import effects
from harness.fuzz.formulas import Formulas
from harness.fuzz.goals import choose_goal
from harness.fuzz.profile import Swarm
from harness.fuzz.readings import variations
from harness.fuzz.rules import derived_predicates
from harness.fuzz.space import Space
from harness.fuzz.vocabulary import ROOT, Types, Vocabulary
from harness.pddl.syntax import (
    Action,
    And,
    Atom,
    Condition,
    Domain,
    Effect,
    FunctionTerm,
    Increase,
    Not,
    Problem,
    Signature,
    Typed,
)


def lifted(swarm: Swarm) -> Draft | None:
    words = Vocabulary(swarm)
    walk = _Walk(words)
    actions = [
        walk.next_action() for _ in range(swarm.rng.randint(2, 5) + 2 * (not words.max_arity))
    ]
    if swarm.habit("twins", 0.3):
        actions.append(walk.twin(swarm.rng.choice(actions)))
    if swarm.habit("strays", 0.3):
        actions.append(walk.next_action(stray=True))
    swarm.rng.shuffle(actions)
    domain = replace(walk.domain, actions=tuple(actions), functions=tuple(walk.functions))
    draft = Draft(domain, replace(walk.problem, values=tuple(walk.values)), limit=400)
    return choose_goal(swarm, draft, walk.atoms, walk.formulas)


class _Walk:
    def __init__(self, words: Vocabulary) -> None:
        self.words, self.swarm = words, words.swarm
        swarm = self.swarm
        derived, rules = derived_predicates(words)
        basic = [*words.fluents, *words.statics]
        self.signatures = {predicate.name: predicate for predicate in (*basic, *derived)}
        self.formulas = Formulas(words, [*words.fluents, *self.signatures.values(), *derived])
        self.atoms = [atom for p in self.signatures.values() for atom in words.atoms(p)]
        self.prices = Prices(swarm)
        self.functions: list[Signature] = []
        self.values: list[tuple[FunctionTerm, Fraction]] = []
        predicates = swarm.rng.sample(list(self.signatures.values()), len(self.signatures))
        self.domain = Domain(
            "fuzz",
            types=words.declared_types(),
            constants=tuple(words.constants),
            predicates=tuple(predicates),
            rules=tuple(rules),
        )
        objects = tuple(thing for thing in words.objects if thing not in words.constants)
        init = tuple(atom for predicate in basic for atom in self._initial_atoms(predicate))
        self.problem = Problem("fuzz-task", "fuzz", objects, init, metric=self.prices.metric)
        self.compiler = Compiler(self.domain, self.problem, [p.name for p in words.fluents])
        self.space = Space(self.compiler.initial, (), self.compiler.layers(self.domain))
        self.tests = [(atom, self.compiler.test(atom, {})) for atom in self.atoms]
        self.state = self.space.initial
        self.changed = 0
        self.parameters: list[Typed] = []
        self.binding: dict[str, str] = {}

    def next_action(self, stray: bool = False) -> Action:
        """A stray action is not made to apply, and may have a parameter of an empty type."""
        swarm, rng = self.swarm, self.swarm.rng
        self.parameters, self.binding = [], {}
        needed = [self._lift(atom) for atom in self._facts_to_need()]
        for _ in range(rng.choice((0, 1, 1, 2)) if self.words.objects else 0):
            if len(self.parameters) < min(self.words.max_arity + 1, 3):
                self._parameter(rng.choice(self.words.objects), ROOT)
        if stray and self.words.parents and len(self.parameters) < 3:
            name = swarm.names.variable(len(self.parameters))
            self.parameters.append(Typed(name, self.words.type_within(ROOT)))
        parts = [*needed, *self._guards(stray)]
        if parts and swarm.habit("duplicates", 0.15):
            parts.append(rng.choice(parts))
        rng.shuffle(parts)
        if len(parts) > 1 and swarm.habit("nested conjunctions", 0.12):
            parts = [parts[0], And(tuple(parts[1:]))]
        changes = effects(self.formulas, self._scope(), needed, None if stray else self._holds)
        changes += self._cost()
        if swarm.habit("shuffled effects", 0.7):
            rng.shuffle(changes)
        parameters = tuple(rng.sample(self.parameters, len(self.parameters)))
        action = Action(swarm.names.new("a"), parameters, And(tuple(parts)), tuple(changes))
        if not stray:
            step = self.compiler.step(action, self.binding, ALWAYS)
            after = self.space.close(self.space.change(self.state, step.changes))
            self.state, self.changed = after, after ^ self.state or self.changed
        return action

    def twin(self, action: Action) -> Action:
        """Nearly the same action, to tempt a planner that drops duplicate or dominated ones."""
        rng = self.swarm.rng
        if self.swarm.chance(0.6) and (similar := variations(action)):
            action = rng.choice(similar)
        changes = [effect for effect in action.effects if not isinstance(effect, Increase)]
        name = self.swarm.names.new("a")
        return replace(action, name=name, effects=(*changes, *self.prices.effects()))

    def _initial_atoms(self, predicate: Signature) -> list[Atom]:
        atoms, rng = self.words.atoms(predicate), self.swarm.rng
        if predicate in self.words.statics:
            share = rng.choice((0.3, 0.5, 0.7))
        else:
            share = rng.choice((0, 0.5, 1, 1.5, 2.5)) / max(len(atoms), 2)
        return [atom for atom in atoms if self.swarm.chance(share)]

    def _facts_to_need(self) -> list[Atom]:
        swarm, rng = self.swarm, self.swarm.rng
        true = [(atom, test.true) for atom, test in self.tests if test.holds(self.state)]
        new = [atom for atom, bit in true if bit & self.changed]
        static = [atom for atom, bit in true if not bit]
        derived = [atom for atom, bit in true if bit & self.space.derived]
        fluent = [atom for atom, bit in true if bit]
        odds = ((new, 0.85), (fluent, 0.45 if new else 0.85), (static, 0.55), (derived, 0.6))
        facts = [rng.choice(atoms) for atoms, chance in odds if atoms and swarm.chance(chance)]
        return list(dict.fromkeys(facts))

    def _lift(self, fact: Atom) -> Atom:
        things = {thing.name: thing for thing in self.words.objects}
        slots = self.signatures[fact.predicate].parameters
        pairs = zip(fact.terms, slots, strict=True)
        return Atom(fact.predicate, tuple(self._term(things[n], slot.types) for n, slot in pairs))

    def _term(self, thing: Typed, slot: Types) -> str:
        if thing in self.words.constants and self.swarm.chance(0.4):
            return thing.name
        for parameter in self.parameters:
            same = self.binding[parameter.name] == thing.name
            reuse = len(self.parameters) > 2 or self.swarm.chance(0.8)
            if same and reuse and self.words.fits(parameter.types, slot):
                return parameter.name
        return self._parameter(thing, slot)

    def _parameter(self, thing: Typed, slot: Types) -> str:
        name = self.swarm.names.variable(len(self.parameters))
        self.parameters.append(Typed(name, self.words.type_within(slot, thing.types)))
        self.binding[name] = thing.name
        return name

    def _scope(self) -> list[Typed]:
        constants = self.words.constants
        return [*self.parameters, *self.swarm.rng.sample(constants, min(2, len(constants)))]

    def _holds(self, condition: Condition) -> bool:
        return self.compiler.test(condition, self.binding).holds(self.state)

    def _guards(self, stray: bool) -> list[Condition]:
        """The parts of a precondition that are more than a fact."""
        swarm, formulas, scope = self.swarm, self.formulas, self._scope()
        negation = swarm.uses("negative-preconditions")
        guards: list[Condition] = []
        if negation and swarm.chance(0.6):
            atoms = (formulas.atom(scope, focus=self.parameters) for _ in range(4))
            guards += [Not(atom) for atom in atoms if atom and (stray or not self._holds(atom))][:1]
        if swarm.chance(0.5) and (equality := formulas.equality(scope)):
            if stray or self._holds(equality):
                guards.append(equality)
            elif negation:
                guards.append(Not(equality))
        if stray:
            guards.append(formulas.literal(scope))
        elif formulas.connectives and swarm.chance(0.65):
            drawn = (formulas.condition(scope) for _ in range(5))
            if guard := next(filter(self._holds, drawn), None):
                guards.append(guard)
        return guards

    def _cost(self) -> tuple[Effect, ...]:
        swarm = self.swarm
        if not (self.prices.metric and swarm.habit("functions", 0.4) and swarm.chance(0.7)):
            return self.prices.effects()
        scope = self._scope()
        terms = swarm.rng.sample(scope, min(len(scope), swarm.rng.randint(1, 2)))
        slots = [Typed(swarm.names.variable(n), term.types) for n, term in enumerate(terms)]
        function = Signature(swarm.names.new("f"), tuple(slots))
        self.functions.append(function)
        self.values += [
            (FunctionTerm(function.name, atom.terms), Fraction(self.prices.draw()))
            for atom in self.words.atoms(function)
        ]
        increase = Increase(FunctionTerm(function.name, tuple(term.name for term in terms)))
        fee = self.prices.effects() if swarm.habit("fees", 0.1) else ()
        return (increase, *fee)
