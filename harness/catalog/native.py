"""Grids and puzzles as users write them: in TOML, and as `puzzle:` on the command line."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from math import isqrt, lcm
from pathlib import Path
from typing import Any

from harness.domains import Grid, Puzzle, Terrain
from harness.domains.puzzle import ordered_tiles
from harness.domains.terrain import MAX_CELL_COST, check_size
from harness.model import InputError
from harness.model.errors import suggestion
from harness.model.toml import load_toml

Price = Fraction | int

_KEYS = {
    "grid": ("start", "goal", "diagonal", "rows", "legend", "costs", "map"),
    "puzzle": ("start", "goal"),
}
_LEGEND: dict[str, Price] = {".": 1, "#": 0, "@": 0, **{str(n): n for n in range(1, 10)}}
_FIRST_ENTRY = re.compile(r"""(?m)^[ \t]*+\[?[ \t]*+["']?([\w-]+)""")
_HEADER = re.compile(r"(?im)^[ \t]*+\[(grid|puzzle)\]")
_FRACTION = re.compile(r"[0-9]{1,18}/[1-9][0-9]{0,17}")


def looks_like_task(text: str) -> bool:
    """Whether a TOML file, even a broken one, is meant as a grid or a puzzle."""
    first = _FIRST_ENTRY.search(text)
    return bool((first and first[1].lower() in _KEYS) or _HEADER.search(text))


class _Table:
    """The one table of a file. Errors point at the line of the key that they concern."""

    def __init__(self, text: str, path: Path | str) -> None:
        self.text, self.path = text, path
        document = load_toml(text, path, Decimal)
        self.kind = next(iter(document), "").lower()
        table = next(iter(document.values()), None)
        if len(document) != 1 or self.kind not in _KEYS or not isinstance(table, dict):
            hint = suggestion(self.kind, _KEYS) if self.kind not in _KEYS else ""
            raise InputError(f"expected one table, [grid] or [puzzle], alone{hint}", path, 1)
        self.values: dict[str, Any] = {}
        for key, value in table.items():
            with self.at(key):
                if key.lower() not in _KEYS[self.kind]:
                    keys = _KEYS[self.kind]
                    hint = suggestion(key.lower(), keys) or f"; the keys are {', '.join(keys)}"
                    raise InputError(f'unknown key "{key}" in [{self.kind}]{hint}')
                if key.lower() in self.values:
                    raise InputError(f'the key "{key}" stands twice')
            self.values[key.lower()] = value

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if error.path:
                raise
            found = re.search(rf"(?im)^[ \t]*{re.escape(key)}[ \t]*=", self.text)
            line = self.text.count("\n", 0, found.start()) + 1 if found else 1
            raise InputError(error.cause, self.path, line) from None

    def read(self, key: str, convert: Callable[[Any], Any]) -> Any:
        with self.at(key):
            if key not in self.values:
                raise InputError(f'[{self.kind}] lacks the key "{key}"')
            return convert(self.values[key])


def parse_toml(text: str, path: Path | str, read_map: Callable[[str], Terrain]) -> Grid | Puzzle:
    table = _Table(text, path)
    return _grid(table, read_map) if table.kind == "grid" else _puzzle(table)


def _grid(table: _Table, read_map: Callable[[str], Terrain]) -> Grid:
    given = [key for key in ("rows", "costs", "map") if key in table.values]
    with table.at(given[-1] if given else "rows"):
        if len(given) != 1:
            raise InputError("[grid] needs exactly one of the keys rows, costs and map")
    legend = _LEGEND
    if "legend" in table.values:
        legend = legend | table.read("legend", lambda value: _legend(value, given[0]))
    readers: dict[str, Callable[[Any], Terrain]] = {
        "rows": lambda rows: _drawn(rows, legend),
        "costs": lambda rows: _terrain([list(map(_price, row)) for row in _rectangle(rows, list)]),
        "map": lambda name: read_map(_typed(name, str, "map is a file name in quotes")),
    }
    terrain = table.read(given[0], readers[given[0]])
    with table.at("diagonal"):
        diagonal = _typed(table.values.get("diagonal", False), bool, "diagonal is true or false")
    start, goal = table.read("start", _cell), table.read("goal", _cell)
    with table.at("start"):
        Grid(terrain, start, start)
    with table.at("goal"):
        return Grid(terrain, start, goal, diagonal)


def _typed(value: Any, kind: type, rule: str) -> Any:
    # Not isinstance: to Python, true is an int.
    if type(value) is not kind or (isinstance(value, int) and abs(value) > MAX_CELL_COST):
        raise InputError(rule)
    return value


def _cell(value: Any) -> tuple[int, ...]:
    rule = "a cell is [x, y], two whole numbers"
    if len(_typed(value, list, rule)) != 2:
        raise InputError(rule)
    return tuple(_typed(number, int, rule) for number in value)


def _rectangle(rows: Any, kind: type) -> Sequence[Any]:
    example = '["..#", "..."]' if kind is str else "[[1, 2, 3], [4, 5, 0]]"
    rule = f"expected a list of rows, such as {example}"
    for y, row in enumerate(_typed(rows, list, rule)):
        if len(_typed(row, kind, rule)) != len(rows[0]):
            raise InputError(f"row {y + 1} has {len(row)} cells, but row 1 has {len(rows[0])}")
    check_size(len(rows[0]) if rows else 0, len(rows))
    return rows


def _legend(value: Any, source: str) -> dict[str, Price]:
    rule = 'legend gives a cost to each character of rows, such as { "~" = 10 }'
    if source != "rows" or any(len(symbol) != 1 for symbol in _typed(value, dict, rule)):
        raise InputError(rule)
    return {symbol: _price(price) for symbol, price in value.items()}


def _price(value: Any) -> Price:
    if type(value) is int and 0 <= value <= MAX_CELL_COST:
        return value
    if isinstance(value, str) and _FRACTION.fullmatch(value):
        return Fraction(value)
    # The bounds come first: the exact value of 1e-999999999 would fill the memory.
    decimal = isinstance(value, Decimal) and value.is_finite() and len(str(value)) < 40
    if decimal and value >= 0 and abs(value.adjusted()) < 20:
        return Fraction(value)
    raise InputError(f'a cost is a number from 0 (blocked) to {MAX_CELL_COST:,}, or like "1/3"')


def _drawn(rows: Any, legend: dict[str, Price]) -> Terrain:
    for y, row in enumerate(_rectangle(rows, str)):
        if unknown := set(row) - legend.keys():
            raise InputError(
                f"row {y + 1} has the unknown character {min(unknown)!r}; use . (cost 1), "
                "1 to 9 or # (blocked), or give it a cost under legend"
            )
    return _terrain([[legend[symbol] for symbol in row] for row in rows])


def _terrain(rows: list[list[Price]]) -> Terrain:
    prices, scale = {price for row in rows for price in row}, 1
    for price in prices:
        scale = lcm(scale, price.denominator)
        if scale > MAX_CELL_COST:
            raise InputError(
                f"the costs' common denominator is past the limit of {MAX_CELL_COST:,}"
            )
    whole = {price: int(price * scale) for price in prices}
    return Terrain(len(rows[0]), len(rows), tuple(whole[p] for row in rows for p in row), scale)


def _puzzle(table: _Table) -> Puzzle:
    width, height, start = table.read("start", _board)
    with table.at("start"):
        puzzle = Puzzle(width, height, start, ordered_tiles(len(start)))
    if "goal" not in table.values:
        return puzzle
    *shape, goal = table.read("goal", _board)
    with table.at("goal"):
        if shape != [width, height]:
            raise InputError(f"the goal is {shape[0]}×{shape[1]}, but the start {width}×{height}")
        return Puzzle(width, height, start, goal)


def _board(rows: Any) -> tuple[int, int, tuple[int, ...]]:
    rule = "a tile is a small whole number, and 0 is the blank"
    tiles = tuple(_typed(tile, int, rule) for row in _rectangle(rows, list) for tile in row)
    return len(rows[0]), len(rows), tiles


def parse_puzzle_argument(argument: str) -> Puzzle:
    """`puzzle:START` or `puzzle:START/GOAL`, each square and row by row."""
    boards = [re.split(r"[,\s]+", b.strip()) for b in argument.partition(":")[2].split("/")]
    try:
        if len(boards) > 2 or not all(re.fullmatch("[0-9]{1,9}", t) for b in boards for t in b):
            raise InputError("expected puzzle:START or puzzle:START/GOAL, like puzzle:1,2,0,3")
        start, *goal = (tuple(map(int, board)) for board in boards)
        side = isqrt(len(start))
        if side * side != len(start):
            raise InputError(f"{len(start)} cells make no square; write other shapes in TOML")
        return Puzzle(side, side, start, goal[0] if goal else ordered_tiles(len(start)))
    except InputError as error:
        raise InputError(error.cause, argument) from None


def puzzle_argument(puzzle: Puzzle) -> str:
    """The one spelling of a square puzzle, which is also its name."""
    usual = puzzle.goal == ordered_tiles(len(puzzle.goal))
    boards = [puzzle.start] if usual else [puzzle.start, puzzle.goal]
    return "puzzle:" + "/".join(",".join(map(str, board)) for board in boards)
