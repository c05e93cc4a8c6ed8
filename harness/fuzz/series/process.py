"""The planner's process for one series, and what it has been asked."""

from harness.isolation import resident
from harness.model import Instance, Limits, Record, Task
from harness.planners import Planner
from harness.run import execute
from harness.run.earlier import asked_before

_SERIES = "fuzz"


class Process:
    """A planner's process for one series. It lives in a worker, which has one series at a time."""

    def __init__(self, planner: Planner) -> None:
        self._planner = planner
        self._tasks: dict[str, Task] = {}
        self._records: dict[tuple[str, str], Record] = {}

    def ask(self, instance: Instance, limits: Limits) -> Record:
        record = execute(instance, self._planner, limits, _SERIES)
        self._tasks[instance.name] = instance.task
        self._records[record.instance, record.planner] = record
        return record

    def before(self, record: Record) -> tuple[Task, ...]:
        """The tasks that it had answered since it last started."""
        return tuple(self._tasks[name] for name in asked_before(record, self._records))

    def close(self) -> None:
        resident.end(self._planner, _SERIES)
