"""CPU time to validate timed plans: beside unified-planning, and as the plan grows.

Usage: python benchmarks/timed_plans.py
"""

import time
import warnings
from collections.abc import Callable
from pathlib import Path

from harness.domains import PddlTask
from harness.model import Valid
from harness.plans import parse_plan

DOMAIN = """(define (domain fleet) (:requirements :typing :durative-actions :numeric-fluents)
  (:types truck town)
  (:predicates (at ?t - truck ?a - town) (open ?a - town))
  (:functions (fuel ?t - truck))
  (:durative-action drive :parameters (?t - truck ?a ?b - town) :duration (= ?duration 4)
    :condition (and (at start (at ?t ?a)) (at start (>= (fuel ?t) 1)) (over all (open ?b)))
    :effect (and (at start (not (at ?t ?a))) (at end (at ?t ?b))
      (at end (decrease (fuel ?t) 1)))))"""


def fleet(steps: int, trucks: int) -> tuple[str, str]:
    """A problem, and a plan in which all trucks are under way at once."""
    names = [f"t{number}" for number in range(trucks)]
    facts = " ".join(f"(at {name} a) (= (fuel {name}) {steps})" for name in names)
    problem = f"""(define (problem p) (:domain fleet)
      (:objects {" ".join(names)} - truck a b - town)
      (:init (open a) (open b) {facts}) (:goal (open a)))"""
    lines = []
    for number in range(steps):
        lap, truck = divmod(number, trucks)
        route = "b a" if lap % 2 else "a b"
        lines.append(f"{5 * lap + truck / trucks:.5f}: (drive t{truck} {route}) [4.0]")
    return problem, "\n".join(lines)


def seconds(work: Callable[[], bool], repeats: int = 3) -> float:
    best = float("inf")
    for _ in range(repeats):
        started = time.process_time()
        assert work()
        best = min(best, time.process_time() - started)
    return best


def ours(steps: int, trucks: int = 10) -> float:
    problem, text = fleet(steps, trucks)
    task, plan = PddlTask.from_text(DOMAIN, problem), parse_plan(text)
    return seconds(lambda: isinstance(task.replay(plan), Valid))


def theirs(steps: int, trucks: int = 10) -> float:
    from unified_planning.engines.plan_validator import TimeTriggeredPlanValidator
    from unified_planning.io import PDDLReader

    warnings.simplefilter("ignore")
    problem_text, text = fleet(steps, trucks)
    problem = PDDLReader().parse_problem_string(DOMAIN, problem_text)
    plan = PDDLReader().parse_plan_string(problem, text)
    return seconds(lambda: bool(TimeTriggeredPlanValidator().validate(problem, plan)))


def beside_unified_planning(_: Path | None = None) -> dict[str, float]:
    """unified-planning's time over ours. Neither side's reading is counted."""
    return {"1,000 timed steps": theirs(1000) / ours(1000)}


if __name__ == "__main__":
    print(f"{beside_unified_planning()['1,000 timed steps']:.1f}× unified-planning on 1,000 steps")
    for steps in (1000, 10_000, 100_000):
        few, many = ours(steps), ours(steps, steps // 10)
        print(f"{steps:7,} steps: {few:.3f} s with 10 at once, {many:.3f} s with {steps // 10:,}")
