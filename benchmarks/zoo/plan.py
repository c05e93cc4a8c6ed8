"""The zoo's planner as a command: plan.py DOMAIN PROBLEM PLAN [--bug NAME] [--heuristic NAME]."""

import sys

from planner.command import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
