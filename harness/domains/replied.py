"""The states in the reply of a `serve` planner."""

from typing import Any


def whole_number_lists(items: list[Any], size: int, form: str) -> list[Any]:
    """The items, if each is a list of so many whole numbers. `form` says that in words."""
    for item in items:
        if type(item) is not list or len(item) != size or set(map(type, item)) != {int}:
            raise ValueError(f"{form}, in whole numbers")
    return items
