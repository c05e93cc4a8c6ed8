"""The default suite catches every bug of the zoo. Each is tried on one instance that shows it."""

import tomllib
from functools import partial
from pathlib import Path

import pytest

from benchmarks.zoo.planner.bugs import BUGS
from benchmarks.zoo.planner.command import solve
from benchmarks.zoo.suite import judged
from harness.catalog import catalog_entries

CAUGHT_BY = tomllib.loads((Path(__file__).parent / "caught_by.toml").read_text())
CI = {entry.name: entry for entry in catalog_entries() if "ci" in entry.suites}


@pytest.mark.parametrize("bug", BUGS)
def test_an_instance_of_ci_fails_the_planner_with_the_bug_and_passes_it_without(bug):
    instance = CI[CAUGHT_BY[bug]].instance()

    assert judged(partial(solve, bug=bug), instance).verdict == "fail"
    assert judged(partial(solve, heuristic=BUGS[bug].heuristic), instance).verdict == "pass"
