"""The kinds of task, a folder each: its rules, its files and its PDDL view."""

from harness.domains.graph.network import Network
from harness.domains.graph.task import Graph
from harness.domains.grid.task import Grid
from harness.domains.grid.terrain import Terrain
from harness.domains.path_task import PathTask
from harness.domains.pddl.task import PddlTask
from harness.domains.puzzle.task import Puzzle

__all__ = ["Graph", "Grid", "Network", "PathTask", "PddlTask", "Puzzle", "Terrain"]
