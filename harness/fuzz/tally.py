"""What a search for failures saw. The tallies of separate shards add up."""

from collections import Counter
from dataclasses import dataclass, field, replace

from harness.findings.causes import Cause, Failure
from harness.model.verdict import RowVerdict


@dataclass(frozen=True, slots=True)
class Trial:
    """One task, or one task with its variant, put to the planner and judged."""

    index: int
    verdict: RowVerdict
    status: str = "missing"
    reason: str = ""
    """Why it is inconclusive."""
    seconds: float = 0
    failure: Failure | None = None
    exhausted: bool = False
    """More variants of this task of the user's would tell nothing."""
    answered_easy: bool = False
    unanswered_easy: bool = False
    gap: str = ""
    """How the planner fell short on an easy task, if that keeps the run from being green."""
    needs_run_alone: bool = False
    """It hit a limit on an easy task, which load or the budget's cut-off may have caused."""


@dataclass
class Tally:
    verdicts: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    """By what the planner said: `solved`, `unsolvable`, `limit` and so on."""
    skipped: Counter[str] = field(default_factory=Counter)
    """The inconclusive tasks, by reason."""
    first_skipped: dict[str, int] = field(default_factory=dict)
    """For each reason, the lowest index of such a task."""
    failures: dict[Cause, Failure] = field(default_factory=dict)
    first_failure: int | None = None
    """The lowest index of a task that failed."""
    seconds: float = 0
    """Wall time; of the slowest shard, in a sum."""
    easy: Counter[str] = field(default_factory=Counter)
    """The easy tasks: `answered` and `unanswered`."""
    gaps: dict[int, str] = field(default_factory=dict)
    """The `gap` of each task that has one, by index."""

    @property
    def tasks(self) -> int:
        return self.verdicts.total()

    def record(self, trial: Trial) -> None:
        self.verdicts[trial.verdict] += 1
        self.outcomes[trial.status] += 1
        self.easy.update(answered=trial.answered_easy, unanswered=trial.unanswered_easy)
        if trial.gap:
            self.gaps[trial.index] = trial.gap
        if trial.verdict == "inconclusive":
            self.skipped[trial.reason] += 1
            self._note_skip(trial.reason, trial.index)
        if trial.failure:
            self._keep(trial.failure, trial.index)

    def __add__(self, other: "Tally") -> "Tally":
        total = replace(
            self,
            verdicts=self.verdicts + other.verdicts,
            outcomes=self.outcomes + other.outcomes,
            skipped=self.skipped + other.skipped,
            first_skipped=dict(self.first_skipped),
            failures=dict(self.failures),
            easy=self.easy + other.easy,
            gaps=self.gaps | other.gaps,
            seconds=max(self.seconds, other.seconds),
        )
        for failure in other.failures.values():
            total._keep(failure, other.first_failure or 0)
        for reason, index in other.first_skipped.items():
            total._note_skip(reason, index)
        return total

    def _note_skip(self, reason: str, index: int) -> None:
        self.first_skipped[reason] = min(index, self.first_skipped.get(reason, index))

    def _keep(self, failure: Failure, index: int) -> None:
        self.first_failure = index if self.first_failure is None else min(index, self.first_failure)
        if kept := self.failures.get(failure.cause):
            smaller = min(kept, failure, key=lambda each: each.rank)
            failure = replace(smaller, count=kept.count + failure.count)
        self.failures[failure.cause] = failure
