"""Which of the zoo's numeric bugs does the fuzzer catch?

    python benchmarks/zoo/score_numeric.py                      every bug, in this process
    python benchmarks/zoo/score_numeric.py none --tasks 10000   every bug off
    python benchmarks/zoo/score_numeric.py --budget 60          through `fuzz` and `serve`

Prints markdown. Exits 1 if the planner is blamed with every bug off.
"""

import argparse
import statistics
import sys
import tempfile
from functools import cache, partial
from pathlib import Path

from numeric.bugs import BUGS, SETS
from numeric.search import solve
from suite import judged

from harness import api
from harness.fuzz import Profile, generate_instance
from harness.model import FEATURES

NO_BUG = "none"
READS = FEATURES - {"derived-predicates"} | {"numeric-fluents"}
_generated = cache(partial(generate_instance, profile=Profile(READS, accepts=("pddl",))))


def first_catch(bug: str, tasks: int, seed: int = 0) -> int | None:
    """How many of the fuzzer's tasks it takes until one fails. Only the numeric ones are run."""
    for index in range(tasks):
        instance = _generated(seed, index)
        if instance.task.numeric and judged(partial(solve, bug=bug), instance).failures:
            return index + 1
    return None


def first_finding(bug: str, seed: int, budget: float) -> int | None:
    planner = api.planner(
        name="zoo",
        serve=[sys.executable, "-S", "-m", "numeric", bug],
        env={"PYTHONPATH": str(Path(__file__).resolve().parent)},
        accepts=["pddl"],
        features=sorted(READS),
        guarantee="optimal",
    )
    with tempfile.TemporaryDirectory() as out:
        results = api.fuzz(planner, seed=seed, budget=budget, shrink_budget=1, first=True, out=out)
    return results.tasks_until_first_finding


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("bugs", nargs="*", help=f"bugs, sets ({', '.join(SETS)}) or {NO_BUG}")
    parser.add_argument("--tasks", type=int, default=1500, help="for a bug, in this process")
    parser.add_argument("--budget", type=float, help="seconds of real fuzzing for a bug")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    bugs = [bug for word in options.bugs or SETS for bug in SETS.get(word, [word])]
    if unknown := set(bugs) - {*BUGS, NO_BUG}:
        parser.error(f"no bug is called {min(unknown)}; numeric/bugs.py lists them")
    print("| Bug | Stage | Tasks until it is caught |\n| --- | --- | --: |")
    caught: dict[str, int] = {}
    for bug in bugs:
        if options.budget:
            tasks = first_finding(bug, options.seed, options.budget)
        else:
            tasks = first_catch(bug, options.tasks, options.seed)
        caught |= {bug: tasks} if tasks else {}
        print(f"| `{bug}` | {BUGS.get(bug, '')} | {tasks or '–'} |", flush=True)
    for name, members in SETS.items():
        if counts := [caught[bug] for bug in members if bug in caught]:
            tried, median = len(members.keys() & bugs), statistics.median(counts)
            print(f"\n{name}: {len(counts)} of {tried}, after a median of {median:g} tasks")
    return int(NO_BUG in caught)


if __name__ == "__main__":
    sys.exit(main())
