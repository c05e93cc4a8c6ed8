"""Guesses at mutex groups, by invariant synthesis on the schemas (Helmert 2009).

A candidate such as {at(x, *), in(x, *)} grows until each action that adds one of its atoms also
consumes one. Nothing here needs to be sound: `mutexes` proves or rejects each ground group.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from harness.ground.propositional import Propositional
from harness.ground.relations import at_positions
from harness.ground.schemas import Literal, Row, Schema, conjuncts

# Actions that consume many atoms at once have exponentially many invariants, which all say much the
# same. These bounds keep the search polynomial, and leave every predicate its turn.
_MAX_CHOICES = 32
_MAX_FINDS_PER_SEED = 8
_MAX_DEAD_ENDS_PER_SEED = 64

_Positions = tuple[int, ...]
_Candidate = dict[str, _Positions]
"""For each predicate, the positions of the arguments that all atoms of one group share."""


class _Add(NamedTuple):
    atom: Literal
    consumed: list[Literal]
    """The atoms that are both required and deleted whenever this one is added."""


class _Census(NamedTuple):
    """Shared arguments, by how many atoms of their group are true at the start."""

    any_number: frozenset[Row]
    some: frozenset[Row]
    several: frozenset[Row]

    def plus(self, other: "_Census") -> "_Census":
        several = self.several | other.several | (self.some & other.some)
        return _Census(self.any_number | other.any_number, self.some | other.some, several)

    @property
    def hopeless(self) -> bool:
        return len(self.several) == len(self.any_number)


def candidate_groups(schemas: Iterable[Schema], task: Propositional) -> list[tuple[int, ...]]:
    """Sets of two or more atoms, of which exactly one is true at the start."""
    synthesis = _Synthesis(schemas, task)
    groups: dict[tuple[int, ...], None] = {}
    for predicate, positions in _seeds(task):
        for candidate, census in islice(synthesis.grow(predicate, positions), _MAX_FINDS_PER_SEED):
            parts = [synthesis.instances(*part) for part in candidate.items()]
            for shared in census.some - census.several:
                atoms = [atom for part in parts for atom in part.get(shared, ())]
                if len(atoms) > 1:
                    groups[tuple(sorted(atoms))] = None
    return sorted(groups)


def _seeds(task: Propositional) -> Iterator[tuple[str, _Positions]]:
    for predicate, numbers in task.numbers.items():
        if numbers and next(iter(numbers.values())) not in task.layers:
            arity = len(next(iter(numbers)))
            choices = (c for size in range(arity, -1, -1) for c in combinations(range(arity), size))
            for positions in islice(choices, _MAX_CHOICES):
                yield predicate, positions


def _adds(schema: Schema) -> Iterator[_Add]:
    root = schema.root
    for block in (root, *schema.nested):
        if not (block.rows and block.adds):
            continue
        blocks = [root] if block is root else [root, block]
        required = {
            p for each in blocks for p in conjuncts(each.condition) if isinstance(p, Literal)
        }
        consumed = [atom for each in blocks for atom in each.deletes if atom in required]
        for atom in block.adds:
            if atom not in required:
                yield _Add(atom, consumed)


class _Synthesis:
    def __init__(self, schemas: Iterable[Schema], task: Propositional) -> None:
        self._task = task
        self._adds: dict[str, list[_Add]] = {}
        for schema in schemas:
            for add in _adds(schema):
                self._adds.setdefault(add.atom.predicate, []).append(add)
        self._seen: set[frozenset[tuple[str, _Positions]]] = set()
        self._instances: dict[tuple[str, _Positions], dict[Row, list[int]]] = {}
        self._censuses: dict[tuple[str, _Positions], _Census] = {}

    def instances(self, predicate: str, positions: _Positions) -> dict[Row, list[int]]:
        """The predicate's atoms, by their shared arguments."""
        found = self._instances.get((predicate, positions))
        if found is None:
            found = self._instances[predicate, positions] = {}
            shared = at_positions(positions)
            for fact, atom in self._task.numbers[predicate].items():
                found.setdefault(shared(fact), []).append(atom)
        return found

    def _census(self, predicate: str, positions: _Positions) -> _Census:
        if (predicate, positions) not in self._censuses:
            instances, initial = self.instances(predicate, positions), self._task.initial
            some = [key for key, atoms in instances.items() if not initial.isdisjoint(atoms)]
            several = [key for key in some if len(initial.intersection(instances[key])) > 1]
            census = _Census(frozenset(instances), frozenset(some), frozenset(several))
            self._censuses[predicate, positions] = census
        return self._censuses[predicate, positions]

    def grow(self, predicate: str, positions: _Positions) -> Iterator[tuple[_Candidate, _Census]]:
        """The balanced candidates that contain this seed and that no earlier seed gave."""
        # An entry is a candidate, its census, the adds that it may not balance, and a part to add.
        stack: list[tuple[_Candidate, _Census | None, list[_Add], str, _Positions]]
        stack, dead_ends = [({}, None, [], predicate, positions)], 0
        while stack and dead_ends < _MAX_DEAD_ENDS_PER_SEED:
            candidate, census, adds, predicate, positions = stack.pop()
            candidate = {**candidate, predicate: positions}
            if (key := _canonical(candidate)) in self._seen:
                continue
            self._seen.add(key)
            part = self._census(predicate, positions)
            census = census.plus(part) if census else part
            if census.hopeless:
                dead_ends += 1
                continue
            adds = adds + self._adds.get(predicate, [])
            while adds:
                if (options := _repairs(candidate, adds.pop())) is not None:
                    stack += [(candidate, census, adds, *option) for option in reversed(options)]
                    dead_ends += not options
                    break
            else:
                yield candidate, census


def _repairs(candidate: _Candidate, add: _Add) -> list[tuple[str, _Positions]] | None:
    """The parts of which each would balance the add; None if it is balanced already."""
    shared = at_positions(candidate[add.atom.predicate])(add.atom.terms)
    for predicate, terms, _ in add.consumed:
        if predicate in candidate and at_positions(candidate[predicate])(terms) == shared:
            return None
    options = []
    for predicate, terms, _ in add.consumed:
        if predicate not in candidate:
            places = [[i for i, term in enumerate(terms) if term == each] for each in shared]
            for positions in islice(product(*places), _MAX_CHOICES):
                if len(set(positions)) == len(positions):
                    options.append((predicate, positions))
    return options


def _canonical(candidate: _Candidate) -> frozenset[tuple[str, _Positions]]:
    """The same for candidates that differ only in the order of the shared arguments."""
    first = candidate[min(candidate)]
    if len(first) < 2:
        return frozenset(candidate.items())
    order = sorted(range(len(first)), key=first.__getitem__)
    return frozenset((name, tuple(each[i] for i in order)) for name, each in candidate.items())
