"""Turns a PDDL task into a finite-domain task with small states."""

from harness.ground.grounder import ground
from harness.ground.task import Axiom, GroundTask, Operator
from harness.ground.transitions import Transitions

__all__ = [
    "Axiom",
    "GroundTask",
    "Operator",
    "Transitions",
    "ground",
]
