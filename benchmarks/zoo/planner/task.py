"""The ground task. A set of atoms, and so a state, is an integer with one bit for each atom."""

from .syntax import Cost

Condition = tuple[int, int, tuple]
"""Atoms that must be true, atoms that must be false, and disjunctions (tuples of conditions)."""
TRUE: Condition = (0, 0, ())

Effect = tuple[Condition, int, int, Cost | None]
"""Condition, adds, deletes, and a further cost. Where that has no value the action cannot apply."""
Axiom = tuple[Condition, int]


class Operator:
    __slots__ = ("cost", "effects", "name", "precondition")

    def __init__(self, name: str, precondition: Condition, effects: list[Effect], cost: Cost):
        self.name = name
        self.precondition = precondition
        self.effects = effects
        self.cost = cost


class Task:
    def __init__(self) -> None:
        self.atoms: list[tuple[str, ...]] = []
        self.operators: list[Operator] = []
        self.layers: list[list[Axiom]] = []
        self.derived = 0
        self.initial = 0
        self.goal: Condition | None = None
        """None if it can never hold."""


def holds(condition: Condition, state: int) -> bool:
    true, false, disjunctions = condition
    if state & true != true or state & false:
        return False
    return not disjunctions or all(
        any(holds(option, state) for option in options) for options in disjunctions
    )


def conjoin(first: Condition, second: Condition) -> Condition:
    return (first[0] | second[0], first[1] | second[1], first[2] + second[2])


def mentioned(condition: Condition) -> int:
    true, false, disjunctions = condition
    atoms = true | false
    for options in disjunctions:
        for option in options:
            atoms |= mentioned(option)
    return atoms


def indices(atoms: int) -> list[int]:
    found = []
    while atoms:
        lowest = atoms & -atoms
        found.append(lowest.bit_length() - 1)
        atoms ^= lowest
    return found
