"""Fuzzing: generated tasks with exact answers, and metamorphic checks where there is none."""

from harness.fuzz.profile import Profile
from harness.fuzz.tasks import generate, generate_instance

__all__ = ["Profile", "generate", "generate_instance"]
