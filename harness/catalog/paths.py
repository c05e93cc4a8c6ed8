"""Where the catalog's files lie."""

from importlib.resources import files
from pathlib import Path

TASK_FILES = frozenset({"problem.pddl", "grid.toml", "puzzle.toml"})
"""A file of such a name makes its folder the task's own."""


def shipped() -> Path:
    """The catalog's own files."""
    try:
        return Path(str(files("harness.instances")))
    except ModuleNotFoundError:
        # Only an install maps the folder into the package; a bare checkout has it at the top.
        return Path(__file__).parents[2] / "instances"
