"""Tells whether a planner is still the one that made a record.

A planner may read any file near it, so everything in its folders counts, except what is plainly
not the planner: tasks, logs, hidden folders, environments, and planparity's own files.
"""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import file_digest, sha256
from itertools import chain
from pathlib import Path

from harness.model.record import MANIFEST

MAX_FILES = 5000
_HASHED_BYTES = 2**18
_NOT_THE_PLANNER = re.compile(
    r".*\.(pddl|scen|map|plan|soln|log|pyc|sw[op]|lock)|planparity\.toml"
    r"|nohup\.out|slurm-[\d_]+\.out|\.DS_Store|\.coverage.*|\.nfs.*|\..*_history"
)
_NOT_ITS_FOLDER = {MANIFEST, "pyvenv.cfg"}
"""Files that mark a run folder or an environment."""
_SHARED = re.compile(r"/(dev|proc|sys|run)(/.*)?|(/var)?/tmp|.*/\.git")
_CODE = {".py", ".sh", ".so", ".jar", ".class", ".pl", ".rb", ".js", ".jl", ".lisp"}

HARNESS = Path(__file__).parents[1]


@dataclass(frozen=True, slots=True)
class Sources:
    """What a planner is made of."""

    files: tuple[Path, ...] = ()
    """Its program and the files that its settings name."""
    folders: tuple[Path, ...] = ()
    """Where the rest of it may lie: folders to search, or single files."""
    pythons: tuple[Path, ...] = (Path(sys.executable),)
    """Programs in the Python environments whose packages it may import."""
    complete: bool = True
    """False if some of it is out of sight, such as behind a URL."""


def digest_of(parts: Iterable[object]) -> str:
    return sha256("\0".join(map(str, parts)).encode(errors="replace")).hexdigest()[:32]


@lru_cache(maxsize=2 * MAX_FILES)
def _hash(path: Path, _: tuple[int, int, int]) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()


def _state(path: Path, hashed_bytes: float = _HASHED_BYTES) -> str:
    try:
        stat = path.stat()
        stamp = (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        return _hash(path, stamp) if stat.st_size <= hashed_bytes and path.is_file() else str(stamp)
    except OSError as error:
        return str(error.strerror)


def _walk(folder: Path) -> Iterator[Path]:
    if folder.is_file() and _may_matter(folder):
        yield folder
    for root, folders, names in os.walk(folder, followlinks=True):
        if root != str(folder) and _NOT_ITS_FOLDER.intersection(names):
            folders.clear()
            continue
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "__pycache__")
        for name in sorted(names):
            path = Path(root, name)
            if _may_matter(path):
                yield path


def _may_matter(path: Path) -> bool:
    if path.suffix == ".json":
        with suppress(OSError), path.open("rb") as file:
            return b'"planparity-baseline"' not in file.read(80)
    return not _NOT_THE_PLANNER.fullmatch(path.name)


def is_code(path: Path) -> bool:
    return path.is_file() and (path.suffix in _CODE or os.access(path, os.X_OK))


def _mentioned(script: Path) -> Iterator[Path]:
    """What its words name, as paths from its folder or the one above, or as absolute paths."""
    with suppress(OSError), script.open("rb") as file:
        text = re.sub(rb"\$\w+", b" ", file.read(_HASHED_BYTES))
        words = set() if b"\0" in text else set(re.findall(rb"[\w./~+-]{3,255}", text))
        for word in map(os.fsdecode, sorted(words)):
            starts = (script.parent, script.parent.parent)
            # `$HERE/../lib` leaves a word that only looks absolute.
            paths = (os.path.expanduser(word), *(f"{start}/{word}" for start in starts))  # noqa: PTH111
            yield from (Path(path).resolve() for path in paths if _may_be_its_own(path))


def _may_be_its_own(path: str) -> bool:
    if path[0] != "/" or not os.access(path, os.R_OK) or _SHARED.fullmatch(path.rstrip("/")):
        return False
    return not any(os.access(f"{path}/{mark}", os.F_OK) for mark in _NOT_ITS_FOLDER)


def reach(scripts: Iterable[Path]) -> set[Path]:
    """The files and folders that code may lean on: those beside it, and those that it names.

    A wrapper's target, a link's target and a library in `../lib` are all part of the planner.
    """
    waiting, found = [script.resolve() for script in scripts], set()
    seen = set(waiting)
    while waiting and len(seen) <= MAX_FILES:
        script = waiting.pop()
        found.add(script.parent)
        for path in set(_mentioned(script)) - seen:
            seen.add(path)
            if path.suffix in _CODE and path.is_file():
                waiting.append(path)
            elif path.is_file() or (path.is_dir() and path not in script.parents):
                found.add(path)
    return found


def program_digest(sources: Sources) -> str:
    """The same on any machine that has the same program."""
    return digest_of(_state(path, float("inf")) for path in sources.files if is_code(path))


def snapshot(sources: Sources) -> dict[str, str] | None:
    """The state of all that the planner may read, by hashed name. None where there is no telling.

    The names of code and of the environment start with `!`: no planner writes those as it runs.
    """
    paths: set[Path] = set()
    for path in chain.from_iterable(map(_walk, sources.folders if sources.complete else ())):
        paths.add(path)
        if len(paths) > MAX_FILES:
            break
    if not sources.complete or len(paths) > MAX_FILES:
        return None
    states = {"!environment": _environment_digest(sources.pythons)}
    for path in (*sources.files, *sorted(paths)):
        states["!" * is_code(path) + digest_of([path])[:12]] = digest_of([_state(path)])[:12]
    return states


@cache
def _own_digest() -> str:
    return digest_of(_state(path) for path in sorted(HARNESS.rglob("*.py")))


def _environment_digest(pythons: Iterable[Path]) -> str:
    parts: list[object] = [_own_digest(), *map(os.environ.get, ("PYTHONPATH", "LD_LIBRARY_PATH"))]
    for program in pythons:
        records = program.parent.parent.glob("lib/python*/site-packages/*.dist-info/RECORD")
        parts += [(record.parent.name, record.stat().st_mtime_ns) for record in sorted(records)]
    return digest_of(parts)
