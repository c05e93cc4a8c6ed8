"""The processes that a planner started: finding them, measuring their memory, ending them."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import psutil

MARKER = "PLANPARITY_WORKER"
"""The environment variable that marks a worker's descendants, to find them if it dies."""

_THREADS = Path("/proc/self/task")
_PR_SET_PDEATHSIG, _PR_SET_CHILD_SUBREAPER = 1, 36
_prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else lambda *_: 0

residents: set[int] = set()
"""The children that stay from run to run. They and all below them belong to no other run."""


def adopt_orphans() -> None:
    """Keep daemons and double forks among this process's descendants."""
    _prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def die_with_parent() -> None:
    _prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)


def descendants() -> list[psutil.Process]:
    try:
        os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT)
    except ChildProcessError:
        return []  # Saves a scan of the whole process table.
    return list(psutil.Process().children(recursive=True))


def of_the_run(resident: int | None = None) -> list[psutil.Process]:
    """The descendants, apart from the trees of all residents but this one."""
    others, found = residents - {resident}, []
    for process in descendants():  # Parents come before their children.
        with suppress(psutil.NoSuchProcess):
            if others and (process.pid in others or process.ppid() in others):
                others.add(process.pid)
            else:
                found.append(process)
    return found


def megabytes(processes: Collection[psutil.Process], limit: float) -> float:
    """The processes' resident memory. Above the limit, it is recounted with shared pages once."""

    def total(size: Callable[[psutil.Process], int]) -> float:
        sizes = []
        for process in processes:
            with suppress(psutil.Error):
                sizes.append(size(process))
        return sum(sizes) / 2**20

    resident = total(lambda process: process.memory_info().rss)
    if resident > limit and len(processes) > 1 and sys.platform == "linux":
        return total(lambda process: process.memory_full_info().pss)
    return resident


def _has_only_residents() -> bool:
    """Whether Linux lists no other child, which is far quicker than a scan of all processes.

    Any other descendant lies below a child, and a child stays listed until this process reaps it.
    """
    with suppress(OSError):
        lists = [(thread / "children").read_bytes() for thread in _THREADS.iterdir()]
        return residents.issuperset(map(int, b" ".join(lists).split()))
    return False


def kill_descendants() -> None:
    """Kill all but the residents, in rounds, since one may fork while its siblings are killed."""
    if residents and _has_only_residents():
        return
    spared: set[int] = set()
    while victims := [process for process in of_the_run() if process.pid not in spared]:
        for process in victims:
            try:
                process.kill()
            except psutil.AccessDenied:
                spared.add(process.pid)
            except psutil.NoSuchProcess:
                pass
        for process in victims:
            if process.pid not in spared:
                with suppress(ChildProcessError):
                    os.waitpid(process.pid, 0)


def kill_marked(marker: str) -> None:
    """End what a worker left behind when it was killed."""
    while victims := [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get(MARKER) == marker
    ]:
        for process in victims:
            with suppress(psutil.NoSuchProcess):
                process.kill()
