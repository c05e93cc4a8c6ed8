"""What is known about a task that is being shrunk. Only inside a Pool worker."""

from collections.abc import Sequence
from dataclasses import replace

from harness.model import Instance, Known, Limits, Plan, Task
from harness.reference import solve
from harness.run.references import bounded, with_engine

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
    found = known_of(instance.task, (), min(limits.seconds, SECONDS))
    if found is None or (shortest and found.solvable and found.length is None):
        name = "bfs" if shortest else "astar"
        found = with_engine(instance, name, found, replace(limits, expansions=None))
    return replace(instance, known=found or known)


def known_of(
    task: Task, earlier: Sequence[Plan], seconds: float = SECONDS, needed: bool = True
) -> Known | None:
    """The reference's result, or else what is left of the plans of a larger task.

    The reference searches long only where a witness is `needed` and none of those plans is one.
    """

    def work() -> Known | None:
        repaired = (_repaired(task, plan) for plan in earlier)
        plans = tuple(dict.fromkeys(plan for plan in repaired if plan is not None))
        expansions = _MANY_EXPANSIONS if needed and not plans else _FEW_EXPANSIONS
        fallback = Known("a plan of the larger task", plans=plans[:2]) if plans else None
        return solve(task, expansions, seconds) or fallback

    # One expansion of a large task can take any time and memory, so it needs a process to kill.
    return bounded(work, seconds + 1)


def _repaired(task: Task, plan: Plan) -> Plan | None:
    """The plan without the steps that do not apply, up to the goal. None if it misses the goal."""
    work = 0
    while len(path := task.path_of(plan)) <= len(plan) and work < _MAX_REPAIR_STEPS:
        plan, work = plan[: len(path) - 1] + plan[len(path) :], work + len(path)
    return next((plan[:done] for done, state in enumerate(path) if task.is_goal(state)), None)
