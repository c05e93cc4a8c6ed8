"""The plan files that a planner leaves behind."""

from pathlib import Path

from harness.isolation.sandbox import BadAnswerError
from harness.model import InputError, Plan
from harness.plans import read_plan


def plan_files(path: Path) -> list[Path]:
    """`path.1`, `path.2` … as an anytime planner numbers them, and `path`, the latest last."""
    numbered = sorted(
        (int(other.suffix[1:]), other)
        for other in (path.parent.iterdir() if path.parent.is_dir() else ())
        if other.stem == path.name and other.suffix[1:].isdecimal() and other.is_file()
    )
    files = [other for _, other in numbered]
    # Beside numbered plans, an empty file is a placeholder and not the empty plan.
    if not path.is_file() or (files and path.stat().st_size == 0):
        return files
    if files and path.stat().st_mtime_ns <= files[-1].stat().st_mtime_ns:
        return [path, *files]
    return [*files, path]


def plan_in(path: Path) -> Plan:
    try:
        return read_plan(path)
    except InputError as error:
        line = f", line {error.line}" if error.line else ""
        raise BadAnswerError(
            f"its plan file is no plan ({path.name}{line}: {error.cause})"
        ) from None


def last_plan(path: Path) -> Plan | None:
    files = plan_files(path)
    return plan_in(files[-1]) if files else None
