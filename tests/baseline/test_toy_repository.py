"""The gate from the command line, in a repository that has nothing but a planner and a config."""

import csv
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

PLANNER = """
import heapq

WEIGHT = {weight}

def solve(grid):
    def h(cell):
        return WEIGHT * (abs(cell[0] - grid.goal[0]) + abs(cell[1] - grid.goal[1]))

    queue, closed = [(h(grid.start), 0, [grid.start])], set()
    while queue:
        _, g, path = heapq.heappop(queue)
        if grid.is_goal(path[-1]):
            return path
        if path[-1] not in closed:
            closed.add(path[-1])
            for cell, cost in grid.successors(path[-1]):
                heapq.heappush(queue, (g + float(cost) + h(cell), g + float(cost), [*path, cell]))
"""
CONFIG = """
instances = ["grid/uniform", "grid/swamp", "grid/obstacles"]

[planners.mine]
callable = "planner:solve"
accepts = ["grid"]
"""
SUITE = ("grid/swamp", "puzzle/two-moves", "gripper/2")
RUN = ("run", "-p", "mine", "-p", "astar")
GATE = (*RUN, "--baseline", "baseline.json")


def planparity(*arguments):
    program = Path(sys.executable).with_name("planparity")
    done = subprocess.run([program, *arguments], capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def failed_checks():
    with Path("reports/latest/results.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["verdict"] == "fail"]
    return {(row["planner"], row["failed_checks"]) for row in rows}


def without_timings(folder):
    assert planparity("baseline", folder, "--out", "again.json")[0] == 0
    baseline = json.loads(Path("again.json").read_text())
    del baseline["wall_seconds"]
    return json.dumps(baseline), Path(folder, "report.md").read_text().split("## Timings")[0]


def test_the_gate_catches_a_weaker_and_an_inadmissible_heuristic_and_passes_the_revert(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    Path("planparity.toml").write_text(CONFIG)

    def commit(weight):
        Path("planner.py").write_text(PLANNER.format(weight=weight))

    commit(1)
    assert planparity(*RUN)[0] == 0
    assert planparity("baseline", "reports/latest", "--out", "baseline.json")[0] == 0

    commit(0.25)
    code, output = planparity(*GATE)
    assert (code, failed_checks()) == (1, {("mine", "baseline")})
    assert "more expansions than the tolerance of 10% allows" in output
    repeat = shlex.split(re.search("planparity (run .*)", output)[1])
    assert (planparity(*repeat)[0], failed_checks()) == (1, {("mine", "baseline")})

    commit(50)
    code, output = planparity(*GATE)
    assert code == 1
    assert ("mine", "cost") in failed_checks()
    assert "FAIL mine on grid/obstacles" in output  # The smaller of its two wrong answers.
    assert "but astar has a valid plan that costs 20" in output
    assert "A better path: cost 20, 20 steps" in Path("reports/latest/report.md").read_text()

    commit(1)
    assert planparity(*GATE)[0] == 0


def test_two_runs_of_a_suite_give_the_same_report_and_baseline(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)
    for jobs in "12":
        monkeypatch.setenv("PYTHONHASHSEED", jobs)
        code, output = planparity("run", *SUITE, "--jobs", jobs, "--out", jobs)
        assert code == 0, output

    assert without_timings("1") == without_timings("2")
