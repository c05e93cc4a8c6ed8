"""Tells whether a planner is still the one that made a record.

A planner may read any file near it, so everything in its folders counts, except what is plainly
not the planner: tasks, logs, hidden folders, environments, and planparity's own files.
"""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import file_digest, sha256
from itertools import chain
from pathlib import Path

from harness.catalog.paths import TASK_FILES
from harness.isolation.programs import is_code
from harness.model.record import MANIFEST
from harness.planners.base import Sources

MAX_FILES = 5000
_HASHED_BYTES = 2**18
_NOT_THE_PLANNER = re.compile(
    r".*\.(pddl|scen|map|plan|soln|log|pyc|sw[op]|lock)|planparity\.toml"
    r"|nohup\.out|slurm-[\d_]+\.out|\.DS_Store|\.coverage.*|\.nfs.*|\..*_history"
)
_ENVIRONMENT_PARTS = {"bin", "etc", "include", "lib", "lib64", "share"}
_FINDING = re.compile(r".*\.(pddl|plan|map)|(grid|puzzle)\.toml|expected\.txt|README\.md")

HARNESS = Path(__file__).parents[1]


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
        is_finding = TASK_FILES.intersection(names) and all(map(_FINDING.fullmatch, names))
        if root != str(folder) and (MANIFEST in names or (is_finding and not folders)):
            folders.clear()
            continue
        if "pyvenv.cfg" in names:
            folders[:] = set(folders) - _ENVIRONMENT_PARTS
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


def program_digest(sources: Sources) -> str:
    """The same on any machine that has the same program."""
    return digest_of(_state(path, float("inf")) for path in sources.files if is_code(path))


def snapshot(sources: Sources) -> dict[str, str] | None:
    """The state of all that the planner may read, by hashed name. None where there is no telling.

    The names of code and of the environment start with `!`: no planner writes those as it runs.
    """
    if not sources.complete:
        return None
    paths: set[Path] = set()
    for path in chain.from_iterable(map(_walk, sources.folders)):
        paths.add(path)
        if len(paths) > MAX_FILES:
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
