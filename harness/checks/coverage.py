"""Whether a run tested its planners well enough to be green, and what it must still find out."""

from collections.abc import Iterator, Sequence

from harness.checks.completeness import hit_a_machine_limit, stopped_short
from harness.domains.grid.restatement import name_with_rules
from harness.model import LimitHit, PlannerInfo, Results, Row
from harness.model.reference import Question, Reference

_CONFIRMED_ENOUGH = 3
"""After so many of a planner's limit hits have repeated alone, the rest are not run again."""

EXCUSE = "If it is not meant to solve every task, set `complete = false`."


def under_test(planners: Sequence[PlannerInfo]) -> list[PlannerInfo]:
    """The user's planners. The built-in ones beside them are only references."""
    return [planner for planner in planners if not planner.builtin] or list(planners)


def _rows_under_test(results: Results) -> Iterator[tuple[PlannerInfo, list[Row]]]:
    rows = results.rows_by_planner()
    return ((planner, rows[planner.name]) for planner in under_test(results.planners))


def is_unanswered(row: Row) -> bool:
    """Whether the planner was handed the task and gave no answer, for no reason of the user's."""
    if row.record is None or row.answered or not row.handed or row.failures:
        return False
    return not isinstance(row.outcome, LimitHit) or hit_a_machine_limit(row.outcome)


def is_gap(row: Row) -> bool:
    """Whether this row alone keeps the run from being green."""
    owed = row.easy and row.planner.complete is not False
    return owed and is_unanswered(row) and stopped_short(row.outcome, alone=True)


def answers_too_few(answered: int, unanswered: int) -> bool:
    """Of the easy tasks that a planner was handed, it must answer half."""
    return answered < unanswered


def _easy_rows(rows: Sequence[Row]) -> tuple[list[Row], list[Row]]:
    """Those that the planner answered, and those that it did not."""
    easy = [row for row in rows if row.easy]
    return [row for row in easy if row.answered], list(filter(is_unanswered, easy))


def open_questions(results: Results) -> dict[str, set[Question]]:
    """By `name_with_rules`, what our own search has yet to be asked."""
    questions: dict[str, set[Question]] = {}
    for _, rows in _rows_under_test(results):
        # The answered easy tasks need counting only once an unanswered one has turned up.
        counting = bool(_easy_rows(rows)[1])
        for row in rows:
            wanted = {verdict.question for verdict in row.verdicts if verdict.question}
            if is_unanswered(row) or (counting and row.answered):
                wanted.add("easy")
            name = name_with_rules(row.instance)
            if wanted := wanted - {*results.references.get(name, Reference()).asked}:
                questions.setdefault(name, set()).update(wanted)
    return questions


def to_run_alone(results: Results) -> list[Row]:
    """The next limit hits on easy tasks to run again, since load may have caused them."""
    again = []
    for planner, rows in _rows_under_test(results):
        answered, unanswered = _easy_rows(rows)
        if planner.complete is False and not answers_too_few(len(answered), len(unanswered)):
            continue
        hits = [
            (row, row.record.alone)
            for row in rows
            if row.easy and row.record and hit_a_machine_limit(row.record.outcome)
        ]
        room = max(0, _CONFIRMED_ENOUGH - sum(alone for _, alone in hits))
        again += [row for row, alone in hits if not alone][:room]
    return again


def gaps(results: Results) -> Iterator[str]:
    """Why the evidence is not enough for green, a sentence each."""
    if missing := sum(row.record is None for row in results.rows):
        yield f"{missing} of {len(results.rows)} runs have no record."
    if all(row.verdict == "inconclusive" for row in results.rows):
        yield "No row is conclusive."
    for planner, rows in _rows_under_test(results):
        answered, unanswered = _easy_rows(rows)
        if stuck := list(filter(is_gap, unanswered)):
            first = min(stuck, key=lambda row: not (row.record and row.record.alone))
            tasks = "an easy task" if len(stuck) == 1 else f"{len(stuck)} easy tasks"
            hint = f" {EXCUSE}" if planner.complete is None else ""
            yield f"{planner.name} did not solve {tasks}.{_example(first)}{hint}"
        elif answers_too_few(len(answered), len(unanswered)):
            share = f"{len(answered)} of the {len(answered) + len(unanswered)} easy tasks"
            yield f"{planner.name} answered {share}, and half are needed.{_example(unanswered[0])}"
        elif planner.required and all(row.verdict == "inconclusive" for row in rows):
            example = _example(min(rows, key=lambda row: not row.handed)) if rows else ""
            yield f"{planner.name} has no conclusive row.{example}"


def _example(row: Row) -> str:
    why = (verdict.message for verdict in row.verdicts if verdict.status == "inconclusive")
    return f" On {row.instance.name}: {next(why, row.status).rstrip('.')}."
