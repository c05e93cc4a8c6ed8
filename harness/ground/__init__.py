"""Turns a PDDL task into a finite-domain task with small states."""

from harness.ground.grounder import ground
from harness.ground.task import Axiom, GroundTask, Operator
from harness.ground.transitions import Transitions, initial_state, is_goal, successors

__all__ = [
    "Axiom",
    "GroundTask",
    "Operator",
    "Transitions",
    "ground",
    "initial_state",
    "is_goal",
    "successors",
]
