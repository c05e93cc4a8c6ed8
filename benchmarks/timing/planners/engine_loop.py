"""A plain loop of unified-planning: `engine_loop.py ENGINE FOLDER...`."""

import pathlib
import sys

from unified_planning.io import PDDLReader
from unified_planning.shortcuts import OneshotPlanner

for folder in map(pathlib.Path, sys.argv[2:]):
    problem = PDDLReader().parse_problem(folder / "domain.pddl", folder / "problem.pddl")
    with OneshotPlanner(name=sys.argv[1]) as engine:
        engine.solve(problem)
