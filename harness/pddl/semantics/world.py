"""A state that changes in place, with the indexes that quantifiers search."""

from collections.abc import Callable, Collection, Iterable
from operator import itemgetter

Fact = tuple[str, ...]
"""A ground atom: the predicate, then the arguments."""


def picker(keys: Collection) -> Callable[..., tuple]:
    """Like `itemgetter`, but the result is a tuple for any number of keys."""
    if len(keys) > 1:
        return itemgetter(*keys)
    if not keys:
        return lambda _: ()
    (key,) = keys
    return lambda source: (source[key],)


class _Binding(dict[str, str]):
    """Variables stand for their values, and every other name for itself."""

    def __missing__(self, name: str) -> str:
        self[name] = name
        return name


class World:
    def __init__(self, facts: Iterable[Fact]) -> None:
        self.facts = set(facts)
        self.binding: dict[str, str] = _Binding()
        self.derived: set[str] = set()
        """The derived predicates whose facts are up to date."""
        self._indexes: dict[str, dict[tuple[int, ...], tuple[Callable, dict]]] = {}

    def matching(self, predicate: str, places: tuple[int, ...], values: Fact) -> Collection[Fact]:
        """The predicate's facts that have these values in these places."""
        try:
            return self._indexes[predicate][places][1].get(values, ())
        except KeyError:
            key = picker(places)
            index: dict[Fact, set[Fact]] = {}
            for fact in self.facts:
                if fact[0] == predicate:
                    index.setdefault(key(fact), set()).add(fact)
            self._indexes.setdefault(predicate, {})[places] = key, index
            return index.get(values, ())

    def add(self, fact: Fact) -> None:
        self.facts.add(fact)
        if fact[0] in self._indexes:
            for key, index in self._indexes[fact[0]].values():
                index.setdefault(key(fact), set()).add(fact)

    def discard(self, fact: Fact) -> None:
        if fact in self.facts:
            self.facts.remove(fact)
            if fact[0] in self._indexes:
                for key, index in self._indexes[fact[0]].values():
                    index[key(fact)].remove(fact)
