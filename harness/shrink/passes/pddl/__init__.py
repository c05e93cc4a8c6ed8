"""Shrink passes over PDDL tasks."""

from harness.shrink.passes.pddl.trees import PASSES

__all__ = ["PASSES"]
