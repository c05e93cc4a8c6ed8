"""Three admissible heuristics. LM-cut is not consistent, so A* must reopen states for it."""

from .relaxation import INFINITY, Relaxation
from .syntax import Cost
from .task import TRUE, Task, holds


class Heuristic:
    def estimate(self, state: int) -> Cost:
        """A lower bound on the cost to the goal; INFINITY for a dead end."""
        raise NotImplementedError


class Blind(Heuristic):
    def __init__(self, task: Task, bug: str) -> None:
        self.goal = task.goal or TRUE
        costs = [operator.cost for operator in task.operators]
        if bug == "blind-overlooks-free-actions":
            costs = [cost for cost in costs if cost]
        self.cheapest = min(costs, default=0)

    def estimate(self, state: int) -> Cost:
        return 0 if holds(self.goal, state) else self.cheapest


class HMax(Heuristic):
    def __init__(self, task: Task, bug: str) -> None:
        self.graph = Relaxation(task, bug)
        self.bug = bug
        self.counted = (task.goal or TRUE)[0] if bug == "goal-count-taken-as-lower-bound" else 0
        self.cheapest = min((operator.cost for operator in task.operators), default=0)

    def estimate(self, state: int) -> Cost:
        value = self.graph.explore(self.graph.sources(state), self.graph.costs)[0]
        if self.bug == "large-estimate-taken-as-dead-end" and value >= 2**15 - 1:
            return INFINITY
        if self.bug == "estimates-rounded-up" and value != INFINITY:
            value = -(-value // 1)
        return max(value, (self.counted & ~state).bit_count() * self.cheapest)


class LandmarkCut(Heuristic):
    def __init__(self, task: Task, bug: str) -> None:
        self.graph = Relaxation(task, bug)
        self.bug = bug

    def estimate(self, state: int) -> Cost:
        sources = self.graph.sources(state)
        costs = list(self.graph.costs)
        total: Cost = 0
        while True:
            value, supporters = self.graph.explore(sources, costs)
            if value in (0, INFINITY):
                return total + value
            cut = self._cut(costs, supporters)
            cheapest = min(cut, key=costs.__getitem__)
            price = costs[cheapest]
            total += price
            for payer in [cheapest] if self.bug == "lmcut-discounts-only-the-cheapest" else cut:
                costs[payer] -= price

    def _cut(self, costs: list[Cost], supporters: list[int]) -> list[int]:
        """The operators that enter the zone from which the goal is free: a plan needs one."""
        graph = self.graph
        zone = {graph.goal}
        stack = [graph.goal]
        entering = []
        while stack:
            for rule in graph.achievers[stack.pop()]:
                supporter = supporters[rule]
                if supporter < 0 or supporter in zone:
                    continue
                if costs[graph.payers[rule]]:
                    entering.append(rule)
                else:
                    zone.add(supporter)
                    stack.append(supporter)
        return sorted({graph.payers[rule] for rule in entering if supporters[rule] not in zone})


HEURISTICS = {"lmcut": LandmarkCut, "hmax": HMax, "blind": Blind}
