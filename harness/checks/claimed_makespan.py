"""A claimed makespan must be the plan's, up to its small gaps and rounded durations.

Applies to valid timed plans that come with a makespan.
"""

from harness.checks.evidence import Claim, Evidence
from harness.model import Cost, Solved, Valid, Verdict, Witness
from harness.model.cost import matches_printed_between


def check_makespan(claim: Claim, _: Evidence) -> Verdict | None:
    outcome, replay = claim.outcome, claim.replay
    if not (isinstance(outcome, Solved) and isinstance(replay, Valid) and replay.timing):
        return None
    if outcome.makespan is None:
        return None
    makespan, slack = Cost(replay.timing.makespan), replay.timing.slack
    if matches_printed_between(makespan - slack, makespan + slack, str(outcome.makespan)):
        return Verdict("claimed-makespan", "pass")
    message = f"it claims the makespan {outcome.makespan}, but its last step ends at {makespan}"
    return Verdict("claimed-makespan", "fail", message, Witness(claim.planner.name, outcome.plan))
