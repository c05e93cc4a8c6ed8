"""Random grids."""

from types import SimpleNamespace
from typing import Any

from harness.domains import Grid, Terrain
from harness.fuzz.generators.profile import Swarm
from harness.reference import astar


def grid(swarm: Swarm) -> Grid | None:
    rng, native = swarm.rng, swarm.profile.native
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
    moves = Grid(terrain, start, start, diagonal).successors
    no_goal: Any = SimpleNamespace(
        start=start, successors=moves, is_goal=lambda _: False, heuristic=lambda _: 0
    )
    reached = astar(no_goal).closed
    if (cut_off := [cell for cell in free if cell not in reached]) and swarm.chance(0.2):
        return Grid(terrain, start, rng.choice(cut_off), diagonal)
    far = list(reached)[len(reached) * 2 // 3 :]
    return Grid(terrain, start, rng.choice(far), diagonal) if len(far) > 1 else None
