"""CPU time to read PDDL and to replay plans.

Usage: python benchmarks/pddl_speed.py [BENCHMARKS]

With a clone of aibasel/downward-benchmarks it also reads every task there, and replays random walks
on tasks with derived predicates and quantifiers.
"""

import random
import sys
import time
from collections.abc import Callable
from pathlib import Path
from timeit import repeat
from typing import TypeVar

from validator_agreement import Independent

from harness.catalog import load_instances
from harness.catalog.task_files import read_task, tasks_under
from harness.domains import PddlTask
from harness.model import InputError, Plan, Valid
from harness.plans import parse_plan, write_plan

T = TypeVar("T")

WALKS = ("psr-large", "philosophers", "optical-telegraphs", "miconic-fulladl", "assembly")
ROADS = """(define (domain roads) (:predicates (at ?a) (road ?a ?b))
  (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b))
    :effect (and (not (at ?a)) (at ?b))))"""


def timed(label: str, work: Callable[[], T]) -> T:
    started = time.process_time()
    result = work()
    print(f"{time.process_time() - started:9.4f} s  {label}", flush=True)
    return result


def roads_problem(size: int) -> str:
    towns = [f"town-{number}" for number in range(size)]
    roads = "\n".join(f"(road {a} {b})" for a in towns for b in towns)
    return f"""(define (problem p) (:domain roads) (:objects {" ".join(towns)})
      (:init (at town-0) {roads}) (:goal (at town-1)))"""


def large_problem() -> None:
    text = roads_problem(440)
    timed(f"read a problem of {len(text) / 1e6:.1f} MB", lambda: PddlTask.from_text(ROADS, text))


def _long_plan(steps: int) -> tuple[PddlTask, Plan]:
    [instance] = load_instances(["gripper/3"])
    assert isinstance(instance.task, PddlTask) and instance.known
    there_and_back = ("(move room-a room-b)", "(move room-b room-a)")
    return instance.task, there_and_back * (steps // 2) + instance.known.plans[0]


def validation(_: Path) -> dict[str, float]:
    """unified-planning's time over ours. Neither side's reading of the task is counted."""
    task, plan = _long_plan(1_000)
    text, theirs = write_plan(plan), Independent(task)
    assert isinstance(task.replay(parse_plan(text)), Valid) and theirs.cost(plan)
    ours = min(repeat(lambda: task.replay(parse_plan(text)), number=1))
    return {"gripper/3": min(repeat(lambda: theirs.cost(plan), number=1)) / ours}


def random_walk(task: PddlTask, length: int) -> Plan:
    rng, state, plan = random.Random(0), task.simulator.initial, []
    while len(plan) < length and (successors := list(task.simulator.successors(state))):
        step, _, state = rng.choice(successors)
        plan.append(step)
    return tuple(plan)


def read_all(folder: Path) -> None:
    read = 0
    for path in tasks_under(folder):
        try:
            read_task(path)
            read += 1
        except InputError as error:
            print(error)
    print(f"{read:,} tasks read")


def main() -> None:
    large_problem()
    for folder in map(Path, sys.argv[1:2]):
        for name in WALKS:
            path = max(tasks_under(folder / name), key=lambda each: each.stat().st_size)
            plan, task = random_walk(read_task(path), 50), read_task(path)
            timed(
                f"replay {len(plan)} steps on {name}/{path.name}",
                lambda t=task, p=plan: t.replay(p),
            )
        timed("read every task", lambda f=folder: read_all(f))


if __name__ == "__main__":
    main()
