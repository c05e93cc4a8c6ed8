"""The table of speed goals, measured side by side. Run it on an idle machine.

Usage: python benchmarks/speed.py BENCHMARKS [ROW]...

BENCHMARKS is a clone of aibasel/downward-benchmarks. Each task's ratio goes to stderr.
"""

import sys
from pathlib import Path
from statistics import geometric_mean

import grounding
import harness_speed
import pddl_speed
import search_speed
from tabulate import tabulate

ROWS = {
    "blind": ("`astar:blind`, search time", "Fast Downward", "5×", search_speed.blind),
    "lmcut": (
        "`astar:lmcut`, search time",
        "Fast Downward",
        "2×, none below 0.7×",
        search_speed.lmcut,
    ),
    "whole": ("Those tasks, whole `solve`", "`fast-downward.py`", "", harness_speed.whole_commands),
    "memory": ("Memory that the search adds", "Fast Downward", "at most 1.5×", search_speed.memory),
    "grounding": ("Reading and grounding", "Fast Downward's translator", "2×", grounding.measure),
    "grid": ("A* on 512×512 maps", "`networkx.astar_path`", "50×", search_speed.grid),
    "puzzle": ("A* on the 15-puzzle", "`networkx.astar_path`", "50×", search_speed.puzzle),
    "suite": ("100 small tasks, `--jobs 1`", "a shell loop", "2×", harness_speed.suite),
    "jobs": ("The same, `--jobs 2`", "`--jobs 1`", "1.7×", harness_speed.two_jobs),
    "fuzz": ("`fuzz -p astar`, tasks a second", "", "100", harness_speed.fuzzing),
    "validate": ("Validating 1,000 steps", "unified-planning", "10×", pddl_speed.validation),
    "start": ("`--help`, `list`, `validate`", "`import pandas`", "1×", harness_speed.start_up),
}


def measured(name: str, benchmarks: Path) -> list[object]:
    *labels, measure = ROWS[name]
    ratios = measure(benchmarks)
    for task, ratio in ratios.items():
        print(f"{name:10}{ratio:8.2f}  {task}", file=sys.stderr, flush=True)
    values, unit = list(ratios.values()), "" if name == "fuzz" else "×"
    figure = f"{geometric_mean(values):.3g}{unit}"
    if name in ("blind", "lmcut"):
        apart = [ratio for task, ratio in ratios.items() if search_speed.held_out(task)]
        figure += f" ({geometric_mean(apart):.3g}× held out)"
    spread = f"{min(values):.3g}–{max(values):.3g} over {len(values)}" if values[1:] else ""
    return [*labels, figure, spread]


if __name__ == "__main__":
    if len(sys.argv) < 2 or set(sys.argv[2:]) - set(ROWS):
        sys.exit(f"{__doc__}\nRows: {', '.join(ROWS)}")
    table = [measured(name, Path(sys.argv[1])) for name in sys.argv[2:] or ROWS]
    headers = ("Work", "Beside", "Goal", "Measured", "Range")
    print(tabulate(table, headers, "github", disable_numparse=True))
