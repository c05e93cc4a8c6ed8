"""The state space of a ground task in plain Python, for graph libraries and as a reference.

A state is the tuple of all variables' values, derived ones included.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from operator import add

from harness.ground.task import Axiom, GroundTask, Operator

State = tuple[int, ...]


class Transitions:
    """The states and moves of one task. It holds indexes, so build it once."""

    def __init__(self, task: GroundTask) -> None:
        self._task = task
        self._assignment = [
            (variable, value)
            for variable, (first, end) in enumerate(pairwise(task.first_fact))
            for value in range(end - first)
        ]
        # Each operator is filed under the one fact of its precondition that the fewest share.
        uses = Counter(fact for operator in task.operators for fact in operator.precondition)
        self._always = [n for n, operator in enumerate(task.operators) if not operator.precondition]
        self._filed: list[list[int]] = [[] for _ in self._assignment]
        for number, operator in enumerate(task.operators):
            if operator.precondition:
                self._filed[min(operator.precondition, key=uses.__getitem__)].append(number)
        self._layers = [
            list(axioms) for _, axioms in groupby(sorted(task.axioms), lambda axiom: axiom.layer)
        ]
        self.initial_state = self._derive(list(task.initial))

    def facts(self, state: State) -> set[int]:
        return set(map(add, self._task.first_fact, state))

    def is_goal(self, state: State) -> bool:
        assignments = map(self._assignment.__getitem__, self._task.goal)
        return all(state[variable] == value for variable, value in assignments)

    def successors(self, state: State) -> Iterator[tuple[Operator, State]]:
        """In the order of the task's operators."""
        facts, operators = self.facts(state), self._task.operators
        applicable = [
            number
            for fact in facts
            for number in self._filed[fact]
            if facts.issuperset(operators[number].precondition)
        ]
        for number in sorted(self._always + applicable):
            operator, values = operators[number], list(state)
            writes = operator.effects
            if operator.conditional:
                writes += tuple(f for when, f in operator.conditional if facts.issuperset(when))
            for fact in writes:
                variable, value = self._assignment[fact]
                values[variable] = value
            yield operator, self._derive(values)

    def _derive(self, values: list[int]) -> State:
        if not self._layers:
            return tuple(values)
        values[len(values) - self._task.derived :] = [0] * self._task.derived
        facts = self.facts(tuple(values))
        for axioms in self._layers:
            work = list(axioms)
            waiting: dict[int, list[Axiom]] = {}
            for axiom in work:
                missing = next((fact for fact in axiom.condition if fact not in facts), None)
                if missing is not None:
                    waiting.setdefault(missing, []).append(axiom)
                elif axiom.fact not in facts:
                    facts.remove(axiom.fact - 1)
                    facts.add(axiom.fact)
                    values[self._assignment[axiom.fact][0]] = 1
                    work += waiting.pop(axiom.fact, ())
        return tuple(values)
