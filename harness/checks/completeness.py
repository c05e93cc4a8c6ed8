"""A planner must solve an easy task. Applies to planners that declare `complete = true`.

A limit counts only if the planner hit it again with nothing running beside it.
"""

from harness.checks.evidence import OWN_SEARCH, Claim, Evidence
from harness.model import GaveUp, LimitHit, Outcome, Verdict, Witness


def hit_a_machine_limit(outcome: Outcome | None) -> bool:
    """Whether it ran out of time or memory. A stop by --max-expansions is the user's choice."""
    return isinstance(outcome, LimitHit) and outcome.limit != "expansions"


def stopped_short(outcome: Outcome | None, alone: bool) -> bool:
    return isinstance(outcome, GaveUp) or (alone and hit_a_machine_limit(outcome))


def check_completeness(claim: Claim, evidence: Evidence) -> Verdict | None:
    plan, outcome = evidence.easy_plan, claim.outcome
    if not claim.planner.complete or plan is None or not stopped_short(outcome, claim.alone):
        return None
    what = f"hit the {outcome.limit} limit" if isinstance(outcome, LimitHit) else "gave up"
    message = f"it declares that it is complete, but {what} on a task that blind search solves"
    return Verdict("completeness", "fail", message, Witness(OWN_SEARCH, plan))
