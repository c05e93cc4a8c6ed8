"""The delete relaxation as a graph of facts and rules, on which h-max and LM-cut work.

Negative conditions are dropped. A disjunction becomes a new fact with a free rule for each option,
and an axiom a free rule. The effects of one operator are separate rules with one shared cost.
"""

from heapq import heappop, heappush

from .syntax import Cost
from .task import TRUE, Condition, Task, conjoin, indices

INFINITY = float("inf")
FREE = 0
"""The entry of `costs` that the free rules share."""


class Relaxation:
    def __init__(self, task: Task, bug: str) -> None:
        self.bug = bug
        self.readers: list[list[int]] = [[] for _ in task.atoms]
        """For each fact, the rules that need it."""
        self.achievers: list[list[int]] = [[] for _ in task.atoms]
        self.sizes: list[int] = []
        self.adds: list[list[int]] = []
        self.payers: list[int] = []
        """For each rule, its entry of `costs`."""
        self.costs: list[Cost] = [0]
        self._disjunctions: dict[tuple, int] = {}
        self.start = self._new_fact()
        self.goal = self._new_fact()
        self._add_rule(task.goal or TRUE, [self.goal], FREE)
        for layer in task.layers:
            for body, head in layer:
                payer = self._new_payer(1) if bug == "relaxed-axioms-cost-one" else FREE
                self._add_rule(body, indices(head), payer)
        for operator in task.operators:
            payer = self._new_payer(operator.cost)
            for condition, adds, _, _ in operator.effects:
                if bug == "lmcut-charges-each-effect":
                    payer = self._new_payer(operator.cost)
                if adds and (
                    bug != "relaxation-skips-negative-effect-conditions" or not condition[1]
                ):
                    self._add_rule(conjoin(operator.precondition, condition), indices(adds), payer)

    def _new_fact(self) -> int:
        self.readers.append([])
        self.achievers.append([])
        return len(self.readers) - 1

    def _new_payer(self, cost: Cost) -> int:
        self.costs.append(cost)
        return len(self.costs) - 1

    def _disjunction(self, options: tuple) -> int:
        if options not in self._disjunctions:
            fact = self._disjunctions[options] = self._new_fact()
            first_only = self.bug == "relaxation-keeps-first-option"
            for option in options[:1] if first_only else options:
                if self.bug != "relaxation-drops-negative-options" or option[0] or option[2]:
                    self._add_rule(option, [fact], FREE)
        return self._disjunctions[options]

    def _add_rule(self, condition: Condition, adds: list[int], payer: int) -> None:
        needs = indices(condition[0]) + [self._disjunction(options) for options in condition[2]]
        if not needs and not (self.bug == "relaxation-skips-empty-preconditions" and payer):
            needs = [self.start]
        rule = len(self.adds)
        for fact in needs:
            self.readers[fact].append(rule)
        for fact in adds:
            self.achievers[fact].append(rule)
        self.sizes.append(len(needs))
        self.adds.append(adds)
        self.payers.append(payer)

    def sources(self, state: int) -> list[int]:
        return [*indices(state), self.start]

    def explore(self, sources: list[int], costs: list[Cost]) -> tuple[Cost, list[int]]:
        """The h-max value of the goal, and each rule's dearest precondition (-1: unreached)."""
        readers, adds, payers = self.readers, self.adds, self.payers
        first_is_final = self.bug == "hmax-keeps-first-achiever"
        values: list[Cost] = [INFINITY] * len(readers)
        waiting = list(self.sizes)
        supporters = [-1] * len(waiting)
        queue: list[tuple[Cost, int]] = [(0, fact) for fact in sources]
        for fact in sources:
            values[fact] = 0
        while queue:
            value, fact = heappop(queue)
            if value > values[fact]:
                continue
            for rule in readers[fact]:
                waiting[rule] -= 1
                if waiting[rule]:
                    continue
                supporters[rule] = fact
                reached = value + costs[payers[rule]]
                for added in adds[rule]:
                    if reached < values[added] and (
                        values[added] == INFINITY or not first_is_final
                    ):
                        values[added] = reached
                        heappush(queue, (reached, added))
        return values[self.goal], supporters
