"""What our own search found out about an instance, when the judging rules had to ask it."""

from dataclasses import dataclass
from typing import Literal

from harness.model.instance import Known
from harness.model.plan import Plan

Question = Literal["easy", "cost", "length"]
"""Whether the task is easy; what its cheapest plan costs; how long its shortest plan is."""

EASY_EXPANSIONS, EASY_STEPS = 1000, 50
"""A task is easy if blind search solves it within both."""


@dataclass(frozen=True, slots=True)
class Reference:
    """It is evidence for the rows of an instance, and no row itself."""

    asked: tuple[Question, ...] = ()
    easy_plan: Plan | None = None
    """Blind search's plan, if the task is easy."""
    known: Known | None = None
    """None if no search finished."""
