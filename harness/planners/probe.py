"""Asking a question of foreign code before a run, without letting it into this process."""

from collections.abc import Callable
from typing import TypeVar

from harness.isolation.pool import Pool
from harness.isolation.sandbox import DiedError, LimitError
from harness.isolation.worker import sandbox
from harness.model import InputError, Limits

T = TypeVar("T")


def _probe(question: tuple[Callable[[], T], dict[str, str]]) -> T | None:
    with sandbox(Limits()) as box:
        try:
            return box.call(*question, passing=InputError)
        except (DiedError, LimitError):
            return None


def probe(function: Callable[[], T], env: dict[str, str]) -> T | None:
    """The function's result, or None if it crashed or hung. Its InputError comes through."""
    with Pool(1) as pool:
        return pool.call(_probe, (function, env))
