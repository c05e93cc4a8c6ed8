"""Any one-shot engine of unified-planning: `up:ENGINE`."""

import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import metadata
from pathlib import Path
from typing import Any

from harness.isolation.sandbox import Sandbox
from harness.model import (
    FEATURES,
    OPTIMAL,
    SATISFICING,
    Crashed,
    GaveUp,
    InputError,
    LimitHit,
    Outcome,
    PddlView,
    PlannerInfo,
    Solved,
    Task,
    Unsolvable,
    Unsupported,
)
from harness.model.errors import suggestion
from harness.model.plan import format_step
from harness.planners.base import Planner, version_of, write_view
from harness.planners.downward import log as downward_log
from harness.planners.probe import probe

_STATUSES: dict[str, Callable[..., Outcome]] = {
    "UNSOLVABLE_PROVEN": Unsolvable,
    "UNSOLVABLE_INCOMPLETELY": GaveUp,
    "INTERMEDIATE": GaveUp,
    "TIMEOUT": partial(LimitHit, "time"),
    "MEMOUT": partial(LimitHit, "memory"),
    "UNSUPPORTED_PROBLEM": Unsupported,
    "INTERNAL_ERROR": Crashed,
}
_KIND_OF_FEATURE = {
    "typing": "FLAT_TYPING",
    "equality": "EQUALITIES",
    "negative-preconditions": "NEGATIVE_CONDITIONS",
    "disjunctive-preconditions": "DISJUNCTIVE_CONDITIONS",
    "existential-preconditions": "EXISTENTIAL_CONDITIONS",
    "universal-preconditions": "UNIVERSAL_CONDITIONS",
    "conditional-effects": "CONDITIONAL_EFFECTS",
    "action-costs": "ACTIONS_COST",
}
_NUMERIC_KINDS = {"ACTIONS_COST", "FINAL_VALUE", "PLAN_LENGTH"}


def _environment() -> Any:
    from unified_planning.environment import get_environment

    environment = get_environment()
    environment.credits_stream = None
    environment.error_used_name = False  # PDDL lets a type and a predicate share a name.
    return environment


@dataclass(frozen=True, kw_only=True)
class Unified(Planner):
    engine: str
    params: tuple[tuple[str, Any], ...] = ()

    def prepare(self, task: Task) -> None:
        # Not the engines: some are GPL, and load only in the fork that runs them.
        import unified_planning.engines
        import unified_planning.io  # noqa: F401

    def solve(self, task: Task, sandbox: Sandbox) -> Outcome:
        view = self.view(task)
        files = write_view(view, sandbox.directory)
        return sandbox.call(lambda: self._solve(view, *files), self.environment)

    def _solve(self, view: PddlView, domain: Path, problem_file: Path) -> Outcome:
        from unified_planning.exceptions import UPUnsupportedProblemTypeError
        from unified_planning.io import PDDLReader

        warnings.simplefilter("ignore")
        environment = _environment()
        try:
            problem = PDDLReader().parse_problem(str(domain), str(problem_file))
        except Exception as error:
            return Unsupported(f"unified-planning's reader declines it: {error!s:.300}")
        with environment.factory.OneshotPlanner(
            name=self.engine, params=dict(self.params)
        ) as engine:
            # An engine chosen by name only warns, and may then answer wrongly. Its own test is too
            # strict about the numbers behind action costs, so those are left to it.
            needed = problem.kind.features - engine.supported_kind().features
            if needed := {k for k in needed if k in _NUMERIC_KINDS or not _is_cost_detail(k)}:
                return Unsupported(f"{self.engine} does not declare {', '.join(sorted(needed))}")
            started = time.perf_counter()
            try:
                result = engine.solve(problem)
            except UPUnsupportedProblemTypeError as error:
                return Unsupported(f"{self.engine} declines it: {error!s:.300}")
            seconds = time.perf_counter() - started
        logs = [message.message for message in result.log_messages or ()]
        print(*logs, sep="\n")
        # Fast Downward's logged cost includes a goal action that the engine adds: no claim.
        facts = {"search_seconds": seconds, **downward_log.effort("\n".join(logs))}
        facts |= {"units": view.units, "initial_h": None}
        if result.status.name in _STATUSES:
            make, reason = _STATUSES[result.status.name], f"the engine says {result.status.name}"
            if make in (Crashed, Unsupported) and (said := downward_log.complaint("\n".join(logs))):
                reason += f": {said}"
            return make(reason, **facts)
        steps = (
            format_step(step.action.name, *map(str, step.actual_parameters)).lower()
            for step in result.plan.actions
        )
        return Solved(tuple(steps), **facts)


def _is_cost_detail(kind: str) -> bool:
    return kind.endswith("_IN_ACTIONS_COST") or kind == "UNDEFINED_INITIAL_NUMERIC"


def _describe(name: str, engine_name: str) -> PlannerInfo:
    from unified_planning.engines import OptimalityGuarantee

    factory = _environment().factory
    engines = sorted(e for e in factory.engines if factory.engine(e).is_oneshot_planner())
    if engine_name not in engines:
        raise InputError(
            f'unified-planning has no planner "{engine_name}" installed (it has '
            f"{', '.join(e for e in engines if '[' not in e)}){suggestion(engine_name, engines)}"
        )
    engine = factory.engine(engine_name)
    kinds = engine.supported_kind().features
    packages = metadata.packages_distributions().get(engine.__module__.partition(".")[0], [])
    downward = "fast-downward" in engine_name
    return PlannerInfo(
        name,
        OPTIMAL if engine.satisfies(OptimalityGuarantee.SOLVED_OPTIMALLY) else SATISFICING,
        f"unified-planning's engine {engine_name}",
        ", ".join(map(version_of, dict.fromkeys(["unified-planning", *packages]))),
        f"{downward_log.COUNTS}, on the task as the engine rewrote it" if downward else "",
        features=tuple(f for f in sorted(FEATURES) if _KIND_OF_FEATURE.get(f) in kinds),
        max_cost=downward_log.MAX_COST if downward else None,
    )


def unified(name: str, engine: str) -> Unified:
    return Unified(info=probe(partial(_describe, name, engine), {}), engine=engine)
