"""Successors and heuristics of grids, puzzles and explicit graphs."""

from harness.search.kernel_hooks import add_successor, estimate, expand, same_state, visit
from harness.search.kernel_tools import inline, square_root
from harness.search.layout import (
    BLIND,
    CEILING,
    EUCLIDEAN,
    MANHATTAN,
    GraphSpace,
    GridSpace,
    Longs,
    PuzzleSpace,
    Search,
)


@expand.register
def _graph_successors(space: GraphSpace, search: Search, state: Longs) -> None:
    targets = space.targets
    for edge in range(targets.start[state[0]], targets.start[state[0] + 1]):
        add_successor(space, search, state, edge, space.costs[edge])[0] = targets.items[edge]


@visit.register
def _at_goal_cell(space: GridSpace, state: Longs) -> bool:
    return state[0] == space.goal


@expand.register
def _grid_successors(space: GridSpace, search: Search, state: Longs) -> None:
    around = space.cells[state[0] :]
    for move in range(space.moves):
        across, down = space.offsets[2 * move], space.offsets[2 * move + 1]
        # For a straight move the two cells beside it are the move's own ends.
        if around[across + down] and around[across] and around[down]:
            cost = around[across + down] * (space.root2 if across and down else space.one)
            add_successor(space, search, state, move, cost)[0] = state[0] + across + down


@estimate.register
def _grid_estimate(space: GridSpace, search: Search, successor: int) -> int:
    if space.heuristic == BLIND:
        return 0
    cell = search.next_state[successor]
    y = cell // space.width
    dx, dy = abs(cell - y * space.width - space.goal_x), abs(y - space.goal_y)
    if max(dx, dy) > space.reach:
        return CEILING
    if space.heuristic == MANHATTAN:
        distance = (dx + dy) * space.one
    elif space.heuristic == EUCLIDEAN:
        # The root of a whole number is never close enough to a half for a double to misjudge it.
        distance = int(square_root(dx * dx + dy * dy) + 0.5) * space.one
    else:
        distance = abs(dx - dy) * space.one + min(dx, dy) * space.root2
    return min(distance * space.cheapest, CEILING)


@inline
def _tile_at(space: PuzzleSpace, state: Longs, place: int) -> int:
    return (state[space.word[place]] >> space.shift[place]) & space.tile_mask


@visit.register
def _tiles_in_order(space: PuzzleSpace, state: Longs) -> bool:
    return same_state(space, state, space.goal)


@expand.register
def _puzzle_successors(space: PuzzleSpace, search: Search, state: Longs) -> None:
    distance, places, neighbours = space.distance, space.places, space.neighbours
    blank, h = 0, 0
    for place in range(places):
        tile = _tile_at(space, state, place)
        blank += place * (tile == 0)
        h += distance[place * places + tile]
    for at in range(neighbours.start[blank], neighbours.start[blank + 1]):
        place = neighbours.items[at]
        tile = _tile_at(space, state, place)
        change = distance[blank * places + tile] - distance[place * places + tile]
        search.next_h[search.pending] = h + change
        successor = add_successor(space, search, state, place, 1)
        successor[space.word[place]] ^= tile << space.shift[place]
        successor[space.word[blank]] ^= tile << space.shift[blank]


@estimate.register
def _puzzle_estimate(space: PuzzleSpace, search: Search, successor: int) -> int:
    if search.count > 1:
        return search.next_h[successor]
    h = 0
    for place in range(space.places):
        h += space.distance[place * space.places + _tile_at(space, search.next_state, place)]
    return h
