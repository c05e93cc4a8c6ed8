"""Textbook search in plain Python: slow, short, and independent of the grounder and the kernels."""

from harness.reference.optimum import SOURCE, reference_fault, solve
from harness.reference.search import SearchTree, astar, breadth_first

__all__ = ["SOURCE", "SearchTree", "astar", "breadth_first", "reference_fault", "solve"]
