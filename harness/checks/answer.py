"""A planner must end in a way that its adapter can explain. Applies to every run."""

from harness.checks.evidence import Claim, Evidence
from harness.model import Crashed, GaveUp, LimitHit, Unsupported, Verdict


def check_answer(claim: Claim, _: Evidence) -> Verdict | None:
    match claim.outcome:
        case Crashed(reason):
            return Verdict("crash", "fail", reason or "it crashed")
        case LimitHit(limit, reason):
            what = f"hit the {limit} limit"
        case GaveUp(reason):
            what = "gave up"
        case Unsupported(reason):
            what = "its plan is not judged" if claim.unjudged else "does not support this task"
        case _:
            return None
    return Verdict("answer", "inconclusive", f"{what}: {reason}" if reason else what)
