"""What is known about a task that is being shrunk. Only inside a Pool worker."""

from collections.abc import Sequence
from dataclasses import replace

from harness.isolation.sandbox import DiedError, LimitError
from harness.isolation.worker import sandbox
from harness.model import Instance, Known, Limits, Plan, Solved, Task, Unsolvable, Valid
from harness.planners.builtin import builtin
from harness.reference import reference_fault, solve
from harness.run import execute

SECONDS = 2.0
"""For the reference on one task."""

_FEW_EXPANSIONS, _MANY_EXPANSIONS = 2_000, 30_000
_MAX_REPAIR_STEPS = 20_000


def with_known(instance: Instance, limits: Limits, shortest: bool = False) -> Instance:
    """The instance with an optimal witness, if it has none and one can be found.

    A user's task may be too large for the reference. Then a built-in planner gives the witness.
    """
    known = instance.known
    if known and (not known.solvable or (known.cost is not None and known.plans)):
        return instance
    found = known_of(instance.task, (), replace(limits, seconds=min(limits.seconds, SECONDS)))
    if found is None or (shortest and found.solvable and found.length is None):
        found = _from_planner(instance, replace(limits, expansions=None), shortest) or found
    return replace(instance, known=found or known)


def known_of(
    task: Task, earlier: Sequence[Plan], limits: Limits, needed: bool = True
) -> Known | None:
    """The reference's result, or else what is left of the plans of a larger task.

    The reference searches long only where a witness is `needed` and none of those plans is one.
    """

    def work() -> Known | None:
        repaired = (_repaired(task, plan) for plan in earlier)
        plans = tuple(dict.fromkeys(plan for plan in repaired if plan is not None))
        expansions = _MANY_EXPANSIONS if needed and not plans else _FEW_EXPANSIONS
        fallback = Known("a plan of the larger task", plans=plans[:2]) if plans else None
        return solve(task, expansions, limits.seconds) or fallback

    # One expansion of a large task can take any time and memory, so it needs a process to kill.
    with sandbox(replace(limits, seconds=limits.seconds + 1)) as box:
        try:
            return box.call_ours(work)
        except (LimitError, MemoryError):
            return None
        except DiedError:
            raise reference_fault(task, box.stderr.text()) from None


def _repaired(task: Task, plan: Plan) -> Plan | None:
    """The plan without the steps that do not apply, up to the goal. None if it misses the goal."""
    work = 0
    while len(path := task.path_of(plan)) <= len(plan) and work < _MAX_REPAIR_STEPS:
        plan, work = plan[: len(path) - 1] + plan[len(path) :], work + len(path)
    return next((plan[:done] for done, state in enumerate(path) if task.is_goal(state)), None)


def _from_planner(instance: Instance, limits: Limits, shortest: bool) -> Known | None:
    name = "bfs" if shortest else "astar"
    outcome, source = execute(instance, builtin(name), limits).outcome, f"the built-in {name}"
    if isinstance(outcome, Solved) and isinstance(end := instance.task.replay(outcome.plan), Valid):
        cost, length = (None, end.length) if shortest else (end.cost, None)
        return Known(source, cost=cost, length=length, plans=(outcome.plan,))
    return Known(source, solvable=False) if isinstance(outcome, Unsolvable) else None
