"""Successors and heuristics of grids, puzzles and explicit graphs."""

from harness.search.kernel_hooks import add_successor, estimate, expand, same_state, visit
from harness.search.kernel_tools import bit_count, inline, lowest_bit, square_root
from harness.search.layout import (
    BLIND,
    CEILING,
    EUCLIDEAN,
    LINK,
    MANHATTAN,
    STATE,
    SWEEP,
    G,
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
    cell, arrival = state[0], state[LINK - STATE] >> 32
    moves = space.exits[cell] & space.allowed
    if state[G - STATE] and search.algorithm != SWEEP:
        # What the parent reaches at no greater cost needs no second lookup. It counts as generated.
        parent_exits = space.exits[cell - space.steps[2 * arrival]] & space.allowed
        repeats = moves & space.repeats[256 * arrival + parent_exits]
        search.generated += bit_count(repeats)
        moves ^= repeats
    while moves:
        move = lowest_bit(moves)
        moves ^= 1 << move
        target = cell + space.steps[2 * move]
        cost = space.cells[target] * space.steps[2 * move + 1]
        add_successor(space, search, state, move, cost)[0] = target


@estimate.register
def _grid_estimate(space: GridSpace, search: Search, successor: int, node: Longs) -> int:
    if space.heuristic == BLIND:
        return 0
    cell = node[STATE]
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
def _puzzle_estimate(space: PuzzleSpace, search: Search, successor: int, node: Longs) -> int:
    if search.count > 1:
        return search.next_h[successor]
    h = 0
    for place in range(space.places):
        h += space.distance[place * space.places + _tile_at(space, node[STATE:], place)]
    return h
