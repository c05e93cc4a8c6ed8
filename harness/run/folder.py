"""A run folder: the manifest, the tasks and the records, from which every report can be rebuilt.

Only files that the manifest lists, and files named by a hash under `records/` and `tasks/`, are
ours. Nothing else is ever replaced or deleted.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path

from harness.catalog import task_from_files
from harness.checks import judge
from harness.model import HarnessError, InputError, Instance, LimitHit, Record, Results
from harness.model.files import PARTIAL_SUFFIX, read_text, write_atomically
from harness.model.record import MANIFEST
from harness.planners.fingerprint import digest_of
from harness.run import codec
from harness.run.identity import continued
from harness.run.manifest import Manifest, StoredInstance, StoredPlanner

REPORTS = ("report.md", "results.csv", "junit.xml")
_LOCK = ".planparity.lock"
_HASHED_NAME = re.compile(r"[0-9a-f]{32}(\.json)?")


def _moot(record: Record) -> bool:
    """The default memory limit moves with the machine and `--jobs`, so hitting it tells nothing."""
    out_of_memory = isinstance(record.outcome, LimitHit) and record.outcome.limit == "memory"
    return out_of_memory and record.limits.memory_mb is None


class RunFolder:
    def __init__(self, path: Path | str) -> None:
        self.path = Path(path)

    @property
    def exists(self) -> bool:
        return (self.path / MANIFEST).is_file()

    @cached_property
    def manifest(self) -> Manifest:
        if not self.exists:
            raise InputError(f"this is no run folder: it has no {MANIFEST}", self.path)
        return codec.parse_manifest(read_text(self.path / MANIFEST), self.path / MANIFEST)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """One writer at a time. The system frees the lock of a process that dies."""
        from filelock import FileLock, Timeout

        lock = FileLock(self.path / _LOCK)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock.acquire(blocking=False)
        except Timeout:
            cause = "another planparity is using this folder; wait for it, or choose another --out"
            raise InputError(cause, self.path) from None
        except (FileExistsError, NotADirectoryError, PermissionError) as error:
            raise InputError(f"cannot use it as a folder: {error.strerror}", self.path) from None
        except OSError as error:
            raise HarnessError(f"cannot write to {self.path}: {error.strerror}") from None
        try:
            yield
        finally:
            lock.release()

    def start(self, manifest: Manifest, texts: Mapping[str, str], *, resume: bool) -> None:
        """Make this the folder of a new run. Old reports go first: a stale green must not stay."""
        ours = self.manifest.written if self.exists else ()
        if resume and self.exists:
            before = {planner.info.name: planner for planner in self.manifest.planners}
            planners = (continued(now, before.get(now.info.name)) for now in manifest.planners)
            manifest = replace(manifest, planners=tuple(planners))
        self._require_free(REPORTS, ours)
        if not self.exists:
            self._require_free(("records", "tasks"), ())
        stale = [self.path / name for name in ours]
        stale += self.path.glob(f".*{PARTIAL_SUFFIX}")
        for folder in (self.path / "records", self.path / "tasks"):
            stale += folder.glob(f".*{PARTIAL_SUFFIX}")
            if not resume:
                stale += (p for p in folder.glob("*") if _HASHED_NAME.fullmatch(p.name))
        if resume and self.exists:
            stale += (self._record_path(r.key) for r in self.records() if _moot(r))
        for path in stale:
            path.unlink(missing_ok=True)
        self._save_manifest(replace(manifest, written=()))
        for name, text in texts.items():
            write_atomically(self.path / "tasks" / name, text)

    def update(self, planner: StoredPlanner) -> None:
        planners = (planner if p.info == planner.info else p for p in self.manifest.planners)
        self._save_manifest(replace(self.manifest, planners=tuple(planners)))

    def write(self, name: str, content: str | bytes) -> None:
        self.write_all({name: content})

    def write_all(self, files: Mapping[str, str | bytes]) -> None:
        written = self.manifest.written
        self._require_free(files, written)
        if not set(files) <= set(written):
            self._save_manifest(replace(self.manifest, written=tuple(sorted({*written, *files}))))
        for name, content in files.items():
            write_atomically(self.path / name, content)

    def save(self, record: Record) -> None:
        write_atomically(self._record_path(record.key), codec.dump_record(record))

    def record(self, key: str) -> Record | None:
        """None if it is missing or damaged: either way, that run has yet to happen."""
        path = self._record_path(key)
        try:
            record = codec.parse_record(read_text(path), path)
        except codec.NewerFormatError:
            raise
        except InputError:
            return None
        return record if record.key == key else None

    def records(self) -> Iterator[Record]:
        return filter(None, map(self.record, self.record_keys().values()))

    def record_keys(self) -> dict[tuple[str, str], str]:
        """The key of each run, by the names of its instance and planner."""
        manifest = self.manifest
        return {
            (instance.name, planner.info.name): manifest.key(instance, planner)
            for instance in manifest.own_instances
            for planner in manifest.planners
        }

    def count_records(self) -> int:
        return sum(1 for _ in (self.path / "records").glob("*.json"))

    def text(self, digest: str) -> str:
        path = self.path / "tasks" / Path(digest).name
        text = read_text(path)
        if digest_of([text]) != digest:
            raise InputError("this copy of a task is damaged; `run --resume` mends it", path)
        return text

    def instances(self, stored: Iterable[StoredInstance]) -> list[Instance]:
        text = cache(self.text)
        return [
            Instance(
                entry.name,
                task_from_files({name: text(digest) for name, digest in entry.files.items()}),
                entry.family,
                entry.known,
                entry.convention,
                entry.argument,
                entry.domain_argument,
            )
            for entry in stored
        ]

    def results(
        self, instances: list[Instance] | None = None, records: Iterable[Record] | None = None
    ) -> Results:
        """Judge the run. A caller that holds the instances and records saves reading them."""
        manifest = self.manifest
        results = judge(
            self.instances(manifest.own_instances) if instances is None else instances,
            [planner.info for planner in manifest.planners],
            self.records() if records is None else records,
            manifest.limits,
        )
        return replace(results, versions=manifest.versions, options=manifest.options)

    def _record_path(self, key: str) -> Path:
        return self.path / "records" / f"{key}.json"

    def _save_manifest(self, manifest: Manifest) -> None:
        write_atomically(self.path / MANIFEST, codec.dump_manifest(manifest))
        self.manifest = manifest

    def _require_free(self, names: Iterable[str], ours: Iterable[str]) -> None:
        for name in sorted(set(names) - set(ours)):
            if (self.path / name).exists():
                cause = "planparity did not write this, and would replace it; choose another --out"
                raise InputError(cause, self.path / name)
