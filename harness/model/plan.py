"""Plans, and what replaying one shows."""

from dataclasses import dataclass

from harness.model.cost import Cost

Plan = tuple[str, ...]
"""Steps as `(name arg …)`: lower case, single spaces. Grids and puzzles use their PDDL view's."""


def format_step(name: str, *arguments: str) -> str:
    return f"({' '.join((name, *arguments))})"


def split_step(step: str) -> list[str]:
    """The action's name, then its arguments."""
    return step[1:-1].split()


@dataclass(frozen=True, slots=True)
class Valid:
    cost: Cost
    length: int


@dataclass(frozen=True, slots=True)
class Invalid:
    step: int | None
    """The failing step, counted from 1; None if every step applies and the goal is not met."""
    reason: str
    """A whole sentence: `step 3, (pick b r g): precondition (free g) does not hold`."""


Replay = Valid | Invalid
