"""The judging rules. Checks see records and replay plans; they never search and never vote."""

from harness.checks.judge import judge, judge_instance

__all__ = ["judge", "judge_instance"]
