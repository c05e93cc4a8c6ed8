"""Time and memory of each feature on a usual input and on one ten times the size.

Usage: python benchmarks/scale.py
"""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from harness_speed import PLANPARITY
from pddl_speed import ROADS, roads_problem
from tabulate import tabulate

Command = tuple[str, str, list[object]]

# A process's peak starts from its parent's size, so the parent must be small.
_LAUNCHER = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_TEST = """import pytest
@pytest.mark.planparity("tasks")
def test_greedy(instance, check_planner):
    check_planner(instance, "greedy")
"""


def _write_inputs(folder: Path, size: int) -> None:
    (folder / "tasks").mkdir()
    for place in (folder, folder / "tasks"):
        (place / "domain.pddl").write_text(ROADS)
    for number in range(200 * size):
        (folder / "tasks" / f"p{number}.pddl").write_text(roads_problem(3 + number % 5))
    (folder / "large.pddl").write_text(roads_problem(round(139 * size**0.5)))
    back_and_forth = "(go town-0 town-1)\n(go town-1 town-0)\n" * (5_000 * size)
    (folder / "long.plan").write_text(back_and_forth + "(go town-0 town-1)\n")
    (folder / "test_tasks.py").write_text(_TEST)
    (folder / "open.map").write_text(
        "type octile\nheight 512\nwidth 512\nmap\n" + ("." * 512 + "\n") * 512
    )
    rng, lines = random.Random(0), ["version 1"]
    for _ in range(500 * size):
        x, y, other_x, other_y = (rng.randrange(512) for _ in range(4))
        near, far = sorted((abs(x - other_x), abs(y - other_y)))
        length = far + near * (2**0.5 - 1)
        lines.append(f"0\topen.map\t512\t512\t{x}\t{y}\t{other_x}\t{other_y}\t{length:.8f}")
    (folder / "open.scen").write_text("\n".join(lines) + "\n")


def _commands(size: int) -> Iterator[Command]:
    tasks, run = (
        f"{200 * size:,} tasks",
        [PLANPARITY, "run", "tasks", "-p", "astar", "-p", "networkx"],
    )
    python = "from harness import api; api.run('tasks', ['astar', 'networkx']).frame()"
    yield "`run`, two planners", tasks, run
    yield "`api.run` and its frame", tasks, [sys.executable, "-c", python]
    yield "The pytest plugin", tasks, [sys.executable, "-m", "pytest", "-q", "test_tasks.py"]
    yield "`report --html`", tasks, [PLANPARITY, "report", "reports/latest", "--html"]
    yield "`baseline`", tasks, [PLANPARITY, "baseline", "reports/latest", "--out", "base.json"]
    yield "`run --resume --baseline`", tasks, [*run, "--resume", "--baseline", "base.json"]
    yield (
        "`validate`",
        f"{10_000 * size:,} steps",
        [PLANPARITY, "validate", "tasks/p0.pddl", "long.plan"],
    )
    yield "`solve`", f"{size / 2:g} MB", [PLANPARITY, "solve", "large.pddl"]
    yield (
        "`run` on a 512×512 map",
        f"{500 * size:,} scenarios",
        [PLANPARITY, "run", "open.scen", "-p", "astar"],
    )


def _measure(argv: list[object], folder: Path) -> str:
    started = time.perf_counter()
    words = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, argv)]
    kilobytes = int(subprocess.check_output(words, cwd=folder))
    return f"{time.perf_counter() - started:.1f} s, {kilobytes / 1024:.0f} MB"


def main() -> None:
    table: dict[str, list[str]] = {}
    for size in (1, 10):
        with tempfile.TemporaryDirectory() as name:
            _write_inputs(Path(name), size)
            for feature, amount, argv in _commands(size):
                table.setdefault(feature, [feature]).append(
                    f"{amount}: {_measure(argv, Path(name))}"
                )
    print(tabulate(table.values(), ("Feature", "Usual", "Ten times"), "github"))


if __name__ == "__main__":
    main()
