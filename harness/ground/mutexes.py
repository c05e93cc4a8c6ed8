"""Proves mutex groups on the ground actions, and removes what they show to be impossible.

The proof is an induction over all groups together. A group has one true atom at the start. It
survives an action that adds at most one of its atoms and, in doing so, deletes one that it
requires; or an action that requires two atoms of a surviving group, and so never applies.

A set of groups is an int with one bit for each.
"""

from collections.abc import Collection, Iterable, Sequence

from harness.ground.propositional import (
    NEVER,
    Action,
    Literals,
    Propositional,
    contradictory,
    make_action,
)


class Mutexes:
    def __init__(self, task: Propositional, candidates: Sequence[tuple[int, ...]]) -> None:
        self.of = [0] * (2 * len(task.names))
        """For each literal its groups. Negative ones index from the end, and have none."""
        for number, group in enumerate(candidates):
            bit = 1 << number
            for atom in group:
                self.of[atom] |= bit
        self._alive = (1 << len(candidates)) - 1
        self._threats: set[tuple[int, int]] = set()
        """(groups that something breaks, groups of which any would show that it cannot happen)."""
        self.emptied = 0
        """The groups that may come to have no true atom."""
        doubtful = self._check(task.actions) if candidates else []
        while broken := self._broken():
            self._alive &= ~broken
        self.of = [groups & self._alive for groups in self.of]
        self.groups = {1 << n: group for n, group in enumerate(candidates) if self._alive >> n & 1}
        if self.groups:
            self._tighten(task, doubtful)

    def _check(self, actions: Sequence[Action]) -> list[int]:
        """Record what threatens each group. Returns the actions that the groups may simplify."""
        of, doubtful, emptied = self.of, [], 0
        for number, action in enumerate(actions):
            _, precondition, adds, deletes, conditional, _ = action
            if conditional:
                self._check_conditional(action)
                doubtful.append(number)
                continue
            held = clash = freed = deleted = added = broken = 0
            doubt = False
            for literal in precondition:
                if groups := of[literal]:
                    clash |= held & groups
                    held |= groups
                elif literal < 0:
                    doubt = True
            for atom in deletes:
                if groups := of[atom]:
                    deleted |= groups
                    if atom in precondition:
                        freed |= groups
                    else:
                        doubt = True
            for atom in adds:
                broken |= added & of[atom]
                added |= of[atom]
            if broken := broken | added & ~freed:
                self._threaten(broken, clash)
            if deleted != added:
                emptied |= deleted & ~added & ~clash
            if clash or (doubt and held):
                doubtful.append(number)
        self.emptied |= emptied
        return doubtful

    def _check_conditional(self, action: Action) -> None:
        of = self.of
        adds: list[tuple[Literals, int]] = [((), atom) for atom in action.adds]
        adds += [effect for effect in action.conditional if of[effect[1]]]
        deletes: dict[int, list[Literals]] = {atom: [()] for atom in action.deletes}
        for condition, literal in action.conditional:
            if literal < 0 and of[~literal]:
                deletes.setdefault(~literal, []).append(condition)
        added_when: dict[Literals, int] = {}
        for number, (condition, atom) in enumerate(adds):
            if not (groups := of[atom] & self._alive):
                continue
            added_when[condition] = added_when.get(condition, 0) | groups
            known = {*action.precondition, *condition}
            unbalanced = 0 if atom in known else groups
            for other in known.intersection(deletes):
                if any(map(known.issuperset, deletes[other])):
                    unbalanced &= ~of[other]
            if unbalanced:
                self._threaten(unbalanced, self._clash(known))
            for other_condition, other in adds[:number]:
                if other != atom and (shared := groups & of[other] & self._alive):
                    both = known.union(other_condition)
                    if not contradictory(both):
                        self._threaten(shared, self._clash(both))
        for atom, conditions in deletes.items():
            for condition in conditions:
                self.emptied |= of[atom] & ~added_when.get((), 0) & ~added_when.get(condition, 0)

    def _threaten(self, groups: int, unless: int) -> None:
        if unless:
            self._threats.add((groups, unless))
        else:
            self._alive &= ~groups

    def _broken(self) -> int:
        broken = 0
        for groups, unless in self._threats:
            if not unless & self._alive:
                broken |= groups
        return broken & self._alive

    def _clash(self, literals: Iterable[int]) -> int:
        """The groups with two atoms among these different literals."""
        held = clash = 0
        for literal in literals:
            clash |= held & self.of[literal]
            held |= self.of[literal]
        return clash

    def touched(self, literals: Iterable[int]) -> int:
        """The groups with an atom among these literals."""
        groups = 0
        for literal in literals:
            groups |= self.of[literal]
        return groups

    def _tight(self, condition: Collection[int], given: Literals = ()) -> Literals | None:
        """The condition without negations that follow from the rest; None if it cannot hold."""
        known = {*condition, *given}
        if self._clash(known):
            return None
        held = self.touched(known)
        return tuple([each for each in condition if each >= 0 or not self.of[~each] & held])

    def _tighten(self, task: Propositional, doubtful: Iterable[int]) -> None:
        impossible = set()
        for number in doubtful:
            name, required, adds, deletes, conditional, cost = task.actions[number]
            precondition = self._tight(required)
            if precondition is None:
                impossible.add(number)
                continue
            held = self.touched(precondition)
            deletes = tuple([a for a in deletes if a in precondition or not self.of[a] & held])
            if conditional:
                tight = [(self._tight(each, precondition), effect) for each, effect in conditional]
                effects = [(each, effect) for each, effect in tight if each is not None]
                task.actions[number] = make_action(name, precondition, adds, deletes, effects, cost)
            else:
                task.actions[number] = Action(name, precondition, adds, deletes, (), cost)
        if impossible:
            task.actions = [each for n, each in enumerate(task.actions) if n not in impossible]
        task.rules = [
            rule._replace(condition=condition)
            for rule in task.rules
            if (condition := self._tight(rule.condition)) is not None
        ]
        goal = self._tight(task.goal)
        task.goal = (NEVER,) if goal is None else goal
