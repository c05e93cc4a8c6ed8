"""python -m scheduler DOMAIN PROBLEM PLAN GUARANTEE BUG"""

import sys
from pathlib import Path

from scheduler.answers import answer

domain, problem, plan, guarantee, bug = sys.argv[1:]
code, text = answer(Path(domain).read_text(), Path(problem).read_text(), guarantee, bug)
if not code:
    Path(plan).write_text(text)
sys.exit(code)
