"""Baselines: each planner's own earlier figures, and the gate that holds it to them."""

from harness.baseline.changes import Change, Changes, compare, suspect_timeouts
from harness.baseline.figures import Baseline, Entry, make_baseline
from harness.baseline.file import FORMAT_VERSION, dump_baseline, parse_baseline
from harness.baseline.rules import Gate

__all__ = [
    "FORMAT_VERSION",
    "Baseline",
    "Change",
    "Changes",
    "Entry",
    "Gate",
    "compare",
    "dump_baseline",
    "make_baseline",
    "parse_baseline",
    "suspect_timeouts",
]
