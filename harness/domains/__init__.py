"""The kinds of task. Each has its native rules and its PDDL view."""

from harness.domains.grid import Grid
from harness.domains.pddl_task import PddlTask
from harness.domains.puzzle import Puzzle
from harness.domains.terrain import Terrain

__all__ = ["Grid", "PddlTask", "Puzzle", "Terrain"]
