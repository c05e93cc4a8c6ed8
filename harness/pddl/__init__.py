"""PDDL: reading, writing, and a lifted simulator that applies actions by the book."""

from harness.model.plan import StepError
from harness.pddl.analysis import (
    features,
    is_numeric,
    objects_by_type,
    strata,
    supertypes,
    with_requirements,
)
from harness.pddl.builder import TaskBuilder
from harness.pddl.read.domain import parse_domain
from harness.pddl.read.problem import parse_problem
from harness.pddl.semantics.simulator import NumericState, Simulator, State
from harness.pddl.syntax import Domain, Problem
from harness.pddl.writer import write, write_domain, write_problem

__all__ = [
    "Domain",
    "NumericState",
    "Problem",
    "Simulator",
    "State",
    "StepError",
    "TaskBuilder",
    "features",
    "is_numeric",
    "objects_by_type",
    "parse_domain",
    "parse_problem",
    "strata",
    "supertypes",
    "with_requirements",
    "write",
    "write_domain",
    "write_problem",
]
