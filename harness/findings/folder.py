"""A finding as a folder: the task, its true result, and a page that explains the failure."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from hashlib import sha256
from itertools import count
from pathlib import Path

from harness.catalog import write_instance
from harness.findings.finding import Finding
from harness.findings.shrinking import Shrunk
from harness.model import HarnessError, InputError, Known, Limits, Results
from harness.model.files import PARTIAL_SUFFIX, write_atomically
from harness.report.document import Block, Code, Heading, Paragraph, counted
from harness.report.failures import failure_blocks
from harness.report.markdown import render_markdown

README = "README.md"

_MAX_STEPS = 200
_MAX_SHOWN = 4000


def write_finding(
    out: Path, finding: Finding | Shrunk, options: Sequence[str] = (), notes: Sequence[str] = ()
) -> Path:
    """Write a new folder under `out`, or return the one that holds this very finding already.

    `options` are the words, such as `--config FILE`, that the repeating command needs. `notes`
    are further paragraphs for the page.
    """
    if isinstance(finding, Shrunk):
        notes = (*notes, *finding.notes)
        finding = finding.finding
    out = Path(out)
    try:
        out.mkdir(parents=True, exist_ok=True)
        # The folder appears whole or not at all, so that `run` never meets half a finding.
        with tempfile.TemporaryDirectory(PARTIAL_SUFFIX, ".", out) as scratch:
            draft = Path(scratch, "finding")
            write_instance(draft, finding.instance)
            for folder in _names(out, finding):
                if _holds(folder, draft):
                    break
                if not folder.exists() and not folder.is_symlink():
                    page = render_markdown(list(_page(finding, notes, folder, options)))
                    write_atomically(draft / README, page)
                    draft.rename(folder)
                    break
    except (FileExistsError, NotADirectoryError):
        raise InputError("this is not a folder; give --out a folder", out) from None
    except OSError as error:
        raise HarnessError(f"cannot write a finding in {out}: {error.strerror}") from None
    return folder


def results_of(finding: Finding, folder: Path, options: Sequence[str] = ()) -> Results:
    """The finding as a run of one row on its folder, which reports can describe."""
    instance = replace(
        finding.instance, name=folder.name, argument=str(folder), domain_argument=None
    )
    row = replace(finding.row, instance=instance)
    limits = row.record.limits if row.record else Limits()
    return Results((instance,), (row.planner,), (row,), limits, options=tuple(options))


def _names(out: Path, finding: Finding) -> Iterator[Path]:
    planner = finding.row.planner.name
    words = "-".join(re.findall("[a-z0-9]+", planner.lower()))[:40].strip("-") or "planner"
    digest = sha256(ascii((planner, finding.kind, finding.task.digest)).encode()).hexdigest()
    name = f"{words}-{finding.check}-{digest[:8]}"
    yield out / name
    yield from (out / f"{name}-{number}" for number in count(2))


def _holds(folder: Path, draft: Path) -> bool:
    return (folder / README).is_file() and all(
        (folder / file.name).is_file() and (folder / file.name).read_bytes() == file.read_bytes()
        for file in draft.iterdir()
    )


def _page(
    finding: Finding, notes: Sequence[str], folder: Path, options: Sequence[str]
) -> Iterator[Block]:
    results = results_of(finding, folder, options)
    yield Heading(1, f"{finding.row.planner.name}: {finding.kind}")
    yield Paragraph(_truth(finding.instance.known))
    yield from map(Paragraph, notes)
    for block in failure_blocks(results.rows[0], results, _MAX_STEPS):
        yield Heading(2, "The failure") if isinstance(block, Heading) else block
    shown = [failure.witness.plan for failure in finding.row.failures if failure.witness]
    witnesses = len(finding.instance.known.plans) if finding.instance.known else 0
    for index, plan in enumerate(finding.plans):
        if index in (0, witnesses) and plan not in shown and len(plan) <= _MAX_STEPS:
            yield Heading(2, "A valid plan" if index < witnesses else "Its plan")
            yield Code("\n".join(plan) or "; the empty plan")
    for name, text in finding.task.files().items():
        if len(text) <= _MAX_SHOWN:
            yield from (Heading(2, name), Code(text.rstrip()))


def _truth(known: Known | None) -> str:
    if known is None:
        return "The optimum of this task is not known, and the failure does not depend on it."
    if not known.solvable:
        return f"The task has no plan, by {known.source}."
    if known.cost is None:
        return "The task has a plan."
    shortest = (
        "" if known.length is None else f", and the shortest has {counted(known.length, 'step')}"
    )
    return f"The cheapest plan costs {known.cost}{shortest}, by {known.source}."
