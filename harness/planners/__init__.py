"""Every kind of planner behind one interface, and the config that names them."""

from harness.config.loading import Config, load_config
from harness.planners.base import Planner
from harness.planners.selection import DEFAULT_PLANNERS, PlannerSpec, select_planners

__all__ = ["DEFAULT_PLANNERS", "Config", "Planner", "PlannerSpec", "load_config", "select_planners"]
