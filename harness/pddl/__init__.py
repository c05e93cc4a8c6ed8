"""PDDL: reading, writing, and a lifted simulator that applies actions by the book."""

from harness.pddl.analysis import is_numeric, objects_by_type, supertypes, with_requirements
from harness.pddl.builder import TaskBuilder
from harness.pddl.read.domain import parse_domain
from harness.pddl.read.problem import parse_problem
from harness.pddl.semantics.simulator import Simulator, State
from harness.pddl.syntax import Domain, Problem
from harness.pddl.writer import write_domain, write_problem

__all__ = [
    "Domain",
    "Problem",
    "Simulator",
    "State",
    "TaskBuilder",
    "is_numeric",
    "objects_by_type",
    "parse_domain",
    "parse_problem",
    "supertypes",
    "with_requirements",
    "write_domain",
    "write_problem",
]
