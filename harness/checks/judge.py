"""Runs every check on every record, and decides whether the evidence is enough for green."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from harness.checks.answer import check_answer
from harness.checks.claimed_cost import check_claimed_cost
from harness.checks.claimed_makespan import check_makespan
from harness.checks.completeness import check_completeness
from harness.checks.coverage import gaps
from harness.checks.evidence import Claim, Evidence, claim_of, gather
from harness.checks.excuses import excuse, past_cost_range
from harness.checks.excuses.notation import with_refusal
from harness.checks.expansions import check_expansions
from harness.checks.hints import with_hints
from harness.checks.optimality import check_cost, check_length
from harness.checks.separation import check_separation
from harness.checks.solvability import check_solvability
from harness.checks.validity import check_validity
from harness.domains.grid.restatement import name_with_rules, restated, rules_of
from harness.model import (
    Instance,
    Invalid,
    KnownFailure,
    Limits,
    PlannerInfo,
    Record,
    Results,
    Row,
    Solved,
    Valid,
    Verdict,
)
from harness.model.reference import Reference

CHECKS = (
    check_answer,
    check_validity,
    check_separation,
    check_claimed_cost,
    check_makespan,
    check_cost,
    check_length,
    check_solvability,
    check_expansions,
    check_completeness,
)
_NEVER_RAN = Verdict("answer", "inconclusive", "there is no record of this run")


def _covers(entry: KnownFailure, instance: Instance) -> bool:
    return entry.instance == instance.name or fnmatchcase(instance.name, entry.instance)


def _accepted(row: Row) -> str | None:
    """The reason, if the config lists every failure of the row."""
    entries = [entry for entry in row.planner.known_failures if _covers(entry, row.instance)]
    reasons = [
        next((entry.reason for entry in entries if entry.check in (None, failure.check)), None)
        for failure in row.failures
    ]
    return reasons[0] if reasons and None not in reasons else None


def _row(instance: Instance, record: Record, claim: Claim, evidence: Evidence) -> Row:
    verdicts = [verdict for check in CHECKS if (verdict := check(claim, evidence))]
    notes = [record.outcome.note] if record.outcome.note else []
    failed = False
    for index, verdict in enumerate(verdicts):
        if verdict.status != "fail":
            continue
        if excused := excuse(instance, claim, evidence, verdict):
            notes.append(f"{excused}: {verdict.message}")
            verdicts[index] = replace(verdict, status="inconclusive")
        elif not failed:
            verdicts[index], failed = with_hints(verdict, claim.planner, instance.task), True
    excess, best = None, evidence.cheapest
    if isinstance(claim.replay, Valid) and best:
        optima = (known.cost for known in evidence.known.values() if known.cost is not None)
        optimum = next(optima, best.replay.cost)
        excess = claim.replay.rank - (-optimum if claim.replay.maximize else optimum)
        excess = excess if excess > claim.replay.cost_slack else None
    easy = evidence.easy_plan is not None and not past_cost_range(claim, evidence)
    row = Row(
        instance,
        claim.planner,
        record,
        claim.replay,
        tuple(verdicts),
        excess,
        None,
        tuple(dict.fromkeys(notes)),
        easy,
        best.witness.plan if best else None,
    )
    return replace(row, accepted=_accepted(row)) if failed else row


def _worst_row(instance: Instance, record: Record, claim: Claim, evidence: Evidence) -> Row:
    """An invalid plan that is excused does not excuse the other plans of its run."""
    row, outcome = _row(instance, record, claim, evidence), claim.outcome
    if row.failures or not (isinstance(outcome, Solved) and isinstance(claim.replay, Invalid)):
        return row
    note = "Of the plans that it wrote, the first invalid one without an excuse is judged."
    for plan in outcome.other_plans:
        alone = replace(record, outcome=replace(outcome, plan=plan, other_plans=(), note=note))
        other = claim_of(claim.planner, alone, evidence.task.replay)
        worse = isinstance(other.replay, Invalid) and _row(instance, alone, other, evidence)
        if worse and worse.failures:
            return worse
    return row


def judge_instance(
    instance: Instance,
    runs: Sequence[tuple[PlannerInfo, Record | None]],
    references: Mapping[str, Reference] = {},
) -> tuple[tuple[Row, ...], tuple[Verdict, ...]]:
    """A row for each planner, and the faults of the instance's known result.

    Only planners that moved by the same rules are evidence for each other.
    """
    groups: dict[str, tuple[Instance, list[int]]] = {}
    for number, (planner, _) in enumerate(runs):
        handed = restated(instance, planner.grid)
        groups.setdefault(name_with_rules(handed), (handed, []))[1].append(number)
    rows: dict[int, Row] = {}
    faults: list[Verdict] = []
    for name, (handed, numbers) in groups.items():
        together = [runs[number] for number in numbers]
        judged, refuted = _judge_together(handed, together, references.get(name, Reference()))
        if name != name_with_rules(instance):
            judged = tuple(map(_naming_its_rules, judged))
        rows.update(zip(numbers, judged, strict=True))
        faults += refuted
    return tuple(rows[number] for number in range(len(runs))), tuple(faults)


def _naming_its_rules(row: Row) -> Row:
    """The row, with each failure saying that the instance's own rules did not apply."""
    rules = f"under its own rules: {rules_of(row.instance.task) or 'the default ones'}"
    verdicts = (
        replace(v, message=f"{v.message} ({rules})") if v.status == "fail" else v
        for v in row.verdicts
    )
    return replace(row, verdicts=tuple(verdicts))


def _judge_together(
    instance: Instance, runs: Sequence[tuple[PlannerInfo, Record | None]], reference: Reference
) -> tuple[tuple[Row, ...], tuple[Verdict, ...]]:
    runs = [(planner, record and with_refusal(instance, record)) for planner, record in runs]
    evidence = gather(
        instance, [(planner, record) for planner, record in runs if record], reference
    )
    claims = iter(evidence.claims)
    rows = tuple(
        _worst_row(instance, record, next(claims), evidence)
        if record
        else Row(instance, planner, None, None, (_NEVER_RAN,))
        for planner, record in runs
    )
    return rows, evidence.faults


def _note_mended(rows: list[Row], planner: PlannerInfo, own: range) -> None:
    """Report each failure that the user listed and that no longer happens. `own` is its rows."""
    for entry in planner.known_failures:
        covered = [index for index in own if _covers(entry, rows[index].instance)]
        if not entry.shipped and not any(rows[index].failures for index in covered):
            note = f"Listed as a known failure ({entry.reason}), but now passes: remove the entry."
            for index in covered:
                if rows[index].verdict == "pass":
                    rows[index] = replace(rows[index], notes=(*rows[index].notes, note))


def judge(
    instances: Sequence[Instance],
    planners: Sequence[PlannerInfo],
    records: Iterable[Record],
    limits: Limits = Limits(),
    references: Mapping[str, Reference] = {},
) -> Results:
    found = {(record.instance, record.planner): record for record in records}
    rows: list[Row] = []
    faults: list[tuple[str, Verdict]] = []
    for instance in instances:
        runs = [(planner, found.get((instance.name, planner.name))) for planner in planners]
        judged, refuted = judge_instance(instance, runs, references)
        rows += judged
        faults += [(instance.name, verdict) for verdict in refuted]
    for place, planner in enumerate(planners):
        _note_mended(rows, planner, range(place, len(rows), len(planners)))
    results = Results(tuple(instances), tuple(planners), tuple(rows), limits, tuple(faults))
    return replace(results, gaps=tuple(gaps(results)), references=dict(references))
