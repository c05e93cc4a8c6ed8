"""Fuzzing: generated tasks with exact answers, and metamorphic checks where there is none."""

from harness.fuzz.generators.profile import Profile
from harness.fuzz.generators.sequence import generate, generate_instance

__all__ = ["Profile", "generate", "generate_instance"]
