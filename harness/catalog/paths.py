"""Looking for files. A name that the system refuses is simply not there."""

import os
from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path

TASK_FILES = frozenset({"problem.pddl", "grid.toml", "puzzle.toml"})
"""A file of such a name makes its folder the task's own."""


def is_file(path: Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113  (Path.is_file raises on a name that is too long)


def is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112


def file_in(folder: Path, names: Iterable[str]) -> Path | None:
    """The first of these files that the folder has, in another letter case if need be."""
    names = list(names)
    for name in names:
        if is_file(folder / name):
            return folder / name
    present = {path.name.lower(): path for path in sorted(folder.glob("*")) if is_file(path)}
    return next((present[name.lower()] for name in names if name.lower() in present), None)


def shipped() -> Path:
    """The catalog's own files."""
    try:
        return Path(str(files("harness.instances")))
    except ModuleNotFoundError:
        # Only an install maps the folder into the package; a bare checkout has it at the top.
        return Path(__file__).parents[2] / "instances"
