"""The few lines that a run prints. The verdict comes last."""

from collections.abc import Iterator

from harness.baseline import Changes
from harness.checks.coverage import under_test
from harness.model import Results
from harness.report.document import counted, some_of
from harness.report.escape import clip, log_text, one_line
from harness.report.failures import culprits_in_turn, describe_failure, describe_fault
from harness.report.unanswered import unanswered_lines
from harness.report.wording import (
    changes_sentence,
    tally,
    verdict_sentence,
    verdict_word,
)

_MAX_FAILURES = 5
_MAX_NOTES = 5
_MAX_STEPS = 20


def terminal_summary(results: Results, changes: Changes | None = None) -> str:
    failures = culprits_in_turn(results.failures)
    parts = [
        f"FAIL {describe_fault(name, fault, results, _MAX_STEPS)}"
        for name, fault in results.faults[:_MAX_FAILURES]
    ]
    parts += [f"FAIL {describe_failure(r, results, _MAX_STEPS)}" for r in failures[:_MAX_FAILURES]]
    if left_out := len(failures) + len(results.faults) - len(parts):
        parts.append(f"… and {counted(left_out, 'more failure')}; see report.md.")
    closing = [f"{verdict_word(results)}: {verdict_sentence(results)}", *results.gaps]
    parts.append("\n".join(_planner_lines(results)))
    for lines in (_note_lines(results), _change_lines(changes), closing):
        parts.append("\n".join(map(one_line, lines)))
    return log_text("\n\n".join(part for part in parts if part))


def _planner_lines(results: Results) -> Iterator[str]:
    width = max((len(one_line(planner.name)) for planner in results.planners), default=0)
    tested = {planner.name for planner in under_test(results.planners)}
    for planner, rows in results.rows_by_planner().items():
        answered, handed = sum(row.answered for row in rows), sum(row.handed for row in rows)
        yield f"{one_line(planner):{width}}  answered {answered:,} of {handed:,}: {tally(rows)}"
        yield from unanswered_lines(rows, with_output=planner in tested)


def _note_lines(results: Results) -> Iterator[str]:
    """The judge's notes, such as a known failure that passes. The report has a planner's own."""
    notes = [
        f"note: {row.planner.name} on {row.instance.name}: {clip(note, 300)}"
        for row in results.rows
        for note in row.notes
        if row.record is None or note != row.record.outcome.note
    ]
    yield from notes[:_MAX_NOTES]
    if notes[_MAX_NOTES:]:
        yield f"… and {counted(len(notes) - _MAX_NOTES, 'more note')}; see report.md."


def _change_lines(changes: Changes | None) -> Iterator[str]:
    if changes is None:
        return
    yield f"Baseline: {changes_sentence(changes)}"
    for label, names in (
        ("improved", list(dict.fromkeys(change.instance for change in changes.improvements))),
        ("worse, but not gated", list(dict.fromkeys(c.instance for c in changes.ungated))),
        ("new", changes.new + changes.new_planners),
        ("gone", changes.gone + changes.gone_planners),
        ("changed, so not compared", changes.changed),
    ):
        if names:
            yield f"  {label}: {some_of(names)}"
