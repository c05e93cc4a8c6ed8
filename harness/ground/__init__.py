"""Turns a PDDL task into a finite-domain task with small states."""

from harness.ground.grounder import ground
from harness.ground.task import GroundTask

__all__ = ["GroundTask", "ground"]
