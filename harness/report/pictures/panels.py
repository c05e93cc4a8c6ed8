"""What the pictures of all kinds share: a panel for each planner, with its path and its title."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from harness.model import Invalid, Row, Solved
from harness.report.canvas import ALERT, label, picture
from harness.report.document import Picture
from harness.report.wording import status_words

PATH = "#003f7f"

_MAX_PANELS = 8
_LEGEND_STYLE = {"frameon": False, "fontsize": 9, "columnspacing": 1.2, "handletextpad": 0.4}


def panels(
    rows: Sequence[Row], inches: float, aspect: float
) -> tuple[Figure, list[tuple[Axes, Row]]]:
    """A panel for each row, so that no path hides another. `aspect` is height over width."""
    if len(rows) > _MAX_PANELS:
        rows = sorted(rows, key=lambda row: row.verdict != "fail")[:_MAX_PANELS]
    lines = 1 if len(rows) <= 4 else 2
    columns = -(-len(rows) // lines)
    height = inches * min(max(aspect, 0.3), 1.5) + 0.55
    size = (max(columns * inches + 0.8, 6.5), lines * height + 0.7)
    figure = Figure(figsize=size, layout="compressed")
    grid = list(figure.subplots(lines, columns, squeeze=False, gridspec_kw={"hspace": 0.08}).flat)
    for axes in grid[len(rows) :]:
        axes.set_axis_off()
    for axes, row in zip(grid, rows, strict=False):
        _set_title(axes, row)
        axes.set(xticks=[], yticks=[])
    return figure, list(zip(grid, rows, strict=False))


def _set_title(axes: Axes, row: Row) -> None:
    failed, outcome = row.verdict == "fail", row.record.outcome if row.record else None
    facts = [status_words(row) if row.cost is None else f"cost {float(row.cost):.7g}"]
    if outcome is not None and outcome.expanded is not None and row.status != "limit":
        facts.append(f"{outcome.expanded:,} expanded")
    title = f"{label(row.planner.name, 24)}{' FAIL' if failed else ''}\n{label(', '.join(facts))}"
    axes.set_title(title, fontsize=10, color=ALERT if failed else "black")


def path_in(row: Row) -> list[Any]:
    """The states that the row's plan visits, up to its first illegal step."""
    outcome = row.record.outcome if row.record else None
    if not isinstance(outcome, Solved):
        return []
    broken = row.replay.step if isinstance(row.replay, Invalid) else None
    return row.instance.task.path_of(outcome.plan if broken is None else outcome.plan[: broken - 1])


def draw_path(axes: Axes, row: Row, path: Sequence[Any], start: Any, goals: Sequence[Any]) -> None:
    """The path, the start and the goals are points of the panel."""
    if path:
        colour = ALERT if row.verdict == "fail" else PATH
        axes.plot(*zip(*path, strict=True), color=colour, linewidth=2)
        if isinstance(row.replay, Invalid):
            axes.plot(*path[-1], color=ALERT, marker="X", markersize=10, zorder=4, clip_on=False)
    for point, marker, size in ((start, "o", 9), *((goal, "*", 15) for goal in goals)):
        axes.plot(*point, color=PATH, marker=marker, markersize=size, mec="white", clip_on=False)


def finished(figure: Figure, name: str, file: str, keys: Sequence[Line2D | Patch] = ()) -> Picture:
    """With the instance's name, and a legend that has these further keys."""
    handles = [
        Line2D([], [], color=PATH, marker="o", linestyle="", label="start"),
        Line2D([], [], color=PATH, marker="*", markersize=11, linestyle="", label="goal"),
        Line2D([], [], color=PATH, label="path"),
        *keys,
    ]
    figure.legend(handles=handles, loc="outside lower center", ncols=len(handles), **_LEGEND_STYLE)
    figure.suptitle(label(name, 60), fontweight="bold")
    return picture(figure, file, f"Paths on {name}")
