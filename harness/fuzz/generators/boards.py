"""Random grids and sliding puzzles, each with the answer of a plain uniform-cost search."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from harness.domains import Grid, Puzzle, Terrain
from harness.domains.puzzle import ordered_tiles
from harness.fuzz.generators.pddl.space import Reached, cheapest_first
from harness.fuzz.generators.profile import Swarm

# Exact enough: on grids this small, two path costs that differ do so by far more than rounding.
_number = cache(float)


def grid(swarm: Swarm) -> Grid | None:
    rng, native = swarm.rng, _native(swarm)
    side = 40 if native and swarm.chance(0.1) else 12 if native else 7
    width, height = swarm.size(2, side), swarm.size(2, side)
    if swarm.chance(0.05):
        width, height = rng.sample((1, width * 2), 2)
    weighted = "action-costs" in swarm.profile.features
    values = [1]
    if weighted:
        values = rng.choice(([1], [1], [1, 1, 2], [1, 2, 3, 9], [1, 1, 20], [2, 3], [100, 101]))
    walls = rng.choice((0, 0.1, 0.2, 0.3, 0.4))
    cells = [0 if swarm.chance(walls) else rng.choice(values) for _ in range(width * height)]
    free = [(n % width, n // width) for n, value in enumerate(cells) if value]
    if not free:
        return None
    # Manhattan distance overestimates diagonal moves, so its users cannot be asked to take them.
    diagonal = weighted and swarm.profile.heuristic != "manhattan" and swarm.chance(0.35)
    # Cells that cost less than 1 expose a distance that is not scaled by the cheapest cell.
    scale = rng.choice((2, 4, 8)) if weighted and native and swarm.chance(0.25) else 1
    terrain, start = Terrain(width, height, tuple(cells), scale), rng.choice(free)
    if swarm.chance(0.15):
        return Grid(terrain, start, rng.choice(free), diagonal)
    reached = explore(Grid(terrain, start, start, diagonal), len(cells), to_goal=False)
    if (cut_off := [cell for cell in free if cell not in reached.costs]) and swarm.chance(0.2):
        return Grid(terrain, start, rng.choice(cut_off), diagonal)
    far = list(reached.costs)[len(reached.costs) * 2 // 3 :]
    return Grid(terrain, start, rng.choice(far), diagonal) if len(far) > 1 else None


def puzzle(swarm: Swarm) -> Puzzle:
    rng, native = swarm.rng, _native(swarm)
    shapes = [(2, 2), (2, 3), (3, 2)] + [(3, 3), (3, 3), (3, 3), (2, 4), (4, 3), (4, 4)] * native
    width, height = rng.choice(shapes)
    cells = width * height
    goal = ordered_tiles(cells) if swarm.chance(0.6) else tuple(rng.sample(range(cells), cells))
    if cells <= (6 if native else 4) and swarm.chance(0.4):
        return Puzzle(width, height, tuple(rng.sample(goal, cells)), goal)
    solved, walk = Puzzle(width, height, goal, goal), [goal, goal]
    for _ in range(rng.randint(0, 14 if cells <= 9 and native else 8)):
        walk.append(rng.choice([s for s, _ in solved.successors(walk[-1]) if s != walk[-2]]))
    return Puzzle(width, height, walk[-1], goal)


def explore(
    task: Grid | Puzzle, limit: int, to_goal: bool = True, count_steps: bool = False
) -> Reached:
    def successors(state: Any) -> Iterator[tuple[Any, float, str]]:
        return ((after, _number(cost), "") for after, cost in task.successors(state))

    is_goal = task.is_goal if to_goal else None
    return cheapest_first(task.start, successors, limit, is_goal, count_steps)


def _native(swarm: Swarm) -> bool:
    """Whether the planner is sure to search the board itself, and so can take a larger one."""
    return "pddl" not in swarm.profile.accepts
