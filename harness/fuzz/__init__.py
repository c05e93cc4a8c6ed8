"""Fuzzing: generated tasks with exact answers, and metamorphic checks where there is none."""

from harness.findings.collection import SHRINK_SECONDS, Written
from harness.fuzz.campaign import DEFAULT_BUDGET, conclude, fuzz, search
from harness.fuzz.generators.profile import Profile
from harness.fuzz.generators.sequence import generate, generate_instance
from harness.fuzz.results import FuzzResults
from harness.fuzz.tally import Tally

__all__ = [
    "DEFAULT_BUDGET",
    "SHRINK_SECONDS",
    "FuzzResults",
    "Profile",
    "Tally",
    "Written",
    "conclude",
    "fuzz",
    "generate",
    "generate_instance",
    "search",
]
