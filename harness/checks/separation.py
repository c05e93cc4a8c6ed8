"""Points of a timed plan that interfere must lie as far apart as `min_separation` says.

Applies to the valid timed plans of a planner that has this key.
"""

from harness.checks.evidence import Claim, Evidence
from harness.domains import PddlTask
from harness.model import Invalid, Solved, Valid, Verdict, Witness


def check_separation(claim: Claim, evidence: Evidence) -> Verdict | None:
    task, outcome, least = evidence.task, claim.outcome, claim.planner.min_separation
    if not (least and isinstance(task, PddlTask) and task.temporal):
        return None
    if not (isinstance(outcome, Solved) and isinstance(claim.replay, Valid)):
        return None
    if isinstance(replay := task.replay(outcome.plan, least), Invalid):
        witness = Witness(claim.planner.name, outcome.plan)
        return Verdict("separation", "fail", replay.reason, witness)
    return Verdict("separation", "pass")
