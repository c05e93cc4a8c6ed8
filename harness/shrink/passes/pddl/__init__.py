"""Shrink passes over PDDL tasks."""

from harness.shrink.passes.pddl.order import describe_size, detail, structure
from harness.shrink.passes.pddl.trees import PASSES

__all__ = ["PASSES", "describe_size", "detail", "structure"]
