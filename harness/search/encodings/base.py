"""A task in the form that the kernels read, and the way back from their answers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from harness.model import Cost, Plan, Units
from harness.search.kernels.layout import Space


class Encoding(ABC):
    """A state is a tuple: variable values, a cell's x and y, or the tiles."""

    space: Space
    start: Sequence[int]
    units: Units = Units()
    note: str = ""

    @abstractmethod
    def pack(self, state: Sequence[int]) -> np.ndarray: ...

    @abstractmethod
    def unpack(self, states: np.ndarray) -> np.ndarray:
        """From a row of words for each state to a row of numbers."""

    @abstractmethod
    def plan(self, states: np.ndarray, operators: Sequence[int]) -> Plan:
        """The steps of a path, which is given as its packed states and the operators between."""

    @abstractmethod
    def cost(self, states: np.ndarray, operators: Sequence[int]) -> int:
        """The cost of such a path in `units`, however large."""

    def real_cost(self, value: int) -> Cost:
        """A cost below the ceiling, from `units` back to the task's own."""
        whole = value % self.units.one == 0
        return Cost(value // self.units.one if whole else Fraction(value, self.units.one))
