"""The state space of a compiled task, and uniform-cost search over any state space."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import Generic, TypeVar

from harness.fuzz.generators.pddl.bitsets import Change, Step, Test
from harness.model import Plan

S = TypeVar("S", bound=Hashable)


@dataclass
class Reached(Generic[S]):
    """The states that a search expanded, cheapest first, with the way to each."""

    costs: dict[S, float] = field(default_factory=dict)
    parents: dict[S, tuple[S, str]] = field(default_factory=dict)
    goal: S | None = None
    complete: bool = False
    """No other state is reachable."""

    def path(self, state: S) -> list[S]:
        states = [state]
        while states[-1] in self.parents:
            states.append(self.parents[states[-1]][0])
        return states[::-1]

    def plan(self, state: S) -> Plan:
        return tuple(self.parents[each][1] for each in self.path(state)[1:])


def cheapest_first(
    start: S,
    successors: Callable[[S], Iterable[tuple[S, float, str]]],
    limit: int,
    is_goal: Callable[[S], bool] | None = None,
    count_steps: bool = False,
) -> Reached[S]:
    """Expand states until a goal is met, none is left, or `limit` have been expanded."""
    reached: Reached[S] = Reached()
    costs, parents = reached.costs, reached.parents
    best: dict[S, float] = {start: 0}
    queue: list[tuple[float, int, S]] = [(0, 0, start)]
    pushed = 0
    while queue:
        cost, _, state = heappop(queue)
        if state in costs:
            continue
        if len(costs) >= limit:
            return reached
        costs[state] = cost
        if is_goal and is_goal(state):
            reached.goal = state
            return reached
        for successor, price, label in successors(state):
            total = cost + (1 if count_steps else price)
            if successor not in best or total < best[successor]:
                best[successor], parents[successor] = total, (state, label)
                pushed += 1
                heappush(queue, (total, pushed, successor))
    reached.complete = True
    return reached


class Space:
    """States hold their derived atoms. Subclasses override the rules to misread them."""

    def __init__(
        self, initial: int, steps: Sequence[Step], layers: Sequence[Sequence[tuple[Test, int]]] = ()
    ) -> None:
        self.steps, self.layers = steps, layers
        self.derived = sum({head for layer in layers for _, head in layer})
        self._closures: dict[int, int] = {}
        self.initial = self.close(initial)
        self._needs = [(*step.precondition, step) for step in steps]

    def successors(self, state: int) -> list[tuple[int, int, str]]:
        found = []
        for true, false, choices, step in self._needs:
            if state & true == true and not state & false:
                name, precondition, changes, cost = step
                if not choices or precondition.holds(state):
                    after = self.change(state, changes)
                    if after != state:
                        found.append((self.close(after) if self.derived else after, cost, name))
        return found

    def change(self, state: int, changes: Sequence[Change]) -> int:
        if len(changes) == 1:
            return state & ~changes[0][2] | changes[0][1]
        add, delete = self.fired(state, changes)
        return state & ~delete | add

    @staticmethod
    def fired(state: int, changes: Sequence[Change]) -> tuple[int, int]:
        add = delete = 0
        for condition, adds, deletes in changes:
            if condition.holds(state):
                add, delete = add | adds, delete | deletes
        return add, delete

    def close(self, state: int) -> int:
        basic = state & ~self.derived
        if basic not in self._closures:
            self._closures[basic] = self.derive(basic)
        return self._closures[basic]

    def derive(self, state: int) -> int:
        for layer in self.layers:
            before = None
            while state != before:
                before, state = state, self.sweep(state, layer)
        return state

    @staticmethod
    def sweep(state: int, layer: Sequence[tuple[Test, int]]) -> int:
        for body, head in layer:
            if not state & head and body.holds(state):
                state |= head
        return state

    def search(
        self, limit: int, goal: Test | None = None, count_steps: bool = False
    ) -> Reached[int]:
        is_goal = goal.holds if goal else None
        return cheapest_first(self.initial, self.successors, limit, is_goal, count_steps)
