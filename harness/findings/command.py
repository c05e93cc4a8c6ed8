"""The whole of `planparity shrink`: find the failure, cut it down, write it out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from harness.domains.grid.restatement import restated
from harness.findings.finding import finding_in, judged_run
from harness.findings.folder import results_of, write_finding
from harness.findings.shrinking import SHRINK_SECONDS, Shrunk, shrink_finding
from harness.findings.witnesses import with_known
from harness.model import Instance, Limits, Row
from harness.model.verdict import FAILED, GREEN, NO_EVIDENCE
from harness.planners import Planner
from harness.report import describe_failure
from harness.report.escape import log_text
from harness.report.wording import explanation
from harness.run import Pool

_FIRST_TRIES = 3
_QUICK_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Summary:
    row: Row
    """The planner on the instance as it was given."""
    shrunk: Shrunk | None = None
    folder: Path | None = None
    options: tuple[str, ...] = ()

    @property
    def exit_code(self) -> int:
        return FAILED if self.shrunk else GREEN if self.row.verdict == "pass" else NO_EVIDENCE

    def __str__(self) -> str:
        """For a terminal."""
        if self.shrunk is None or self.folder is None:
            who = f"{self.row.planner.name} on {self.row.instance.name}"
            return log_text(
                f"Nothing to shrink: {who}: {explanation(self.row) or 'all checks hold'}."
            )
        results = results_of(self.shrunk.finding, self.folder, self.options)
        notes = log_text("\n".join((*self.shrunk.notes, f"Written to {self.folder}")))
        return f"{describe_failure(results.rows[0], results)}\n{notes}"


def shrink_instance(
    instance: Instance,
    planner: Planner,
    limits: Limits,
    out: Path,
    seconds: float = SHRINK_SECONDS,
    options: Sequence[str] = (),
) -> Summary:
    # Whoever asks to shrink a failure that the config accepts wants it shrunk all the same.
    planner = replace(planner, info=replace(planner.info, known_failures=()))
    with Pool(1) as pool:
        row, shrunk = pool.call(partial(_find_and_shrink, planner, limits, seconds), instance)
    folder = write_finding(out, shrunk, options) if shrunk else None
    return Summary(row, shrunk, folder, tuple(options))


def _find_and_shrink(
    planner: Planner, limits: Limits, seconds: float, instance: Instance
) -> tuple[Row, Shrunk | None]:
    instance = restated(instance, planner.info.grid)
    instance = with_known(instance, limits, planner.info.guarantee.objective == "length")
    for attempt in range(_FIRST_TRIES):
        row = judged_run(instance, planner, limits)
        if finding := finding_in(row):
            shrunk = shrink_finding(finding, planner, limits, seconds)
            return row, replace(
                shrunk, calls=shrunk.calls + attempt + 1, flaky=shrunk.flaky or attempt > 0
            )
        # A flaky planner may pass once. Only a quick one gets the further tries.
        if row.record is None or row.record.wall_seconds > _QUICK_SECONDS:
            break
    return row, None
