"""A grid as text: its PDDL view, and the files from which it is read back."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from harness.domains.cells import cell_name
from harness.domains.pddl_text import problem_text
from harness.model import Cost, PddlView, Units, UnsupportedError

if TYPE_CHECKING:
    from harness.domains.grid import Grid

MAX_PDDL_CELLS = 5000
"""Free cells. Past this, a PDDL planner spends its time limit on reading the map."""

# 19601/13860 is within 2e-9 of √2, and leaves room for 27,000 moves below a cost of 2^29.
_ONE, _ROOT2 = 13860, 19601
# A larger map gets a file of its own, which its scenarios share.
_MAX_INLINE_CELLS = 400

_ACTION = """
  (:action {name}
    :parameters (?from ?to)
    :precondition (and (at ?from) ({link} ?from ?to))
    :effect (and (not (at ?from)) (at ?to){increase}))"""


def grid_pddl(grid: Grid) -> PddlView:
    terrain = grid.terrain
    if terrain.free_cells > MAX_PDDL_CELLS:
        raise UnsupportedError(
            f"the grid has {terrain.free_cells:,} free cells, and the PDDL view stops at "
            f"{MAX_PDDL_CELLS:,}"
        )
    metric = grid.diagonal or not terrain.unweighted
    factors = {"entry-cost": _ONE, "diagonal-cost": _ROOT2} if grid.diagonal else {"entry-cost": 1}
    cells = {
        (x, y): value
        for y, row in enumerate(terrain.rows())
        for x, value in enumerate(row)
        if value
    }
    init = [f"(at {cell_name(grid.start)})"]
    for cell, value in cells.items():
        name = cell_name(cell)
        init += [
            f"({'diagonal' if cost.root2 else 'adjacent'} {name} {cell_name(successor)})"
            for successor, cost in grid.successors(cell)
        ]
        if metric:
            init += [f"(= ({function} {name}) {value * k})" for function, k in factors.items()]
    goal = [f"(at {cell_name(grid.goal)})"]
    scale = terrain.scale
    return PddlView(
        domain=_domain(grid.diagonal, metric),
        problem=problem_text("route", "grid", map(cell_name, cells), init, goal, metric=metric),
        features=frozenset({"action-costs"} if metric else ()),
        units=Units(_ONE * scale, _ROOT2 * scale) if grid.diagonal else Units(scale),
        max_action_cost=max(terrain.prices) * max(factors.values()),
    )


def _domain(diagonal: bool, metric: bool) -> str:
    # Costs hang on the entered cell, not on the pair, so that no function has undefined values.
    kinds = [("move", "adjacent", "entry-cost")]
    if diagonal:
        kinds.append(("move-diagonally", "diagonal", "diagonal-cost"))
    links = " ".join(f"({link} ?from ?to)" for _, link, _ in kinds)
    text = (
        "(define (domain grid)\n"
        f"  (:requirements :strips{' :action-costs' if metric else ''})\n"
        f"  (:predicates (at ?cell) {links})"
    )
    if metric:
        functions = " ".join(f"({function} ?cell) - number" for _, _, function in kinds)
        text += f"\n  (:functions (total-cost) - number {functions})"
    for name, link, function in kinds:
        increase = f" (increase (total-cost) ({function} ?to))" if metric else ""
        text += _ACTION.format(name=name, link=link, increase=increase)
    return text + ")\n"


def grid_files(grid: Grid) -> dict[str, str]:
    terrain = grid.terrain
    head = (
        f"[grid]\nstart = {list(grid.start)}\ngoal = {list(grid.goal)}\n"
        f"diagonal = {str(grid.diagonal).lower()}\n"
    )
    if terrain.unweighted and len(terrain.costs) > _MAX_INLINE_CELLS:
        return {"grid.toml": head + 'map = "grid.map"\n', "grid.map": terrain.map_text}
    if terrain.scale == 1 and max(terrain.prices) <= 9:
        key = "rows"
        rows = ['"' + "".join("#.23456789"[value] for value in row) + '"' for row in terrain.rows()]
    else:
        key = "costs"
        texts = {0: "0"} | {value: _number(price) for value, price in terrain.prices.items()}
        width = max(map(len, texts.values()))
        rows = [
            "[" + ", ".join(texts[value].rjust(width) for value in row) + "]"
            for row in terrain.rows()
        ]
    return {"grid.toml": f"{head}{key} = [\n" + "".join(f"  {row},\n" for row in rows) + "]\n"}


def _number(price: Fraction | int) -> str:
    """TOML has no fractions, so a cost that no decimal gives exactly is quoted."""
    text = str(Cost(price))
    return f'"{text}"' if "/" in text else text
