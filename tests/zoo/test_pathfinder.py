"""The zoo's pathfinder is right with its bugs off, and the fuzzer's tasks show them."""

import sys

import pytest

from tests.helpers import REPOSITORY

sys.path.append(str(REPOSITORY / "benchmarks" / "zoo"))

from pathfinder.bugs import BUGS, FIRST, SETUPS, UNSEEN
from score_paths import first_catch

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
