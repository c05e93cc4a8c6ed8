"""The adapters: every kind of planner behind one interface."""

from harness.planners.base import Planner

__all__ = ["Planner"]
