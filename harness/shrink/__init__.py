"""From a planner's failure to the smallest task that shows it."""

from harness.shrink.finding import Finding, examine, finding_in
from harness.shrink.folder import write_finding
from harness.shrink.job import Summary, shrink_instance
from harness.shrink.order import complexity
from harness.shrink.reference import reference
from harness.shrink.shrinker import SHRINK_SECONDS, Shrunk, shrink

__all__ = [
    "SHRINK_SECONDS",
    "Finding",
    "Shrunk",
    "Summary",
    "complexity",
    "examine",
    "finding_in",
    "reference",
    "shrink",
    "shrink_instance",
    "write_finding",
]
