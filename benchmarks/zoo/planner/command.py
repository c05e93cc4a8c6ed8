"""The stages in order, and the command line around them."""

import sys

from .bugs import BUGS
from .grounding import ground
from .heuristics import HEURISTICS
from .pruning import prune
from .reader import read_task
from .search import Solution, astar
from .syntax import RefusalError

SOLVED, BAD_INPUT, UNSOLVABLE = 0, 2, 11
USAGE = "usage: plan.py DOMAIN PROBLEM PLAN [--bug NAME,…] [--heuristic lmcut|hmax|blind]"


class _Several(str):
    """Names joined by commas. It equals each of them, and so switches on all those bugs."""

    __hash__ = str.__hash__

    def __eq__(self, name: object) -> bool:
        return name in self.split(",")

    def __ne__(self, name: object) -> bool:
        return not self == name


def solve(domain: str, problem: str, bug: str = "", heuristic: str = "") -> Solution | None:
    """An optimal plan, or None if there is none. A bug brings the heuristic that it lives with."""
    heuristic = heuristic or (BUGS[bug.partition(",")[0]].heuristic if bug else "lmcut")
    bug = _Several(bug) if "," in bug else bug
    task = prune(ground(read_task(domain, problem, bug), bug), bug)
    return astar(task, HEURISTICS[heuristic](task, bug), bug)


def main(arguments: list[str]) -> int:
    try:
        (domain, problem, plan), options = _parse_arguments(arguments)
        solution = solve(_read(domain), _read(problem), *options)
        if solution is None:
            print("unsolvable")
            return UNSOLVABLE
        steps, cost = solution
        with open(plan, "w", encoding="utf-8") as file:  # noqa: PTH123
            file.writelines(f"{step}\n" for step in steps)
    except (RefusalError, OSError) as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    print(f"cost: {cost if cost == int(cost) else format(float(cost), '.6f')}")
    return SOLVED


def _parse_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    if len(arguments) < 3 or len(arguments) % 2 == 0:
        raise RefusalError(USAGE)
    choices = {"--bug": list(BUGS), "--heuristic": list(HEURISTICS)}
    options = dict.fromkeys(choices, "")
    for option, value in zip(arguments[3::2], arguments[4::2], strict=True):
        if option not in choices:
            raise RefusalError(USAGE)
        if not {*value.split(",")} <= {*choices[option]}:
            raise RefusalError(f"{option} {value}: choose from {', '.join(choices[option])}")
        options[option] = value
    return arguments[:3], list(options.values())


def _read(path: str) -> str:
    with open(path, encoding="utf-8", errors="replace") as file:  # noqa: PTH123
        return file.read()
