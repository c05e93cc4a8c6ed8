"""The zoo's temporal planner is right with its bugs off, and the fuzzer's tasks show them."""

import sys

import pytest

from tests.helpers import REPOSITORY

sys.path.append(str(REPOSITORY / "benchmarks" / "zoo"))

from score_schedules import first_catch

QUICK = (
    "end-conditions-dropped",
    "invariant-needed-before-own-start",
    "durations-rounded-down",
    "opposed-effects-unordered",
    "makespan-is-end-of-last-start",
)


def test_with_its_bugs_off_it_raises_no_alarm():
    assert first_catch("satisficing", "none", tasks=10) == (None, "10 of 10 pass")


@pytest.mark.parametrize("bug", QUICK)
def test_a_bug_shows_within_100_tasks(bug):
    assert first_catch("satisficing", bug, tasks=100)[0]
