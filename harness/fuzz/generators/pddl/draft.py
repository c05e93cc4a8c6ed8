"""A generated task before it is written down, and the reference's answer to it."""

from dataclasses import dataclass
from functools import cached_property

from harness.fuzz.generators.pddl.bitsets import Compiler, Step
from harness.fuzz.generators.pddl.space import Reached, Space
from harness.pddl.syntax import Add, Delete, Domain, Effect, ForallEffect, Problem, When


@dataclass
class Draft:
    domain: Domain
    problem: Problem
    limit: int = 1500
    """The reference drops the task if it has no answer after expanding this many states."""

    @cached_property
    def compiler(self) -> Compiler:
        effects = tuple(effect for action in self.domain.actions for effect in action.effects)
        return Compiler(self.domain, self.problem, _written(effects))

    @cached_property
    def steps(self) -> list[list[Step]]:
        """The ground steps of each action."""
        return [self.compiler.steps(action) for action in self.domain.actions]

    @cached_property
    def space(self) -> Space:
        steps = [step for group in self.steps for step in group]
        return Space(self.compiler.initial, steps, self.compiler.layers(self.domain))

    def solve(self, count_steps: bool = False) -> Reached[int]:
        return self.space.search(self.limit, self.compiler.test(self.problem.goal, {}), count_steps)


def _written(effects: tuple[Effect, ...]) -> set[str]:
    names = set()
    for effect in effects:
        if isinstance(effect, (Add, Delete)):
            names.add(effect.atom.predicate)
        elif isinstance(effect, (When, ForallEffect)):
            names |= _written(effect.effects)
    return names
