"""The outcome of a fuzzing run, for a program and for a terminal."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from harness.checks.coverage import EXCUSE, answers_too_few
from harness.findings.collection import Written
from harness.findings.folder import results_of
from harness.fuzz.tally import Tally
from harness.fuzz.trial import REFUTED
from harness.model.verdict import FAILED, GREEN, NO_EVIDENCE
from harness.model.words import counted
from harness.report import describe_failure
from harness.report.escape import log_text

_REASONS_SHOWN = 6


@dataclass(frozen=True)
class FuzzResults:
    planner: str
    tally: Tally
    findings: tuple[Written, ...] = ()
    options: tuple[str, ...] = ()

    @property
    def exit_code(self) -> int:
        if self.findings:
            return FAILED
        return NO_EVIDENCE if self.gap else GREEN

    @property
    def gap(self) -> str:
        """Why the evidence is not enough for green, if it is not."""
        tally = self.tally
        answered, unanswered = tally.easy["answered"], tally.easy["unanswered"]
        if tally.skipped[REFUTED]:
            return f"{REFUTED}."
        if tally.gaps:
            unsolved = counted(len(tally.gaps), "easy task")
            return f"it did not solve {unsolved}. {EXCUSE}\n  {tally.gaps[min(tally.gaps)]}"
        if answers_too_few(answered, unanswered):
            return f"it answered {answered} of {answered + unanswered} easy tasks; half are needed."
        return "no task was conclusive." if tally.tasks == tally.verdicts["inconclusive"] else ""

    @property
    def tasks_until_first_finding(self) -> int | None:
        """The same at any number of jobs: it counts indices, not the runs that had ended."""
        first = self.tally.first_failure
        return None if first is None else first + 1

    def text(self) -> str:
        return "\n\n".join(
            (*map(self._describe, self.findings), log_text("\n".join(self._sum_up())))
        )

    def _describe(self, written: Written) -> str:
        results = results_of(written.finding, written.folder, self.options)
        where = f"{counted(written.count, 'task')} failed this way. Written to {written.folder}"
        notes = log_text("\n".join((*written.notes, where)))
        return f"{describe_failure(results.rows[0], results)}\n{notes}"

    def _sum_up(self) -> Iterator[str]:
        tally = self.tally
        ran = f"{self.planner}: {counted(tally.tasks, 'task')} in {tally.seconds:.1f} s"
        yield f"{ran}: {_listed(tally.verdicts)}." if tally.tasks else f"{ran}."
        if tally.tasks:
            yield f"Its answers: {_listed(tally.outcomes)}."
        reasons = _most_first(tally.skipped)
        for reason, count in reasons[:_REASONS_SHOWN]:
            yield f"  {count} inconclusive, from task {tally.first_skipped[reason]} on: {reason}"
        if rest := sum(count for _, count in reasons[_REASONS_SHOWN:]):
            yield f"  {rest} inconclusive for other reasons"
        if self.findings:
            first = counted(self.tasks_until_first_finding or 0, "task")
            yield f"FAILED: {counted(len(self.findings), 'finding')}, the first after {first}."
        else:
            yield f"NOT ENOUGH EVIDENCE: {self.gap}" if self.gap else "No failure found."


def _most_first(counts: Counter[str]) -> list[tuple[str, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in _most_first(counts))
