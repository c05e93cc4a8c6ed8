"""Guesses at mutex groups, by invariant synthesis on the schemas (Helmert 2009).

A candidate such as {at(x, *), in(x, *)} grows until each action that adds one of its atoms also
consumes one. Nothing here needs to be sound: `mutexes` proves or rejects each ground group.
"""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import combinations, islice, product
from typing import NamedTuple

from harness.ground.propositional import Propositional
from harness.ground.schemas import Literal, Row, Schema, parts_of

_MAX_CANDIDATES = 20_000
_MAX_SEEDS_PER_PREDICATE = 32

_Candidate = dict[str, tuple[int, ...]]
"""For each predicate, the positions of the arguments that all atoms of one group share."""


class _Add(NamedTuple):
    atom: Literal
    consumed: list[Literal]
    """The atoms that are both required and deleted whenever this one is added."""


def candidate_groups(schemas: Iterable[Schema], task: Propositional) -> list[tuple[int, ...]]:
    """Sets of two or more atoms, of which exactly one is true at the start."""
    groups: dict[tuple[int, ...], None] = {}
    for candidate in _Synthesis(schemas, task).balanced():
        instances: dict[Row, list[int]] = {}
        for predicate, positions in candidate.items():
            for fact, atom in task.numbers[predicate].items():
                instances.setdefault(_shared(fact, positions), []).append(atom)
        for atoms in instances.values():
            if len(atoms) > 1 and len(task.initial.intersection(atoms)) == 1:
                groups[tuple(sorted(atoms))] = None
    return list(groups)


def _shared(terms: Row, positions: tuple[int, ...]) -> Row:
    return tuple([terms[position] for position in positions])


def _adds(schema: Schema) -> Iterator[_Add]:
    root = schema.root
    for block in (root, *schema.nested):
        if not (block.rows and block.adds):
            continue
        blocks = [root] if block is root else [root, block]
        required = [
            part
            for each in blocks
            for part in parts_of(each.condition)
            if isinstance(part, Literal) and part.positive
        ]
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

    def balanced(self) -> Iterator[_Candidate]:
        # Each candidate comes with the adds that are not yet known to be balanced.
        queue = deque((seed, self._adds.get(next(iter(seed)), [])) for seed in self._seeds())
        seen: set[frozenset[tuple[str, tuple[int, ...]]]] = set()
        while queue:
            candidate, adds = queue.popleft()
            for number, add in enumerate(adds):
                shared = _shared(add.atom.terms, candidate[add.atom.predicate])
                if _count(candidate, shared, add.consumed):
                    continue
                for larger, predicate in _refinements(candidate, shared, add):
                    key = _canonical(larger)
                    if key not in seen and len(seen) < _MAX_CANDIDATES:
                        seen.add(key)
                        queue.append((larger, adds[number + 1 :] + self._adds.get(predicate, [])))
                break
            else:
                yield candidate

    def _seeds(self) -> Iterator[_Candidate]:
        for predicate, numbers in self._task.numbers.items():
            if not numbers or next(iter(numbers.values())) in self._task.layers:
                continue
            arity = len(next(iter(numbers)))
            choices = (c for size in range(arity, -1, -1) for c in combinations(range(arity), size))
            for positions in islice(choices, _MAX_SEEDS_PER_PREDICATE):
                yield {predicate: positions}


def _count(candidate: _Candidate, shared: Row, atoms: Iterable[Literal]) -> int:
    """How many of the atoms lie in the group with these shared arguments."""
    count = 0
    for predicate, terms, _ in atoms:
        if predicate in candidate and _shared(terms, candidate[predicate]) == shared:
            count += 1
    return count


def _refinements(candidate: _Candidate, shared: Row, add: _Add) -> Iterator[tuple[_Candidate, str]]:
    """The candidate with one more predicate, in each way that balances this add."""
    for predicate, terms, _ in add.consumed:
        if predicate not in candidate:
            places = [[i for i, term in enumerate(terms) if term == each] for each in shared]
            for positions in islice(product(*places), _MAX_SEEDS_PER_PREDICATE):
                if len(set(positions)) == len(positions):
                    yield {**candidate, predicate: positions}, predicate


def _canonical(candidate: _Candidate) -> frozenset[tuple[str, tuple[int, ...]]]:
    """The same for candidates that differ only in the order of the shared arguments."""
    first = candidate[min(candidate)]
    if len(first) < 2:
        return frozenset(candidate.items())
    order = sorted(range(len(first)), key=first.__getitem__)
    return frozenset((name, tuple(each[i] for i in order)) for name, each in candidate.items())
