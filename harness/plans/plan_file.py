"""Plan files as planners write them."""

import re
from pathlib import Path

from harness.model import InputError, Plan
from harness.model.files import read_text
from harness.model.plan import format_step
from harness.pddl.read.forms import plain_newlines, quoted

_FIGURE = r"\d+(?:\.\d*)?"
_LABEL = rf"(?:step\s*)?{_FIGURE}\s*"
# `0: (a b) [1]`, `step 0: (a b)`, `1. (a b)`, `(a b) (1)`. Only the order of the steps counts.
# LPG closes one parenthesis too many, after the duration.
_STEP = re.compile(
    rf"(?:{_LABEL}(?:[:)]\s*)?)?"
    r"\(([^()]*)\)\s*"
    rf"(?:(?:\[[^\[\]()]*\]\)?|\(\s*{_FIGURE}\s*\))\s*)?"
)
_BARE_STEP = re.compile(rf"{_LABEL}:([^()\[\]:]+)(?:\[[^\[\]()]*\])?")
# `a b (1)`, as in Fast Downward's log.
_LOGGED_STEP = re.compile(r"([^()\[\]:]+)(?<=\s)\(\d+\)")
# `step 0: a(b,c) d()`, as Madagascar writes.
_CALL = re.compile(rf"(?:{_LABEL}:\s*)?([a-z][\w-]*\([^()]*)\)\s*")


def parse_plan(text: str, path: str | Path = "plan") -> Plan:
    """The steps in the order written. Text with no step is the empty plan."""
    steps: list[str] = []
    for number, line in enumerate(plain_newlines(text).lower().split("\n"), 1):
        line = _without_comment(line).rstrip()
        position = len(line) - len(line.lstrip())
        while position < len(line):
            found, words = _step_at(line, position)
            if not found or not words or not all(map(str.isprintable, words)):
                raise InputError(_complaint(line[position:]), path, number, position + 1)
            steps.append(format_step(*words))
            position = found.end()
    return tuple(steps)


def _step_at(line: str, position: int) -> tuple[re.Match[str] | None, list[str]]:
    found = _STEP.match(line, position) or _BARE_STEP.fullmatch(line, position)
    if not found and (call := _CALL.match(line, position)):
        return call, re.sub("[(,]", " ", call[1]).split()
    if not found and not line[:position].strip():
        found = _LOGGED_STEP.fullmatch(line, position)
    return found, found[1].split() if found else []


def _without_comment(line: str) -> str:
    code, _, comment = line.partition(";")
    if code.count("[") > code.count("]") and "]" in comment:  # As in `(a b) [D:1; C:0]`.
        return f"{code}]"
    return code


def _complaint(rest: str) -> str:
    if "\0" in rest:
        return "this is not plain text (UTF-16, or binary?); save the plan as UTF-8"
    if rest.startswith("(define"):
        return "this is a PDDL domain or problem; give a plan file here"
    shown = quoted("".join(c if c.isprintable() else " " for c in rest[:100]))
    if rest.count("(") != rest.count(")"):
        return f"the parentheses of {shown} do not match; write each step on one line"
    return f'expected a step such as "(move a b)", found {shown}; start other lines with ";"'


def read_plan(path: str | Path) -> Plan:
    return parse_plan(read_text(Path(path)), path)


def write_plan(plan: Plan) -> str:
    return "".join(f"{step}\n" for step in plan)
