"""Fuzzing: generated tasks with exact answers, and metamorphic checks where there is none."""

from harness.findings.collection import Written
from harness.fuzz.campaign import DEFAULT_BUDGET, Campaign
from harness.fuzz.generators.profile import Profile
from harness.fuzz.generators.sequence import generate, generate_instance
from harness.fuzz.results import FuzzResults

__all__ = [
    "DEFAULT_BUDGET",
    "Campaign",
    "FuzzResults",
    "Profile",
    "Written",
    "generate",
    "generate_instance",
]
