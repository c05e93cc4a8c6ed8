"""Checks a heuristic against h*, state by state."""

from harness.audit.auditing import MAX_STATES, SAMPLES, audit
from harness.audit.results import AuditResults, Counterexample, Informativeness, InstanceAudit

__all__ = [
    "MAX_STATES",
    "SAMPLES",
    "AuditResults",
    "Counterexample",
    "Informativeness",
    "InstanceAudit",
    "audit",
]
