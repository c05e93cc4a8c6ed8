"""A finished run, and all that can be done with its folder without running a planner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict, Unpack

from harness.api.inputs import PathLike, as_list
from harness.baseline import Changes, Gate, compare, dump_baseline, make_baseline, parse_baseline
from harness.baseline.file import FORMAT
from harness.model import InputError, Results
from harness.model.files import as_path, read_text, write_atomically
from harness.report import comparison_files, frame, report_files, terminal_summary
from harness.report.document import counted
from harness.run import RunFolder
from harness.run.merge import merge_folders

if TYPE_CHECKING:
    from pandas import DataFrame


class ReportOptions(TypedDict, total=False):
    html: bool
    plots: bool
    properties: bool
    pairs: Sequence[tuple[str, str]]


@dataclass(frozen=True)
class Run:
    results: Results
    changes: Changes | None = None
    """Against the baseline, if there is one."""
    folder: Path | None = None
    reused: int = 0
    """How many records a resumed run kept."""

    @property
    def exit_code(self) -> int:
        return self.results.exit_code

    def frame(self) -> "DataFrame":
        """The rows of results.csv."""
        return frame(self.results)

    def __str__(self) -> str:
        return terminal_summary(self.results, self.changes)

    def __repr__(self) -> str:
        return f"<Run of {len(self.results.rows)} rows, exit code {self.exit_code}>"


def gated(folder: RunFolder, results: Results) -> Run:
    manifest = folder.manifest
    if manifest.baseline is None:
        return Run(results, None, folder.path)
    results, changes = compare(results, parse_baseline(manifest.baseline), Gate(**manifest.gate))
    # A shard does not run the instances of the others, but they have not gone.
    listed = {instance.name for instance in manifest.instances}
    gone = tuple(name for name in changes.gone if name not in listed)
    return Run(results, replace(changes, gone=gone), folder.path)


def write_report(folder: RunFolder, run: Run, options: ReportOptions) -> Run:
    folder.write_all(report_files(run.results, run.changes, **options))
    return run


def load(path: PathLike) -> Run:
    """Judge a run folder's records again."""
    folder = RunFolder(path)
    return gated(folder, folder.results())


def report(
    path: PathLike, *, compare: PathLike | None = None, **options: Unpack[ReportOptions]
) -> Run:
    """Rebuild the reports in a run folder; with `compare`, also those against an earlier run."""
    folder = RunFolder(path).require()
    earlier = load(compare).results if compare else None
    with folder.locked():
        run = write_report(folder, gated(folder, folder.results()), options)
        if earlier:
            names = (folder.path.resolve().name, Path(str(compare)).resolve().name)
            files = comparison_files(
                run.results,
                earlier,
                names=names if names[0] != names[1] else ("this run", "the other run"),
                html=options.get("html", False),
                plots=options.get("plots", False),
            )
            folder.write_all(files)
    return run


def baseline(path: PathLike, out: PathLike) -> Run:
    """Write the figures of a run as a baseline. The run's own baseline plays no part."""
    results = RunFolder(path).results()
    if missing := sum(row.record is None for row in results.rows):
        cause = f"there is no record of {counted(missing, 'run')}; finish with `run --resume`"
        raise InputError(cause, path)
    if as_path(out).is_dir():
        raise InputError("this is a folder; --out names the baseline file", out)
    if Path(out).is_file() and (text := read_text(Path(out)).strip()) and FORMAT not in text[:200]:
        raise InputError("this file is no baseline, and would be lost; choose another --out", out)
    write_atomically(Path(out), dump_baseline(make_baseline(results)))
    return Run(results, None, Path(path))


def merge(paths: Sequence[PathLike], out: PathLike, **options: Unpack[ReportOptions]) -> Run:
    """Join the folders of a run's shards."""
    if not paths:
        raise InputError("there is no folder to merge")
    shards, folder = [RunFolder(path).require() for path in as_list(paths)], RunFolder(out)
    with folder.locked():
        merge_folders(shards, folder)
        return write_report(folder, gated(folder, folder.results()), options)
