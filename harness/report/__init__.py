"""Reports of a judged run. pandas, matplotlib and Jinja2 load only when a report needs them."""

from harness.report.dataframe import frame
from harness.report.failures import describe_failure, describe_fault, repeat_command
from harness.report.files import comparison_files, report_files
from harness.report.github import publish_to_github
from harness.report.terminal import terminal_summary

__all__ = [
    "comparison_files",
    "describe_failure",
    "describe_fault",
    "frame",
    "publish_to_github",
    "repeat_command",
    "report_files",
    "terminal_summary",
]
