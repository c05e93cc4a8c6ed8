"""The zoo's numeric planner is right with its bugs off, and the fuzzer's tasks show them."""

import sys

import pytest

from tests.helpers import REPOSITORY

sys.path.append(str(REPOSITORY / "benchmarks" / "zoo"))

from numeric.bugs import FIRST
from score_numeric import first_catch

# These need a rare task, which would take seconds to reach.
SLOW = {"effect-conditions-make-nothing-relevant", "repetitions-rounded-up"}


def test_with_its_bugs_off_it_raises_no_alarm():
    assert first_catch("none", tasks=60) is None


@pytest.mark.parametrize("bug", sorted(FIRST.keys() - SLOW))
def test_a_bug_shows_within_100_tasks(bug):
    assert first_catch(bug, tasks=100)
