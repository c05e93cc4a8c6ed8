"""Judging, with our own search asked wherever the rules need it and the records do not say."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, TypeVar

from harness import model, reference
from harness.checks import judge, judge_instance
from harness.checks.coverage import is_unanswered, open_questions
from harness.checks.evidence import OWN_SEARCH
from harness.domains import Grid, PddlTask
from harness.domains.grid.restatement import name_with_rules
from harness.isolation import worker
from harness.isolation.pool import Pool
from harness.isolation.sandbox import LimitError
from harness.model.reference import EASY_EXPANSIONS, EASY_STEPS, Question, Reference
from harness.pddl.semantics.doubts import doubts_about
from harness.planners.builtin import builtin
from harness.reference.optimum import reference_fault
from harness.reference.schedules import Scheduler
from harness.run.execute import execute

T = TypeVar("T")

_EASY_SECONDS = 10.0
"""Guards against tasks with huge states. It is far more than an easy task's expansions take."""
_TEXTBOOK_SECONDS, _TEXTBOOK_EXPANSIONS = 1.0, 2000
_ENGINE_SECONDS = 4.0
_ENGINES: dict[Question, str] = {"cost": "astar", "length": "bfs"}
SMALL_STATES = 20_000
"""Tasks of this size, such as the catalog's grids, never wait for the engine's compiler."""
_FEW_TASKS = 10
"""The textbook search settles so many PDDL tasks in less time than compiling the engine takes."""


class _Inquiry(NamedTuple):
    instance: model.Instance
    questions: set[Question]
    before: Reference
    in_the_run: frozenset[str]
    """The planners that have had their turn already, by name."""
    is_small: bool = False
    """The caller knows it for a task that the textbook search can settle."""
    is_one_of_many: bool = False


def judged(
    pool: Pool,
    instances: Sequence[model.Instance],
    planners: Sequence[model.PlannerInfo],
    records: Sequence[model.Record],
    limits: model.Limits,
    references: Mapping[str, Reference] = {},
) -> model.Results:
    """The results, after asking our own search. `references` has its earlier answers."""
    references = dict(references)
    while True:
        results = judge(instances, planners, records, limits, references)
        if not (questions := open_questions(results)):
            return results
        rows: dict[str, list[model.Row]] = {name: [] for name in questions}
        for row in results.rows:
            rows.get(name_with_rules(row.instance), []).append(row)
        searched = {
            name
            for name, asked in questions.items()
            if asked - {"easy"} and isinstance(rows[name][0].instance.task, PddlTask)
        }
        inquiries = (
            _Inquiry(
                rows[name][0].instance,
                questions[name],
                references.get(name, Reference()),
                frozenset(row.planner.name for row in rows[name]),
                is_one_of_many=name in searched and len(searched) > _FEW_TASKS,
            )
            for name in questions
        )
        for asked, told in pool.map(_answer, inquiries):
            references[name_with_rules(asked.instance)] = told


def judged_row(
    instance: model.Instance, planner: model.PlannerInfo, record: model.Record
) -> tuple[model.Row, tuple[model.Verdict, ...]]:
    """One run, and the faults of its known result. Only inside a Pool's worker."""
    (row,), faults = judge_instance(instance, [(planner, record)])
    if is_unanswered(row) and (plan := easy_plan(row.instance)) is not None:
        references = {name_with_rules(row.instance): Reference(easy_plan=plan)}
        (row,), faults = judge_instance(instance, [(planner, record)], references)
    return row, faults


def settled(row: model.Row, is_small: bool = False) -> model.Instance:
    """The row's instance, with our own search's result if it needs one. Only inside a worker."""
    questions = {verdict.question for verdict in row.verdicts if verdict.question}
    known = _answer(_Inquiry(row.instance, questions, Reference(), frozenset(), is_small)).known
    return replace(row.instance, known=known) if known else row.instance


def ask(pool: Pool, instance: model.Instance, questions: Iterable[Question]) -> Reference:
    return pool.call(_answer, _Inquiry(instance, set(questions), Reference(), frozenset()))


def _answer(inquiry: _Inquiry) -> Reference:
    found = inquiry.before
    if "easy" in inquiry.questions:
        found = replace(found, easy_plan=easy_plan(inquiry.instance))
    if inquiry.questions - {"easy"}:
        known = _searched(inquiry)
        found = replace(found, known=known and replace(known, source=OWN_SEARCH))
    return replace(found, asked=tuple(sorted({*found.asked, *inquiry.questions})))


def _searched(inquiry: _Inquiry) -> model.Known | None:
    """What the textbook search and the engine find. Each is asked what the other leaves open."""
    instance, task, known = inquiry.instance, inquiry.instance.task, inquiry.before.known
    if inquiry.is_small or (isinstance(task, Grid) and task.terrain.free_cells <= SMALL_STATES):
        return known or bounded(partial(reference.solve, task, SMALL_STATES), _EASY_SECONDS)

    def textbook() -> model.Known | None:
        return bounded(partial(reference.solve, task, _TEXTBOOK_EXPANSIONS), _TEXTBOOK_SECONDS)

    def is_open(question: Question) -> bool:
        is_unknown = known is None or (known.solvable and getattr(known, question) is None)
        return question in inquiry.questions and is_unknown

    if not inquiry.is_one_of_many:
        known = known or textbook()
    for question, name in _ENGINES.items():
        if is_open(question) and name not in inquiry.in_the_run:
            known = with_engine(instance, name, known, model.Limits(_ENGINE_SECONDS))
    if inquiry.is_one_of_many and any(map(is_open, _ENGINES)):
        known = textbook() or known
    return known


def easy_plan(instance: model.Instance) -> model.Plan | None:
    """Blind search's plan, if the task is easy. Only inside a Pool's worker."""
    task, known = instance.task, instance.known
    if instance.convention or (known and (not known.solvable or (known.length or 0) > EASY_STEPS)):
        return None

    def search() -> model.Plan | None:
        tree = reference.breadth_first(task, EASY_EXPANSIONS)
        is_easy = tree.goal is not None and tree.closed[tree.goal] <= EASY_STEPS
        plan = task.plan_from_path(tree.path(tree.goal)) if is_easy else None
        if plan is not None and isinstance(task, PddlTask) and task.temporal:
            # Its search does not see the timed literals.
            return plan if Scheduler(task.domain, task.problem).accepted(plan) else None
        if plan is not None and isinstance(task, PddlTask) and task.numeric:
            # A plan that is valid only by a hair is not one that every planner must find.
            return None if doubts_about(task.domain, task.problem, plan).may_fail else plan
        return plan

    return bounded(search, _EASY_SECONDS)


def bounded(search: Callable[[], T], seconds: float) -> T | None:
    """The result of a search in plain Python, or None if the task is too large for it."""

    def within_limits() -> T | None:
        with suppress(model.InputError, model.UnsupportedError):
            return search()
        return None

    with suppress(LimitError, MemoryError), worker.sandbox(model.Limits(seconds)) as sandbox:
        return sandbox.call_ours(within_limits)
    return None


def with_engine(
    instance: model.Instance, name: str, known: model.Known | None, limits: model.Limits
) -> model.Known | None:
    """The result so far, with what the compiled `astar` or `bfs` finds within the limits."""
    outcome = execute(instance, builtin(name), limits).outcome
    if isinstance(outcome, model.Unsolvable):
        return model.Known(OWN_SEARCH, solvable=False)
    if not isinstance(outcome, model.Solved) or outcome.provisional:
        return known
    try:
        replay = instance.task.replay(outcome.plan)
    except model.UnsupportedError:
        return known
    if not isinstance(replay, model.Valid):
        raise reference_fault(instance.task, f"its plan is invalid: {replay.reason}")
    known = known or model.Known(OWN_SEARCH)
    if name == "astar":
        return replace(known, cost=replay.cost, plans=(outcome.plan, *known.plans))
    return replace(known, length=replay.length, plans=(*known.plans, outcome.plan))
