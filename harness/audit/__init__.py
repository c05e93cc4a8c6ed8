"""Checks a heuristic against h*, state by state."""

from harness.audit.auditing import MAX_STATES, SAMPLES, audit
from harness.audit.results import Counterexample, Informativeness, InstanceAudit
from harness.audit.summary import AuditResults

__all__ = [
    "MAX_STATES",
    "SAMPLES",
    "AuditResults",
    "Counterexample",
    "Informativeness",
    "InstanceAudit",
    "audit",
]
