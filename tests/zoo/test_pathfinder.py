"""The zoo's pathfinder is right with its bugs off, and the fuzzer's tasks show them."""

import sys

import pytest

from harness import api
from tests.helpers import REPOSITORY

sys.path.append(str(REPOSITORY / "benchmarks" / "zoo"))

from pathfinder.bugs import BUGS, FIRST, SETUPS, UNSEEN
from score_paths import first_catch, zoo_pathfinder

# These need a large map or a rare tie, which would take seconds to reach.
SLOW = {
    "at-most-16-edges-a-node",
    "cell-numbers-wrap-at-16-bits",
    "coordinates-packed-in-bytes",
    "gives-up-after-10000-nodes",
    "heap-skips-last-child",
    "open-list-holds-512-nodes",
    "search-kept-within-32-cells-of-the-ends",
}


@pytest.mark.parametrize("setup", SETUPS)
def test_with_its_bugs_off_it_raises_no_alarm(setup):
    assert first_catch(setup, "none", tasks=25) is None


@pytest.mark.parametrize("bug", sorted((FIRST | UNSEEN).keys() - SLOW))
def test_a_bug_shows_within_300_tasks(bug):
    assert first_catch(BUGS[bug], bug, tasks=300)


def test_the_catalogs_graphs_do_not_all_start_at_node_0():
    planner = zoo_pathfinder("dijkstra-graph", "parent-0-taken-as-none")
    assert api.run("graph/decrease-key", planner, jobs=1).exit_code == 1
