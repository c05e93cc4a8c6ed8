"""What every layer shares: frozen data, errors, and the reading and writing of files."""

from harness.model.cost import Cost, Units
from harness.model.errors import HarnessError, InputError, UnsupportedError
from harness.model.instance import Instance, Known, PddlView, Task
from harness.model.kinds import KINDS, Kind, kind_module
from harness.model.outcome import (
    Crashed,
    GaveUp,
    LimitHit,
    Outcome,
    Solved,
    Unsolvable,
    Unsupported,
)
from harness.model.plan import Invalid, Plan, Replay, Valid
from harness.model.planner import (
    ALL_FEATURES,
    FEATURES,
    OPTIMAL,
    SATISFICING,
    SHORTEST,
    Guarantee,
    KnownFailure,
    Limits,
    PlannerInfo,
)
from harness.model.record import Record
from harness.model.verdict import Results, Row, Verdict, Witness

__all__ = [
    "ALL_FEATURES",
    "FEATURES",
    "KINDS",
    "OPTIMAL",
    "SATISFICING",
    "SHORTEST",
    "Cost",
    "Crashed",
    "GaveUp",
    "Guarantee",
    "HarnessError",
    "InputError",
    "Instance",
    "Invalid",
    "Kind",
    "Known",
    "KnownFailure",
    "LimitHit",
    "Limits",
    "Outcome",
    "PddlView",
    "Plan",
    "PlannerInfo",
    "Record",
    "Replay",
    "Results",
    "Row",
    "Solved",
    "Task",
    "Units",
    "Unsolvable",
    "Unsupported",
    "UnsupportedError",
    "Valid",
    "Verdict",
    "Witness",
    "kind_module",
]
