"""Passes over grids and sliding puzzles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from harness.domains import Grid, Puzzle, Terrain
from harness.shrink.edits import Edit, Pass, Plans, halving, in_chunks, lower_numbers

_NEAR_STARTS = 30


def move_the_start_along_a_plan(task: Any, plans: Plans) -> Iterator[Edit]:
    for path in map(task.path_of, plans):
        yield from (partial(replace, task, start=path[n]) for n in halving(len(path) - 2))


def move_the_goal_earlier(grid: Grid, plans: Plans) -> Iterator[Edit]:
    for path in map(grid.path_of, plans):
        yield from (partial(replace, grid, goal=path[-1 - n]) for n in halving(len(path) - 2))


def remove_rows_and_columns(grid: Grid, _: Plans) -> Iterator[Edit]:
    def without(axis: int, gone: set[int]) -> Grid:
        kept = [list(range(grid.width)), list(range(grid.height))]
        kept[axis] = [line for line in kept[axis] if line not in gone]
        xs, ys = kept
        costs = tuple([grid.terrain.costs[y * grid.width + x] for y in ys for x in xs])
        start, goal = ((xs.index(x), ys.index(y)) for x, y in (grid.start, grid.goal))
        return Grid(
            Terrain(len(xs), len(ys), costs, grid.terrain.scale), start, goal, grid.diagonal
        )

    for axis, size in enumerate((grid.width, grid.height)):
        low, high = sorted((grid.start[axis], grid.goal[axis]))
        for lines in (range(low), range(high + 1, size), range(low + 1, high)):
            yield from in_chunks(lines, partial(without, axis))


def forbid_diagonal_moves(grid: Grid, _: Plans) -> Iterator[Edit]:
    yield partial(replace, grid, diagonal=False)


def clear_cells(grid: Grid, _: Plans) -> Iterator[Edit]:
    costs, plain = grid.terrain.costs, grid.terrain.scale

    def cleared(cells: set[int]) -> Grid:
        return _with_costs(grid, [plain if i in cells else cost for i, cost in enumerate(costs)])

    return in_chunks([index for index, cost in enumerate(costs) if cost != plain], cleared)


def lower_costs(grid: Grid, _: Plans) -> Iterator[Edit]:
    def lowered(old: int, new: int) -> Grid:
        return _with_costs(grid, [new if cost == old else cost for cost in grid.terrain.costs])

    for old, price in grid.terrain.prices.items():
        yield from (
            partial(lowered, old, int(n) * grid.terrain.scale) for n in lower_numbers(price)
        )


def start_near_the_goal(puzzle: Puzzle, _: Plans) -> Iterator[Edit]:
    """Keeps an unsolvable puzzle unsolvable, by one swap."""
    tiles = list(puzzle.goal)
    if not puzzle.solvable:
        a, b = [place for place, tile in enumerate(tiles) if tile][-2:]
        tiles[a], tiles[b] = tiles[b], tiles[a]
    near = [tuple(tiles)]
    for state in near:
        if len(near) < _NEAR_STARTS:
            near += [
                successor for successor, _ in puzzle.successors(state) if successor not in near
            ]
    return (partial(replace, puzzle, start=start) for start in near)


def remove_a_finished_edge(puzzle: Puzzle, _: Plans) -> Iterator[Edit]:
    """A row or a column at the border whose tiles are all at home."""
    width, height, places = puzzle.width, puzzle.height, range(len(puzzle.start))

    def without(edge: range, width: int, height: int) -> Puzzle | None:
        if min(width, height) < 2 or any(not 0 < puzzle.start[p] == puzzle.goal[p] for p in edge):
            return None
        start, goal = (
            [tiles[p] for p in places if p not in edge] for tiles in (puzzle.start, puzzle.goal)
        )
        label = sorted(goal).index
        return Puzzle(width, height, tuple(map(label, start)), tuple(map(label, goal)))

    for row in (places[:width], places[-width:]):
        yield partial(without, row, width, height - 1)
    for column in (places[::width], places[width - 1 :: width]):
        yield partial(without, column, width - 1, height)


def _with_costs(grid: Grid, costs: list[int]) -> Grid:
    return replace(grid, terrain=replace(grid.terrain, costs=tuple(costs)))


GRID_PASSES: tuple[Pass, ...] = (
    remove_rows_and_columns,
    move_the_start_along_a_plan,
    move_the_goal_earlier,
    forbid_diagonal_moves,
    clear_cells,
    lower_costs,
)
# The goal stays as it is, since many solvers know only the usual one.
PUZZLE_PASSES: tuple[Pass, ...] = (
    start_near_the_goal,
    move_the_start_along_a_plan,
    remove_a_finished_edge,
)
