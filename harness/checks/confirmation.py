"""A claim of optimality or unsolvability that nothing refutes passes only on outside evidence."""

from collections.abc import Callable, Iterable
from itertools import chain

from harness.checks.evidence import Claim, Evidence
from harness.model import Known, PlannerInfo, Verdict
from harness.model.reference import Question


def confirmation(
    check: str,
    what: str,
    claim: Claim,
    evidence: Evidence,
    settles: Callable[[Known], bool],
    agrees: Callable[[Claim], bool],
) -> Verdict:
    """The verdict on a claim that nothing refutes.

    A known result or a built-in planner confirms it. Otherwise our own search is to be asked.
    Another program's word counts only where that search cannot finish, and is called agreement.
    """
    for source, known in evidence.known.items():
        if settles(known):
            return Verdict(check, "pass", f"confirmed by {source}")

    def agreeing(claims: Iterable[Claim]) -> PlannerInfo | None:
        return next((c.planner for c in claims if c is not claim and agrees(c)), None)

    if builtin := agreeing(evidence.by_program.get(None, ())):
        return Verdict(check, "pass", f"confirmed by {builtin.name}")
    question: Question = "length" if check == "length" else "cost"
    program = claim.planner.program
    peers = (each for name, each in evidence.by_program.items() if not program or name != program)
    if peer := agreeing(chain.from_iterable(peers)):
        return Verdict(check, "pass", f"agreed with {peer.name}", question=question)
    return Verdict(check, "inconclusive", f"nothing confirms that {what}", question=question)
