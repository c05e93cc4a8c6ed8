"""A planner's failure on one task, and what makes two failures the same kind."""

import re
from dataclasses import dataclass, replace

from harness.checks import judge_instance
from harness.model import Crashed, Instance, Invalid, Limits, Plan, Row, Solved, Task, Verdict
from harness.planners import Planner
from harness.run import execute
from harness.shrink.reference import SOURCE, reference, reference_fault

_INVALID_PLANS = {
    "unknown action": "unknown action",
    "unknown object": "unknown object",
    " argument": "wrong number of arguments",
    "is not of type": "wrong type",
    "has no value": "undefined cost",
}
_EXCEPTION = re.compile(r'File "(?:[^"\n]*/)?([^"\n]*)", line (\d+)[^\n]*\n(?: [^\n]*\n)*([\w.]+)')
_PARTICULARS = re.compile(r"""\S*[/\d]\S*|'[^']*'|"[^"]*"|\(.*\)|\[.*\]|\{.*\}""")


@dataclass(frozen=True, slots=True)
class Finding:
    instance: Instance
    """With its true result, where one is known."""
    row: Row
    kind: str
    """The failed check, and for a crash or an invalid plan how it failed. Groups findings."""

    @property
    def check(self) -> str:
        return self.kind.partition(":")[0]

    @property
    def plans(self) -> tuple[Plan, ...]:
        """The witnesses, then the planner's own plan."""
        outcome = self.row.record.outcome if self.row.record else None
        own = (outcome.plan,) if isinstance(outcome, Solved) else ()
        return (*(self.instance.known.plans if self.instance.known else ()), *own)


def examine(
    subject: Task | Instance, planner: Planner, limits: Limits = Limits()
) -> Finding | None:
    """Run the planner and judge it against the known result, or else the reference.

    Only inside a Pool worker.
    """
    instance = subject if isinstance(subject, Instance) else Instance("task", subject)
    instance = instance if instance.known else with_reference(instance, limits)
    return finding_in(judged_run(instance, planner, limits))


def finding_in(row: Row) -> Finding | None:
    return Finding(row.instance, row, kinds(row)[0]) if row.verdict == "fail" else None


def with_reference(instance: Instance, limits: Limits) -> Instance:
    """The instance with an exact result and its witness, if it has none and one can be found."""
    known = instance.known
    if known and (not known.solvable or (known.cost is not None and known.plans)):
        return instance
    return replace(
        instance, known=reference(instance.task, replace(limits, expansions=None)) or known
    )


def judged_run(instance: Instance, planner: Planner, limits: Limits) -> Row:
    record = execute(instance, planner, limits)
    (row,), faults = judge_instance(instance, [(planner.info, record)])
    if faults and instance.known and instance.known.source == SOURCE:
        raise reference_fault(instance.task, faults[0].message)
    return row


def kinds(row: Row) -> list[str]:
    """One for each failed check."""
    return [_kind(row, failure) for failure in row.failures]


def _kind(row: Row, failure: Verdict) -> str:
    if isinstance(row.replay, Invalid):
        if row.replay.step is None:
            return f"{failure.check}: goal not reached"
        cause = row.replay.reason.partition("): ")[2]
        ways = (way for words, way in _INVALID_PLANS.items() if words in cause)
        return f"{failure.check}: {next(ways, 'step does not apply')}"
    if row.record and isinstance(row.record.outcome, Crashed):
        return f"{failure.check}: {_crash(row, row.record.outcome.reason, row.record.stderr)}"
    return failure.check


def _crash(row: Row, reason: str, stderr: str) -> str:
    """What stays the same when one crash happens on another task."""
    if raised := _EXCEPTION.findall(f"{reason}\n{stderr}"):
        file, line, exception = raised[-1]
        return f"{exception} at {file}:{line}"
    ending = re.search(r"\bSIG[A-Z]+|\b(?:code|status|signal) -?\d+", reason)
    last_words = stderr.strip().rpartition("\n")[2] or ("" if ending else reason)
    names = set(re.findall(r"[\w-]+", " ".join(row.instance.task.files().values()).lower()))
    words = re.findall(r"[\w-]+", _PARTICULARS.sub(" ", last_words[:300]))
    general = [word for word in words if word.lower() not in names]
    return " ".join([*([ending[0]] if ending else []), *general[:8]])
