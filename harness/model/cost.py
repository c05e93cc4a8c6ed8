"""Exact costs of the form a + b√2, and the units in which a planner saw them."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import total_ordering

# Good to 60 digits, which is past any figure that a planner or a benchmark file prints.
_ROOT2 = Fraction("1.414213562373095048801688724209698078569671875376948073176679738")
_SINGLE_PRECISION_ERROR = Fraction(25, 10**9)
"""Of √2 as a 32-bit float, with which some MovingAI files were summed."""


@total_ordering
@dataclass(frozen=True, slots=True)
class Cost:
    """`rational + root2·√2`. Compare a Cost with a Cost: `Cost(16)`, not `16`."""

    rational: Fraction | int = 0
    root2: Fraction | int = 0

    def __add__(self, other: "Cost") -> "Cost":
        return Cost(self.rational + other.rational, self.root2 + other.root2)

    def __sub__(self, other: "Cost") -> "Cost":
        return Cost(self.rational - other.rational, self.root2 - other.root2)

    def __mul__(self, factor: Fraction | int) -> "Cost":
        return Cost(self.rational * factor, self.root2 * factor)

    def __lt__(self, other: "Cost") -> bool:
        a, b = self.rational - other.rational, other.root2 - self.root2
        # a < b√2. The map x -> x·|x| keeps the order and squares the root away.
        return a * abs(a) < 2 * b * abs(b)  # type: ignore[operator]

    def approximation(self) -> Fraction:
        return self.rational + self.root2 * _ROOT2

    def __float__(self) -> float:
        return float(self.approximation())

    def number(self) -> int | float:
        """For JSON and CSV: an int where the cost is whole."""
        return int(self.rational) if not self.root2 and self.rational % 1 == 0 else float(self)

    def __str__(self) -> str:
        if self.root2:
            return f"{float(self):.8f}"
        value = self.number()
        return str(value) if Fraction(str(value)) == self.rational else str(self.rational)


@dataclass(frozen=True, slots=True)
class Units:
    """The whole numbers that stood for 1 and √2 in the task that a planner was given."""

    one: int = 1
    root2: int | None = None
    """None where √2 was not rounded."""

    def of(self, cost: Cost) -> Cost:
        if self.root2 is None:
            return cost * self.one
        return Cost(cost.rational * self.one + cost.root2 * self.root2)


def matches_printed(cost: Cost, printed: str) -> bool:
    """Whether `printed` could be `cost`, rounded to the digits shown.

    A figure with a fractional part may have been summed in floating point, or with a rounded √2,
    so it gets a relative error of 1e-8 on top. Whole numbers get none.
    """
    figure, exact = Decimal(printed), cost.approximation()
    slack = Fraction(10) ** int(figure.as_tuple().exponent) / 2
    if exact.denominator != 1 or Fraction(figure).denominator != 1:
        slack += abs(exact) / 10**8
    slack += abs(_SINGLE_PRECISION_ERROR * cost.root2)
    return abs(exact - Fraction(figure)) <= slack
