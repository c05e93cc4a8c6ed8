"""A plain loop of unified-planning: `engine_loop.py ENGINE LOG FOLDER...`.

It writes to the file LOG the CPU time that reading the tasks took.
"""

import pathlib
import sys
import time

from unified_planning.io import PDDLReader
from unified_planning.shortcuts import OneshotPlanner

log, *folders = map(pathlib.Path, sys.argv[2:])
reading = 0.0
for folder in folders:
    started = time.process_time()
    problem = PDDLReader().parse_problem(folder / "domain.pddl", folder / "problem.pddl")
    reading += time.process_time() - started
    with OneshotPlanner(name=sys.argv[1]) as engine:
        engine.solve(problem)
log.write_text(str(reading))
