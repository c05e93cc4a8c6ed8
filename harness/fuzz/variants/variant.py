"""Metamorphic relations: variants of a task, each with a way to carry plans across.

Nothing here predicts a cost. A plan is carried to the other task and replayed there, and only a
plan that replays counts against a planner. So a violation always comes with its proof.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from harness.catalog.seeded import Seeded
from harness.domains import PddlTask
from harness.model import Known, Plan, Task
from harness.model.plan import format_step
from harness.pddl import syntax, walk
from harness.pddl.compression import like_the_others
from harness.pddl.edits import with_constants
from harness.pddl.timed_steps import GAP, TimedStep, in_turn, last_end, timed_plan, timed_steps


def _same(plan: Plan) -> Plan:
    return plan


@dataclass(frozen=True)
class Variant:
    task: Task
    change: str
    """What was done, to follow "a variant with"."""
    forward: Callable[[Plan], Plan] = _same
    backward: Callable[[Plan], Plan] = _same
    known: Known | None = None


def carry(source: Any, target: Any, image: Callable[[Any], Any]) -> Callable[[Plan], Plan]:
    """Carries a plan from one task to another, by the image of each state on its path."""
    return lambda plan: target.plan_from_path(map(image, source.path_of(plan)))


class Editor:
    """A PDDL task that a relation is changing. `plan` is a valid one, if any is at hand."""

    def __init__(self, task: PddlTask, plan: Plan | None, rng: Seeded) -> None:
        self.task, self.plan, self.rng = task, plan, rng
        self.domain, self.problem = task.domain, task.problem
        nodes = walk.nodes(self.domain, *self.problem.objects)
        self._taken = {node.name for node in nodes if hasattr(node, "name")}

    def fresh(self, stem: str) -> str:
        name = walk.fresh_name(stem, self._taken)
        self._taken.add(name)
        return name

    def flag(self, stem: str, *parameters: syntax.Typed) -> str:
        predicate = syntax.Signature(self.fresh(stem), parameters)
        self.domain = replace(self.domain, predicates=(*self.domain.predicates, predicate))
        return predicate.name

    def add_action(
        self, stem: str, needs: syntax.Condition, effects: Iterable[syntax.Effect]
    ) -> str:
        """Returns the new action's one step, for `followed_by`."""
        is_priced = self.problem.metric == syntax.MINIMIZE_TOTAL_COST and not self.task.temporal
        cost = [syntax.Increase(Fraction(1))] if is_priced else []
        plain = syntax.Action(self.fresh(stem), (), needs, (*effects, *cost))
        action = like_the_others(plain, self.domain)
        self.set_actions(self.shuffled((*self.domain.all_actions, action)))
        named = walk.named_terms(action)
        self.domain, self.problem = with_constants(self.domain, self.problem, named)
        return format_step(action.name) + ("" if action is plain else " [1]")

    def followed_by(self, *steps: str) -> Callable[[Plan], Plan]:
        """Appends the steps to a plan. In a temporal task they follow its last end."""

        def timed(plan: Plan) -> Plan:
            start = last_end(timed_steps(plan)) + GAP
            return plan + timed_plan(in_turn(map(TimedStep.of, steps), start))

        return timed if self.task.temporal else lambda plan: plan + steps

    def set_actions(self, actions: Iterable[syntax.AnyAction]) -> None:
        self.domain = self.domain.with_actions(actions)

    def shuffled(self, items: tuple) -> tuple:
        return tuple(self.rng.shuffled(items))

    def built(self) -> PddlTask:
        return PddlTask.from_trees(self.domain, self.problem)
