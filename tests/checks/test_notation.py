"""Planners that read only part of PDDL."""

import pytest

from harness import api
from harness.catalog import load_instances
from harness.checks import judge_instance
from harness.config.loading import Config
from harness.model import Crashed, GaveUp, Record, Unsolvable
from harness.selection import select_one

RARE = "rare-notation/either-type"


def row_of(name, outcome, **settings):
    spec = api.planner(name="mine", command=["true", "{domain}", "{problem}"], **settings)
    [instance] = load_instances([name])
    runs = [(select_one(spec, Config()).info, Record(name, "mine", outcome))]
    return judge_instance(instance, runs)[0][0]


@pytest.mark.parametrize("outcome", [Crashed("syntax error"), GaveUp("no plan file")])
def test_stopping_on_rare_notation_is_declining(outcome):
    row = row_of(RARE, outcome)

    assert (row.verdict, row.status) == ("inconclusive", "unsupported")


@pytest.mark.parametrize("outcome", [Unsolvable(), Crashed("segmentation fault", 11)])
def test_a_wrong_answer_or_a_signal_on_rare_notation_fails(outcome):
    assert row_of(RARE, outcome).verdict == "fail"


@pytest.mark.parametrize(
    ("name", "settings", "hinted"),
    [
        ("semantics/negative-goal", {}, True),
        ("grid/swamp", {}, True),
        ("semantics/negative-goal", {"features": ["negative-preconditions"]}, False),
        ("pruning/reverse-order", {}, False),
    ],
)
def test_a_failure_beyond_strips_tells_a_planner_without_features_of_the_key(
    name, settings, hinted
):
    [failure] = row_of(name, Crashed("syntax error"), **settings).failures

    assert ("features = " in failure.message) == hinted


@pytest.mark.parametrize("name", ["semantics/large-costs", "semantics/sums-past-32-bits"])
def test_a_failure_on_costs_near_32_bits_names_a_max_cost_that_excuses_it(name):
    [failure] = row_of(name, Unsolvable()).failures

    assert "`max_cost = 1000000000`" in failure.message
    assert not row_of(name, Unsolvable(), max_cost=1000000000).failures
    assert "max_cost" not in row_of("grid/swamp", Unsolvable()).failures[0].message
