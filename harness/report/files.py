"""The files of a report. Each heavy library is imported by the file that needs it."""

from collections.abc import Sequence

from harness.baseline import Changes
from harness.model import Results
from harness.report import overview
from harness.report.dataframe import results_csv
from harness.report.document import Block, Heading, Picture

Files = dict[str, str | bytes]


def report_files(
    results: Results,
    changes: Changes | None = None,
    *,
    html: bool = False,
    plots: bool = False,
    properties: bool = False,
    pairs: Sequence[tuple[str, str]] = (),
) -> Files:
    """Contents by file name, none in a sub-folder: report.md, results.csv, junit.xml and extras.

    `pairs` names the planners of each scatter plot, and implies `plots`.
    """
    from harness.report.junit import junit_xml

    pictures: Sequence[Picture] = ()
    if plots or pairs:
        from harness.report.plots import run_pictures

        pictures = run_pictures(results, pairs)
    files = _pages("report", report_blocks(results, changes, pictures), html)
    files |= {"results.csv": results_csv(results), "junit.xml": junit_xml(results)}
    if properties:
        from harness.report.lab import lab_properties

        files["properties"] = lab_properties(results)
    return files


def comparison_files(
    results: Results,
    other_results: Results,
    *,
    names: tuple[str, str] = ("this run", "the other run"),
    html: bool = False,
    plots: bool = False,
) -> Files:
    """comparison.md and extras: how `results` differs from the earlier `other_results`."""
    from harness.report.comparison import comparison_blocks

    return _pages("comparison", list(comparison_blocks(results, other_results, names, plots)), html)


def report_blocks(
    results: Results, changes: Changes | None, pictures: Sequence[Picture] = ()
) -> list[Block]:
    from harness.report import aggregates, families

    table = aggregates.figures(results)
    return [
        *overview.verdict_section(results),
        *overview.failures_section(results),
        *(overview.changes_section(changes) if changes else ()),
        *aggregates.groups_section(results, table),
        *aggregates.coverage_section(results, table),
        *overview.remarks_section(results),
        *families.families_section(results),
        *([Heading(2, "Pictures"), *pictures] if pictures else ()),
        *overview.planners_section(results),
        *aggregates.timings_section(results, table),
    ]


def _pages(stem: str, blocks: Sequence[Block], html: bool) -> Files:
    from harness.report.markdown import render_markdown

    files: Files = {f"{stem}.md": render_markdown(blocks)}
    files |= {block.file: block.png for block in blocks if isinstance(block, Picture)}
    if html:
        from harness.report.page import render_html

        files[f"{stem}.html"] = render_html(blocks)
    return files
