"""Every plan that a planner wrote is replayed, and the best is held to its promise."""

import pytest

from harness.domains import PddlTask
from harness.model import OPTIMAL, SATISFICING, SHORTEST, GaveUp, LimitHit, Solved, Unsolvable
from harness.planners.plan_files import best_of, with_plans_left
from harness.run.store.codec import dump_record, parse_record
from tests.helpers import CHEAP, DIRECT, ROADS_DOMAIN, ROADS_PROBLEM

ROADS = PddlTask.from_text(ROADS_DOMAIN, ROADS_PROBLEM)
NONSENSE, CUT = ("(fly a c)",), ("(go a",)


@pytest.mark.parametrize(
    ("plans", "guarantee", "judged"),
    [
        ([CHEAP, DIRECT], OPTIMAL, CHEAP),
        ([DIRECT, CHEAP], SHORTEST, DIRECT),
        ([CHEAP, DIRECT], SATISFICING, CHEAP),
        ([NONSENSE, CHEAP], OPTIMAL, NONSENSE),
    ],
)
def test_an_invalid_plan_decides_and_otherwise_the_best(plans, guarantee, judged):
    solved = best_of(plans, Solved(()), ROADS, guarantee)
    assert (solved.plan, {solved.plan, *solved.other_plans}) == (judged, set(plans))


@pytest.mark.parametrize(("claim", "kept"), [("5", "5"), ("9", None), ("7", "7")])
def test_a_cost_that_is_true_of_another_plan_is_not_held_against_the_best(claim, kept):
    assert best_of([CHEAP, DIRECT], Solved((), claim), ROADS, OPTIMAL).cost == kept


@pytest.mark.parametrize(
    ("plans", "ending", "guarantee", "judged"),
    [
        ([DIRECT, CUT], LimitHit(), SATISFICING, DIRECT),
        ([DIRECT, CHEAP[:1]], LimitHit(), SATISFICING, DIRECT),
        ([DIRECT, CHEAP], GaveUp(), SATISFICING, CHEAP),
        ([DIRECT], LimitHit(), OPTIMAL, None),
        ([NONSENSE], LimitHit(), SATISFICING, None),
        ([NONSENSE, CHEAP], LimitHit(), OPTIMAL, NONSENSE),
        ([NONSENSE], GaveUp(), OPTIMAL, NONSENSE),
        ([CHEAP], Unsolvable(), SATISFICING, None),
    ],
)
def test_plans_count_however_the_run_ended_except_one_that_a_kill_may_have_cut(
    tmp_path, plans, ending, guarantee, judged
):
    for number, plan in enumerate(plans, 1):
        (tmp_path / f"plan.{number}").write_text("\n".join(plan))
    outcome = with_plans_left(ending, tmp_path / "plan", ROADS, guarantee)
    assert outcome.plan == judged if judged else outcome == ending


def test_the_record_of_a_top_k_planner_keeps_all_its_plans(record_of, program, tmp_path):
    body = """
        plan.with_name('plan.1').write_text('(go a b)\\n(go b c)')
        plan.with_name('plan.2').write_text('(go a c)')
    """
    outcome = parse_record(dump_record(record_of(program(body))), tmp_path).outcome
    assert (outcome.plan, outcome.other_plans) == (CHEAP, (DIRECT,))
