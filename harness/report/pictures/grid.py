"""A grid's terrain as a heat map, with each planner's path and the cells that ours expanded."""

from collections.abc import Sequence
from itertools import zip_longest

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from harness.domains import Grid
from harness.model import Invalid, Row, Solved, UnsupportedError
from harness.report.canvas import ALERT, COLOURS, label, picture
from harness.report.document import Picture
from harness.report.wording import status_words
from harness.search.names import ALGORITHMS, HEURISTICS

_MAX_PANELS = 8
_MAX_DOTTED_SIDE = 48
_PANEL_INCHES = 2.7
_LEGEND_STYLE = {"frameon": False, "fontsize": 9, "columnspacing": 1.2, "handletextpad": 0.4}
_BLOCKED, _PATH, _EXPANDED = "#30343a", "#003f7f", COLOURS[4]
_HEAT = ListedColormap(colormaps["YlOrBr"](np.linspace(0, 0.62, 256))).with_extremes(bad=_BLOCKED)


def draw(rows: Sequence[Row], file: str) -> Picture:
    """The picture of one instance. Each row gets a panel, so that no path hides another."""
    instance, grid = rows[0].instance, rows[0].instance.task
    assert isinstance(grid, Grid)
    if len(rows) > _MAX_PANELS:
        rows = sorted(rows, key=lambda row: row.verdict != "fail")[:_MAX_PANELS]
    terrain = np.array(grid.terrain.costs).reshape(grid.height, grid.width)
    costs = np.ma.masked_equal(terrain, 0) / grid.terrain.scale
    scale = Normalize(costs.min(), costs.max() if costs.max() > costs.min() else costs.min() + 1)

    lines = 1 if len(rows) <= 4 else 2
    columns = -(-len(rows) // lines)
    height = _PANEL_INCHES * min(max(grid.height / grid.width, 0.3), 1.5) + 0.55
    size = (max(columns * _PANEL_INCHES + 0.8, 6.5), lines * height + 0.7)
    figure = Figure(figsize=size, layout="compressed")
    panels = list(figure.subplots(lines, columns, squeeze=False, gridspec_kw={"hspace": 0.08}).flat)
    traced = False
    for axes, row in zip_longest(panels, rows):
        if row is None:
            axes.set_axis_off()
            continue
        axes.imshow(costs, cmap=_HEAT, norm=scale, interpolation_stage="rgba")
        traced |= _draw_expanded(axes, grid, _expanded_cells(grid, row))
        _draw_path(axes, grid, row)
    if costs.max() > costs.min():
        bar = ScalarMappable(scale, _HEAT)
        ticks = MaxNLocator(5, integer=grid.terrain.scale == 1)
        figure.colorbar(bar, ax=panels, label="cost to enter", shrink=0.85, pad=0.02, ticks=ticks)

    keys: list[Line2D | Patch] = [
        Line2D([], [], color=_PATH, marker="o", linestyle="", label="start"),
        Line2D([], [], color=_PATH, marker="*", markersize=11, linestyle="", label="goal"),
        Line2D([], [], color=_PATH, label="path"),
    ]
    if traced:
        dot = Line2D([], [], color=_EXPANDED, marker="o", linestyle="")
        dot.set_label("expanded (built-in planners)")
        keys.append(dot)
    if np.ma.is_masked(costs):
        keys.append(Patch(color=_BLOCKED, label="blocked"))
    figure.legend(handles=keys, loc="outside lower center", ncols=len(keys), **_LEGEND_STYLE)
    figure.suptitle(label(instance.name, 60), fontweight="bold")
    return picture(figure, file, f"Paths on {instance.name}")


def _expanded_cells(grid: Grid, row: Row) -> list[tuple[int, int]]:
    """The cells that a built-in planner expanded. Records hold no cells, so it runs again."""
    algorithm, _, option = row.planner.name.partition(":")
    heuristic = option if option in HEURISTICS else None
    if algorithm not in ALGORITHMS or row.status not in ("solved", "unsolvable"):
        return []
    from harness.search import expanded_cells

    assert row.record is not None
    try:
        cells = expanded_cells(grid, algorithm, heuristic)
    except UnsupportedError:  # h-max and LM-cut search the grid's PDDL view.
        return []
    # A record from another version of the search is not this trace.
    return cells if len(cells) == row.record.outcome.expanded else []


def _draw_expanded(axes: Axes, grid: Grid, cells: list[tuple[int, int]]) -> bool:
    if not cells:
        return False
    x, y = np.array(cells).T
    side = max(grid.width, grid.height)
    if side <= _MAX_DOTTED_SIDE:
        axes.scatter(x, y, s=(75 / max(side, 8)) ** 2, color=_EXPANDED, linewidths=0)
    else:
        mask = np.full((grid.height, grid.width), np.nan)
        mask[y, x] = 1
        axes.imshow(mask, cmap=ListedColormap([_EXPANDED]), alpha=0.6, interpolation_stage="rgba")
    return True


def _draw_path(axes: Axes, grid: Grid, row: Row) -> None:
    failed = row.verdict == "fail"
    outcome = row.record.outcome if row.record else None
    if isinstance(outcome, Solved):
        broken = row.replay.step if isinstance(row.replay, Invalid) else None
        path = grid.path_of(outcome.plan if broken is None else outcome.plan[: broken - 1])
        axes.plot(*zip(*path, strict=True), color=ALERT if failed else _PATH, linewidth=2)
        if isinstance(row.replay, Invalid):
            axes.plot(*path[-1], color=ALERT, marker="X", markersize=10, zorder=4, clip_on=False)
    for cell, marker, size in ((grid.start, "o", 9), (grid.goal, "*", 15)):
        axes.plot(*cell, color=_PATH, marker=marker, markersize=size, mec="white", clip_on=False)

    facts = [status_words(row) if row.cost is None else f"cost {float(row.cost):.7g}"]
    if outcome is not None and outcome.expanded is not None and row.status != "limit":
        facts.append(f"{outcome.expanded:,} expanded")
    title = f"{label(row.planner.name, 24)}{' FAIL' if failed else ''}\n{label(', '.join(facts))}"
    axes.set_title(title, fontsize=10, color=ALERT if failed else "black")
    axes.set(xticks=[], yticks=[], xlim=(-0.5, grid.width - 0.5), ylim=(grid.height - 0.5, -0.5))
