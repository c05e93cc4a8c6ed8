"""The kinds of task. Each has its native rules and its PDDL view."""

from harness.domains.grid.task import Grid
from harness.domains.grid.terrain import Terrain
from harness.domains.pddl.task import PddlTask
from harness.domains.puzzle.rules import Puzzle

__all__ = ["Grid", "PddlTask", "Puzzle", "Terrain"]
