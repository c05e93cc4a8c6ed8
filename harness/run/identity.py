"""Whether a planner is still the one that made a folder's records."""

import uuid
from collections import Counter
from dataclasses import replace
from time import monotonic

from harness.planners import Planner
from harness.planners.base import Sources
from harness.run.fingerprint import digest_of, program_digest, snapshot
from harness.run.manifest import StoredPlanner

_WATCHED_RUNS = 8
_WATCHING_SHARE = 0.02
"""Of the time, once the first runs are over."""


def store_planner(planner: Planner) -> StoredPlanner:
    # How a planner is judged does not change what it does.
    info = replace(planner.info, required=False, known_failures=(), stable_counts=True)
    settings = digest_of([replace(planner, info=info, sources=Sources(pythons=()))])
    files = snapshot(planner.sources)
    fingerprint = digest_of([settings, files or uuid.uuid4()])
    return StoredPlanner(
        planner.info, program_digest(planner.sources), fingerprint, settings, files
    )


def _changed(before: dict[str, str], now: dict[str, str]) -> set[str]:
    return {name for name, _ in before.items() ^ now.items()}


def unrepeatable(planner: StoredPlanner) -> StoredPlanner:
    """Its records may come from several versions of it, so no resumed run keeps them."""
    return replace(planner, files=None)


def continued(now: StoredPlanner, before: StoredPlanner | None) -> StoredPlanner:
    """For `--resume`: under its earlier fingerprint, if only its own outputs have changed."""
    if before and before.settings == now.settings and before.files and now.files:
        unchanged = _changed(before.files, now.files) <= set(before.outputs)
        return replace(before, info=now.info) if unchanged else now
    return now


def as_submitted(planner: Planner, stored: StoredPlanner) -> bool:
    """For a queued job. Files that have appeared since may be the output of the jobs before it."""
    now = store_planner(planner)
    edited = _changed(stored.files or {}, now.files or {}) & set(stored.files or ())
    same_code = (now.settings, now.program) == (stored.settings, stored.program)
    return same_code and edited <= set(stored.outputs)


class Watch:
    """Follows a planner's files while it runs.

    Its logs and caches appear during one of its first runs, or change during two. Code that
    changes was edited under the run.
    """

    def __init__(self, planner: Planner, stored: StoredPlanner) -> None:
        self._sources, self._stored, self._last = planner.sources, stored, stored.files
        self._changes: Counter[str] = Counter()
        self._runs, self._next_look = 0, 0.0

    def after_run(self) -> StoredPlanner | None:
        """The planner as it should now be stored, if that is news."""
        self._runs += 1
        stored, learning, began = self._stored, self._runs <= _WATCHED_RUNS, monotonic()
        if not (self._last and stored.files and (learning or began >= self._next_look)):
            return None
        now = snapshot(self._sources) or self._last
        self._next_look = began + (monotonic() - began) / _WATCHING_SHARE
        changed, self._last = _changed(self._last, now), now
        code = {name for name in changed if name.startswith("!")}
        if code & stored.files.keys():
            self._stored = unrepeatable(stored)
        elif learning and self._sources.folders:
            self._changes.update(changed - code)
            seen = {name for name, n in self._changes.items() if n > 1 or name not in stored.files}
            self._stored = replace(stored, outputs=tuple(sorted({*stored.outputs, *seen})))
        return None if self._stored == stored else self._stored
