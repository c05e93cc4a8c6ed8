"""A planner that is one process for many tasks: a JSON line in, and a JSON line out."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial

from harness.isolation.resident import Resident, consult
from harness.isolation.sandbox import BadAnswerError, DiedError, LimitError, Sandbox
from harness.model import Limits, Outcome, Task, Units, kind_module
from harness.planners.programs.base import Program, filled
from harness.planners.programs.replies import REQUEST_MODULES, Replies

PLACEHOLDERS = ("seed", "memory_limit")

_FLUSH = "a program must read one line at a time, and flush its output after each reply"
_IDLE_SECONDS, _IDLE_CPU_SECONDS = 1.0, 0.03
_encode = json.JSONEncoder(separators=(",", ":"), default=float).encode


def request_line(number: int, task: Task, before: Task | None) -> str:
    """The request for a task. `before` is the task of the same process's last request."""
    alike = before if before and before.kind == task.kind else None
    fields = kind_module(REQUEST_MODULES, task.kind).fields(task, alike)
    return _encode({"id": number, "kind": task.kind, **fields}) + "\n"


@dataclass(frozen=True, kw_only=True)
class Served(Program):
    @property
    def environment(self) -> dict[str, str]:
        return {"PYTHONUNBUFFERED": "1", **super().environment}

    @staticmethod
    def requests(tasks: Sequence[Task]) -> Iterator[str]:
        """The lines that put these tasks to a new process."""
        for number, (before, task) in enumerate(zip([None, *tasks], tasks, strict=False), 1):
            yield request_line(number, task, before)

    def solve(self, task: Task, sandbox: Sandbox) -> Outcome:
        units = self.view(task).units if task.kind == "pddl" else Units()
        start, exchange = (
            partial(self._start, sandbox),
            partial(self._exchange, task, units, sandbox),
        )
        return consult(self, sandbox, start, exchange)

    def words(self, limits: Limits) -> list[str]:
        named = dict(zip(PLACEHOLDERS, (self.seed, limits.memory_mb), strict=True))
        return [filled(word, named) for word in self.argv]

    def _start(self, sandbox: Sandbox, resident: Resident) -> None:
        self.copy_files(resident.directory)
        resident.spawn(self.words(sandbox.limits), self.environment)

    def _exchange(self, task: Task, units: Units, sandbox: Sandbox, resident: Resident) -> Outcome:
        number, began = resident.requests + 1, time.monotonic()
        request = request_line(number, task, resident.kept).encode()
        resident.kept, sandbox.started = task, time.monotonic()
        with closing(Replies(number, sandbox.stdout.write)) as replies:

            def listen(enough: Callable[[], bool]) -> bool:
                sinks = (replies.feed, sandbox.stderr.write)
                resident.listen(sandbox, sinks, lambda: replies.reply is not None or enough())
                return replies.reply is not None

            resident.send(sandbox, request)
            is_idle = _Idleness(resident, sandbox)
            try:
                # A program that has fallen silent need not use up the time limit to show why.
                while not listen(is_idle):
                    if replies.fault():
                        resident.close_input()  # It exits, unless the true reply is yet to come.
                    elif number == 1 and is_idle.times == 1:
                        start_up = sandbox.started - began
                        if self._replies_at_end_of_input(request, sandbox, start_up):
                            _require_reply_while_open(resident, sandbox, listen)
            except DiedError:
                if resident.input_is_closed and (fault := replies.fault()):
                    raise BadAnswerError(fault) from None
                raise
            except LimitError as error:
                if error.outcome.limit == "time":
                    hint = replies.fault() or (_FLUSH if number == 1 and is_idle.lately() else "")
                    reason = "; ".join(filter(None, (error.outcome.reason, hint)))
                    error.outcome = replace(error.outcome, reason=reason)
                raise
        return replies.outcome(task, units)

    def _replies_at_end_of_input(self, request: bytes, sandbox: Sandbox, start_up: float) -> bool:
        """Whether a second process replies quickly to an input that ends after the request."""
        limits = replace(sandbox.limits, seconds=min(start_up + _IDLE_SECONDS, sandbox.remaining))
        replies = Replies(1, lambda _: None)
        with closing(Sandbox(sandbox.scratch, limits)) as other, suppress(LimitError):
            self.copy_files(other.directory)
            (file := other.directory / "request.jsonl").write_bytes(request)
            other.run(self.words(limits), self.environment, file)
            replies.feed(other.stdout.text().encode())
        return replies.reply is not None


def _require_reply_while_open(
    resident: Resident, sandbox: Sandbox, listen: Callable[[Callable[[], bool]], bool]
) -> None:
    if not listen(lambda: True):
        resident.close_input()
        deadline = sandbox.elapsed + _IDLE_SECONDS / 2
        if listen(lambda: sandbox.elapsed > deadline):
            raise BadAnswerError(f"it replied only once its input was closed; {_FLUSH}")


@dataclass
class _Idleness:
    """Says True after each stretch in which the process did not compute."""

    resident: Resident
    sandbox: Sandbox
    times: int = 0
    _due: float = 0.1
    _cpu_seconds: float = -1.0

    def __call__(self) -> bool:
        if self.sandbox.elapsed < self._due:
            return False
        self._due = self.sandbox.elapsed + _IDLE_SECONDS
        idle = self.lately()
        self.times += idle
        return idle

    def lately(self) -> bool:
        before, self._cpu_seconds = self._cpu_seconds, self.resident.cpu_seconds()
        return self._cpu_seconds - before < _IDLE_CPU_SECONDS
