"""The sequence of generated tasks. Each depends on the seed, its index and the profile alone."""

from bisect import bisect
from collections.abc import Callable
from functools import partial
from itertools import accumulate
from random import Random
from typing import NamedTuple

from harness.domains import Grid, PddlTask, Puzzle
from harness.fuzz.generators.grid import grid
from harness.fuzz.generators.paths import explore
from harness.fuzz.generators.pddl.additions import with_ballast, with_fixed_goal, with_near_misses
from harness.fuzz.generators.pddl.costs import respell
from harness.fuzz.generators.pddl.draft import Draft
from harness.fuzz.generators.pddl.families.counters import gears, odometer
from harness.fuzz.generators.pddl.families.lifted import lifted
from harness.fuzz.generators.pddl.families.precondition_chains import quiz
from harness.fuzz.generators.pddl.families.propositional import covers, machines, mirages
from harness.fuzz.generators.pddl.families.routes import closed_roads, errands, routes
from harness.fuzz.generators.profile import Profile, Swarm
from harness.fuzz.generators.puzzle import puzzle
from harness.fuzz.text_noise import texts
from harness.model import (
    SATISFICING,
    Cost,
    Instance,
    Kind,
    Known,
    Plan,
    Task,
    UnsupportedError,
    Valid,
)

SOURCE = "the fuzzer's exhaustive search"
CLOSED_ROADS = "closed-roads"
_ANY_PLANNER = Profile()
_ATTEMPTS = 60
_FIXED_GOALS = 0.05
_BOARD_STATES = 20_000
_GOLDEN_RATIO = 0.6180339887498949


class Family(NamedTuple):
    name: str
    weight: float
    build: Callable[[Swarm], Draft | Grid | Puzzle | None]
    kind: Kind = "pddl"
    near_misses: float = 0
    """The share of its tasks that get them."""
    ballast: float = 0
    needs: str | None = None
    """A feature without which the family has no task."""


# A large task costs a slow planner as much as dozens of small ones, and is rare in proportion.
FAMILIES = (
    Family("lifted", 28, lifted, near_misses=0.25, ballast=0.01),
    Family("quiz", 20, quiz),
    Family("mirages", 4, mirages, near_misses=1),
    Family("covers", 14, covers, near_misses=0.85, ballast=0.03),
    Family("machines", 13, machines, near_misses=0.5, ballast=0.08),
    Family("errands", 5, errands, near_misses=0.6),
    Family("routes", 5, partial(routes, low=4, high=24), near_misses=0.25, ballast=0.1),
    Family(CLOSED_ROADS, 0.8, closed_roads, needs="action-costs"),
    Family("wide-routes", 0.7, partial(routes, low=30, high=140), near_misses=0.25),
    Family("odometer", 2.5, partial(odometer, low=8, high=150), near_misses=0.3, ballast=0.1),
    Family("long-odometer", 0.9, partial(odometer, low=200, high=1300), near_misses=0.2),
    Family("longest-odometer", 0.4, partial(odometer, low=1500, high=8000)),
    Family("gears", 0.7, partial(gears, low=100, high=1500), near_misses=0.3),
    Family("large-gears", 0.35, partial(gears, low=3000, high=25_000)),
    Family("grid", 1.5, grid, "grid"),
    Family("puzzle", 0.8, puzzle, "puzzle"),
)


def generate(seed: int, index: int, profile: Profile = _ANY_PLANNER) -> Task:
    return generate_instance(seed, index, profile).task


def generate_instance(seed: int, index: int, profile: Profile = _ANY_PLANNER) -> Instance:
    """Task number `index`, with its exact answer. Raises UnsupportedError if none can be made."""
    family = _family(seed, index, profile)
    rng = Random(f"{seed}/{index}")
    for _ in range(_ATTEMPTS):
        swarm = Swarm(rng, profile)
        built = family.build(swarm)
        found = _from_draft(swarm, family, built) if isinstance(built, Draft) else None
        if isinstance(built, (Grid, Puzzle)):
            found = _from_board(built, profile)
        if found:
            return Instance(f"fuzz/{seed}-{index}", found[0], family.name, found[1])
    raise UnsupportedError(f"no task of the family {family.name} fits its features and max_cost")


def _family(seed: int, index: int, profile: Profile) -> Family:
    """The golden ratio spreads each family evenly, so that no short run misses a rare one."""
    families = [
        family
        for family in FAMILIES
        if family.kind in profile.accepts and family.needs in (None, *profile.features)
    ]
    if not families:
        raise UnsupportedError("it accepts no kind of task")
    bounds = list(accumulate(family.weight for family in families))
    place = (Random(seed).random() + index * _GOLDEN_RATIO) % 1
    return families[bisect(bounds, place * bounds[-1], hi=len(bounds) - 1)]


def _from_draft(swarm: Swarm, family: Family, draft: Draft) -> tuple[Task, Known] | None:
    profile = swarm.profile
    if profile.guarantee != SATISFICING and swarm.chance(family.near_misses):
        draft = with_near_misses(swarm, draft)
    if swarm.chance(family.ballast):
        draft = with_ballast(swarm, draft)
    if swarm.chance(_FIXED_GOALS):
        draft = with_fixed_goal(swarm, draft)
    cheapest = draft.solve()
    if cheapest.goal is None and not cheapest.complete:
        return None
    dearest_step = max((step.cost for step in draft.space.steps), default=0)
    # With room for a heuristic value on top, and for the detours of a satisficing planner.
    if 2 * (max(cheapest.costs.values()) + dearest_step) >= profile.max_cost:
        return None
    known = Known(SOURCE, solvable=False)
    if cheapest.goal is not None:
        plans = [cheapest.plan(cheapest.goal)]
        if profile.guarantee.objective == "length" and draft.problem.metric:
            shortest = draft.solve(count_steps=True)
            if shortest.goal is None:
                return None
            plans.append(shortest.plan(shortest.goal))
        known = _solved(Cost(int(cheapest.costs[cheapest.goal])), plans, profile)
    return PddlTask.from_text(*texts(swarm, *respell(swarm, draft.domain, draft.problem))), known


def _from_board(task: Grid | Puzzle, profile: Profile) -> tuple[Task, Known] | None:
    plans = []
    for count_steps in (False, True)[: 1 + (profile.guarantee.objective == "length")]:
        reached = explore(task, _BOARD_STATES, count_steps=count_steps)
        if reached.goal is None:
            return (task, Known(SOURCE, solvable=False)) if reached.complete else None
        plans.append(task.plan_from_path(reached.path(reached.goal)))
    replay = task.replay(plans[0])
    assert isinstance(replay, Valid)
    return task, _solved(replay.cost, plans, profile)


def _solved(cost: Cost, plans: list[Plan], profile: Profile) -> Known:
    length = len(plans[-1]) if profile.guarantee.objective == "length" else None
    return Known(SOURCE, cost=cost, length=length, plans=tuple(dict.fromkeys(plans)))
