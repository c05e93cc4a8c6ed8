"""Tasks on a map of one-way roads: errands, parcels and locked gates, as people model them."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from harness.fuzz.generators.pddl.costs import Prices
from harness.fuzz.generators.pddl.draft import Draft
from harness.fuzz.generators.profile import Swarm
from harness.model.plan import split_step
from harness.pddl.syntax import (
    Action,
    Add,
    And,
    Atom,
    Condition,
    Delete,
    Domain,
    Effect,
    FunctionTerm,
    Increase,
    Problem,
    Signature,
    Typed,
)


def routes(swarm: Swarm, low: int, high: int) -> Draft:
    """One traveller and one destination. Long roads are dear, so cheap paths are found late."""
    swarm.favour("action-costs", 0.7)
    world = _World(swarm, swarm.size(low, high))
    world.travel()
    world.goal.append(Atom(world.at, (world.places[-1],)))
    return world.draft()


def closed_roads(swarm: Swarm) -> Draft | None:
    """Some roads have no toll, one of them on the best way. A default toll would open them."""
    swarm.favour("action-costs", 1)
    draft = routes(swarm, 4, 10)
    reached = draft.solve()
    if reached.goal is None:
        return None
    closed = tuple(split_step(swarm.rng.choice(reached.plan(reached.goal)))[1:])
    values = [pair for pair in draft.problem.values if pair[0].terms != closed]
    kept = tuple(pair for pair in values if swarm.chance(0.9))
    return Draft(draft.domain, replace(draft.problem, values=kept)) if kept else None


def errands(swarm: Swarm, places: int = 4, loads: int = 2) -> Draft:
    """Places to visit or parcels to carry: shared subgoals, and objects that are nearly alike."""
    swarm.favour("action-costs", 0.4)
    rng = swarm.rng
    world = _World(swarm, rng.randint(places - 1, places + 1))
    if swarm.chance(0.4):
        seen = world.predicate(world.place)
        world.travel(Add(Atom(seen, (world.y,))))
        world.goal += [
            Atom(seen, (p,)) for p in rng.sample(world.places, min(loads + 1, places - 1))
        ]
    else:
        world.travel()
        world.parcels(rng.randint(max(2, loads - 1), loads))
    if swarm.chance(0.4):
        world.goal.append(Atom(world.at, (rng.choice(world.places),)))
    return world.draft()


class _World:
    def __init__(self, swarm: Swarm, size: int) -> None:
        self.swarm, self.prices = swarm, Prices(swarm, longest_path=200 + size * size)
        self.x, self.y = swarm.names.variable(0), swarm.names.variable(1)
        self.types: list[Typed] = []
        self.objects: list[Typed] = []
        self.predicates: list[Signature] = []
        self.functions: list[Signature] = []
        self.actions: list[Action] = []
        self.init: list[Atom] = []
        self.values: list[tuple[FunctionTerm, Fraction]] = []
        self.goal: list[Condition] = []
        self.place, self.places = self.things(size)
        self.at = self.predicate(self.place)
        self.init.append(Atom(self.at, (self.places[0],)))

    def things(self, count: int) -> tuple[str, list[str]]:
        kind = self.swarm.names.new("t") if self.swarm.uses("typing") else "object"
        self.types += [Typed(kind)] if kind != "object" else []
        names = self.swarm.names.several("o", count)
        self.objects += [Typed(name, (kind,)) for name in names]
        return kind, names

    def predicate(self, *kinds: str) -> str:
        self.predicates.append(Signature(self.swarm.names.new("p"), self._slots(kinds)))
        return self.predicates[-1].name

    def action(self, kinds: Sequence[str], needs: list[Atom], effects: Sequence[Effect]) -> None:
        name = self.swarm.names.new("a")
        self.actions.append(Action(name, self._slots(kinds), And(tuple(needs)), tuple(effects)))

    def travel(self, *more: Effect) -> None:
        swarm, ends, both = self.swarm, (self.x, self.y), (self.place, self.place)
        road, roads = self.predicate(*both), self._roads()
        self.init += [Atom(road, (self.places[a], self.places[b])) for a, b in roads]
        here = Atom(self.at, (self.x,))
        effects = [Delete(here), Add(Atom(self.at, (self.y,))), *more]
        if self.prices.metric:
            toll = swarm.names.new("f")
            self.functions.append(Signature(toll, self._slots(both)))
            effects.append(Increase(FunctionTerm(toll, ends)))
            by_length = swarm.chance(0.6)
            for a, b in roads:
                cost = sum(
                    self.prices.draw() for _ in range(min(abs(a - b), 9) if by_length else 1)
                )
                term = FunctionTerm(toll, (self.places[a], self.places[b]))
                self.values.append((term, Fraction(cost)))
        self.action(both, [here, Atom(road, ends)], effects)

    def parcels(self, count: int) -> None:
        swarm, rng = self.swarm, self.swarm.rng
        parcel, parcels = self.things(count)
        lying = Atom(self.predicate(parcel, self.place), (self.x, self.y))
        held, here = Atom(self.predicate(parcel), (self.x,)), Atom(self.at, (self.y,))
        hand = [Atom(self.predicate())] if swarm.chance(0.6) else []
        self.init += hand
        take = [Delete(lying), Add(held), *map(Delete, hand), *self.prices.effects()]
        leave = [Add(lying), Delete(held), *map(Add, hand), *self.prices.effects()]
        self.action((parcel, self.place), [here, lying, *hand], take)
        self.action((parcel, self.place), [here, held], leave)
        depots = rng.sample(self.places, 2)
        for name in parcels:
            self.init.append(Atom(lying.predicate, (name, rng.choice(depots))))
            self.goal.append(Atom(lying.predicate, (name, rng.choice(self.places))))

    def draft(self) -> Draft:
        rng = self.swarm.rng
        rng.shuffle(self.objects)
        rng.shuffle(self.init)
        domain = Domain(
            "fuzz",
            types=tuple(self.types),
            predicates=tuple(self.predicates),
            functions=tuple(self.functions),
            actions=tuple(self.actions),
        )
        facts = tuple(self.objects), tuple(self.init), tuple(self.values)
        goal = And(tuple(self.goal))
        return Draft(domain, Problem("fuzz-task", "fuzz", *facts, goal, self.prices.metric))

    def _slots(self, kinds: Sequence[str]) -> tuple[Typed, ...]:
        return tuple(Typed(self.swarm.names.variable(n), (kind,)) for n, kind in enumerate(kinds))

    def _roads(self) -> list[tuple[int, int]]:
        """A line of places with roads that skip ahead, lead back, or stay put."""
        swarm, size = self.swarm, len(self.places)
        reach = max(2, size // swarm.rng.choice((3, 5, 8)))
        roads = {(a, a + 1) for a in range(size - 1) if swarm.chance(1 - 0.3 / size)}
        for _ in range(swarm.rng.randint(size, 2 * size)):
            a = swarm.rng.randrange(size)
            roads.add((a, min(size - 1, max(0, a + swarm.rng.randint(-reach, reach)))))
        if size < 12 and swarm.chance(0.6):
            roads |= {(b, a) for a, b in roads}
        return sorted(roads)
