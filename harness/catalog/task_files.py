"""From files to tasks: which files are tasks, and which domain goes with a problem."""

import os
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from harness.catalog.movingai import parse_map
from harness.catalog.native import looks_like_task, parse_toml
from harness.catalog.paths import file_in, is_file
from harness.domains import PddlTask, Terrain
from harness.model import InputError, Task
from harness.model.files import read_text

_NEVER_TASKS = ("planparity.toml", "pyproject.toml")
_GAP = r"(?:\s|;[^\n]*+)*+"
_DOMAIN_OPENING = re.compile(
    rf"{_GAP}(?:\({_GAP}in-package[^)]*\){_GAP})?\({_GAP}define{_GAP}\({_GAP}domain\b",
    re.IGNORECASE,
)


def task_from_files(files: Mapping[str, str]) -> Task:
    """The inverse of `Task.files`."""
    if "problem.pddl" in files and "domain.pddl" in files:
        return PddlTask.from_text(files["domain.pddl"], files["problem.pddl"])

    def read_map(name: str) -> Terrain:
        if name not in files:
            raise InputError(f'the map "{name}" is missing')
        return parse_map(files[name], name)

    for name in ("grid.toml", "puzzle.toml"):
        if name in files:
            return parse_toml(files[name], name, read_map)
    raise InputError("expected domain.pddl with problem.pddl, grid.toml or puzzle.toml")


def read_task(path: Path, domain: Path | None = None) -> Task:
    """A TOML grid or puzzle, or else a PDDL problem."""

    def read_map(name: str) -> Terrain:
        if not is_file(path.parent / name):
            raise InputError(f'the map "{name}" is missing; its path starts at this file\'s folder')
        return parse_map(read_text(path.parent / name), path.parent / name)

    if path.suffix.lower() == ".toml":
        return parse_toml(read_text(path), path, read_map)
    domain = domain or find_domain(path)
    return PddlTask.from_text(
        read_text(domain), read_text(path), domain_path=domain, problem_path=path
    )


def find_domain(problem: Path) -> Path:
    """By the five layouts of the competition benchmarks, in Fast Downward's order."""
    names = (
        "domain.pddl",
        f"{problem.stem}-domain.pddl",
        f"{problem.name[:3]}-domain.pddl",
        f"domain_{problem.name}",
        f"domain-{problem.name}",
    )
    if found := file_in(problem.parent, names):
        return found
    nearby = [*sorted(problem.parent.glob("*.pddl")), problem.parent / ".." / "domain.pddl"]
    guess = next((path for path in nearby if is_file(path) and is_domain(path)), "FILE")
    looked = ", ".join(dict.fromkeys(names))
    raise InputError(
        f"no domain file beside it ({looked}); name one with --domain {guess}", problem
    )


def is_domain(path: Path) -> bool:
    return bool(_DOMAIN_OPENING.match(read_text(path)))


def is_task(path: Path) -> bool:
    """For a file that a folder or a glob turned up. A broken task counts, to be reported."""
    match path.suffix.lower():
        case ".pddl":
            return path.name.lower() != "domain.pddl" and not is_domain(path)
        case ".toml":
            return path.name.lower() not in _NEVER_TASKS and looks_like_task(read_text(path))
        case suffix:
            return suffix == ".scen"


def tasks_under(folder: Path) -> Iterator[Path]:
    """In natural order, through links, and leaving out what is hidden."""

    def refuse(error: OSError) -> None:
        raise InputError(f"cannot read the folder: {error.strerror}", error.filename)

    seen = set()
    for root, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        if (real := os.path.realpath(root)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted((f for f in folders if not f.startswith(".")), key=natural_order)
        paths = (Path(root, name) for name in sorted(names, key=natural_order))
        yield from (path for path in paths if not path.name.startswith(".") and is_task(path))


def natural_order(name: str) -> tuple[str, str]:
    """`p2` comes before `p10`."""
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), name), name
