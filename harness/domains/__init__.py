"""The kinds of task, a folder each: its rules, its files and its PDDL view."""

from harness.domains.grid.task import Grid
from harness.domains.grid.terrain import Terrain
from harness.domains.moves import PathTask
from harness.domains.pddl.task import PddlTask
from harness.domains.puzzle.rules import Puzzle

__all__ = ["Grid", "PathTask", "PddlTask", "Puzzle", "Terrain"]
