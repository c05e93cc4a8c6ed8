"""Pictures of single instances, with a module for each kind of task that has one."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from harness.model import Results, Row, kind_module
from harness.report.canvas import file_name
from harness.report.document import Picture
from harness.report.pictures.panels import is_wrong

WITHOUT_PICTURE = ("puzzle", "pddl")
_MAX_PICTURES = 6


def instance_pictures(results: Results) -> Iterator[Picture]:
    instances: dict[str, list[Row]] = {}
    for row in results.rows:
        if row.instance.task.kind not in WITHOUT_PICTURE:
            instances.setdefault(row.instance.name, []).append(row)
    taken: set[str] = set()
    for rows in _chosen(list(instances.values())):
        instance = rows[0].instance
        module = kind_module("harness.report.pictures.{}", instance.task.kind)
        yield module.draw(rows, file_name("map", instance.name, taken))


def _chosen(instances: list[list[Row]]) -> list[list[Row]]:
    """The instances to draw: wrong paths, other failures, then each stem of a name in turn."""
    failed = [rows for rows in instances if any(row.verdict == "fail" for row in rows)]
    failed.sort(key=lambda rows: not any(map(is_wrong, rows)))
    by_stem: dict[str, list[list[Row]]] = {}
    for rows in instances:
        if all(row.verdict != "fail" for row in rows) and all(row.length != 0 for row in rows):
            by_stem.setdefault(rows[0].instance.name.rstrip("0123456789x-"), []).append(rows)
    in_turn = [rows for rows in chain.from_iterable(zip_longest(*by_stem.values())) if rows]
    return ([*failed, *in_turn] or instances)[:_MAX_PICTURES]
