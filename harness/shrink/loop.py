"""The shrinking loop: keep each edit that is simpler and still fails, until none is left."""

import time
from collections.abc import Callable, Sequence
from itertools import islice
from math import inf
from typing import Any, Protocol, TypeVar

from harness.model import InputError
from harness.shrink.edits import Edit, Pass, Plans


class Case(Protocol):
    """A failing task, or any other hashable input, with the plans that show its failure."""

    @property
    def task(self) -> Any: ...

    @property
    def plans(self) -> Plans: ...


C = TypeVar("C", bound=Case)


def shrink(
    case: C,
    passes: Sequence[Pass],
    still_fails: Callable[[Any, C], C | None],
    order: Callable[[C], Any],
    deadline: float = inf,
) -> tuple[C, bool]:
    """The least case in `order` that was reached, and whether every edit of it was tried.

    `still_fails` takes a candidate task and the case that it was cut from. It is asked about a
    task only once, and never after `time.monotonic()` has passed the deadline.
    """
    tried: set[int] = set()  # Hashes, since a task holds on to its parsed trees.

    def simpler(edit: Edit) -> C | None:
        try:
            task = edit()
        except InputError:
            return None
        if task is None or task == case.task or hash(task) in tried:
            return None
        tried.add(hash(task))
        found = still_fails(task, case)
        return found if found and order(found) < order(case) else None

    before = None
    while case is not before:
        before = case
        for each in passes:
            position, edits = 0, iter(each(case.task, case.plans))
            while edit := next(edits, None):
                if time.monotonic() >= deadline:
                    return case, False
                if found := simpler(edit):
                    # The pass goes on from where it was, on the new task.
                    case, edits = found, islice(each(found.task, found.plans), position, None)
                else:
                    position += 1
    return case, time.monotonic() < deadline
