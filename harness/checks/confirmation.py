"""A claim of optimality or unsolvability that nothing refutes passes only on outside evidence."""

from collections.abc import Callable

from harness.checks.evidence import Claim, Evidence
from harness.model import Known, Verdict
from harness.model.reference import Question


def confirmation(
    check: str,
    what: str,
    claim: Claim,
    evidence: Evidence,
    settles: Callable[[Known], bool],
    agrees: Callable[[Claim], bool],
) -> Verdict:
    """A known result or a built-in planner confirms it. Otherwise our own search is to be asked.

    Another program's word counts only where that search cannot finish, and is called agreement.
    """
    for source, known in evidence.known.items():
        if settles(known):
            return Verdict(check, "pass", f"confirmed by {source}")
    others = [other.planner for other in evidence.others(claim) if agrees(other)]
    if builtin := next((other for other in others if other.builtin), None):
        return Verdict(check, "pass", f"confirmed by {builtin.name}")
    question: Question = "length" if check == "length" else "cost"
    program = claim.planner.program
    if peer := next((other for other in others if not program or other.program != program), None):
        return Verdict(check, "pass", f"agreed with {peer.name}", question=question)
    return Verdict(check, "inconclusive", f"nothing confirms that {what}", question=question)
