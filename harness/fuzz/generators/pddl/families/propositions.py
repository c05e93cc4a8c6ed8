"""Building tasks whose actions have no parameters, fact by fact."""

from collections.abc import Iterable, Sequence

from harness.fuzz.generators.pddl.costs import Prices
from harness.fuzz.generators.pddl.draft import Draft
from harness.fuzz.generators.profile import Swarm
from harness.pddl.syntax import (
    Action,
    Add,
    And,
    Atom,
    Condition,
    Delete,
    Domain,
    Effect,
    Increase,
    Not,
    Problem,
    Signature,
    Typed,
)


class Propositions:
    def __init__(self, swarm: Swarm, longest_path: int = 200) -> None:
        self.swarm = swarm
        self.prices = Prices(swarm, longest_path)
        self.atoms: list[Atom] = []
        self._predicates: list[Signature] = []
        self._constants: list[str] = []
        self._actions: list[Action] = []

    def facts(self, count: int) -> list[Atom]:
        """New facts: predicates of their own, or one predicate over constants."""
        names = self.swarm.names
        if count > 1 and self.swarm.habit("facts over constants", 0.3):
            self._constants += names.several("o", max(0, count - len(self._constants)))
            predicate = Signature(names.new("p"), (Typed(names.variable(0)),))
            self._predicates.append(predicate)
            atoms = [Atom(predicate.name, (name,)) for name in self._constants[:count]]
        else:
            atoms = [Atom(name) for name in names.several("p", count)]
            self._predicates += [Signature(atom.predicate) for atom in atoms]
        self.atoms += atoms
        return atoms

    def action(
        self,
        needs: Iterable[Condition],
        adds: Iterable[Atom],
        deletes: Iterable[Atom] = (),
        cost: int | None = None,
        more: Sequence[Effect] = (),
    ) -> None:
        effects = (*map(Delete, deletes), *map(Add, adds), *more, *self.prices.effects(cost))
        self._actions.append(Action(self.swarm.names.new("a"), (), And(tuple(needs)), effects))

    def add_twins(self) -> None:
        """Copies that need more, destroy more or differ in cost: bait for pruning."""
        rng = self.swarm.rng
        for action in rng.sample(self._actions, len(self._actions) // 2):
            assert isinstance(action.precondition, And)
            needs, effects, fact = action.precondition.parts, action.effects, rng.choice(self.atoms)
            way = rng.choice(("needs", "destroys", "destroys", "costs"))
            if way == "needs":
                negated = self.swarm.uses("negative-preconditions") and self.swarm.chance(0.6)
                needs += (Not(fact) if negated else fact,)
            elif way == "costs" and self.prices.metric:
                effects = tuple(effect for effect in effects if not isinstance(effect, Increase))
                effects += self.prices.effects()
            else:
                effects += tuple(map(Delete, dict.fromkeys((fact, rng.choice(self.atoms)))))
            self._actions.append(Action(self.swarm.names.new("a"), (), And(needs), effects))

    def draft(
        self, init: Iterable[Atom], goal: Iterable[Condition] = (), limit: int = 600
    ) -> Draft:
        rng = self.swarm.rng
        if self.swarm.chance(0.8):
            rng.shuffle(self._actions)
            rng.shuffle(self._predicates)
        domain = Domain(
            "fuzz",
            constants=tuple(map(Typed, self._constants)),
            predicates=tuple(self._predicates),
            actions=tuple(self._actions),
        )
        problem = Problem(
            "fuzz-task", "fuzz", init=tuple(init), goal=And(tuple(goal)), metric=self.prices.metric
        )
        return Draft(domain, problem, limit)
