"""Exact costs as text: `7`, `-7/2` or `4+3*sqrt2`, which may also be spelt `4 + 3*sqrt(2)`."""

import re
from fractions import Fraction

from harness.model.cost import Cost

_NUMBER = r"(-?[0-9]{1,1000}(?:\.[0-9]{1,1000}|/[1-9][0-9]{0,1000})?)"
_COST = re.compile(rf"{_NUMBER}(?: ?\+ ?{_NUMBER}\*sqrt(?:2|\(2\)))?")


def format_cost(cost: Cost, compact: bool = False) -> str:
    form = "{}+{}*sqrt2" if compact else "{} + {}*sqrt(2)"
    return form.format(cost.rational, cost.root2) if cost.root2 else str(cost.rational)


def parse_cost(text: str) -> Cost | None:
    match = _COST.fullmatch(text)
    if not match:
        return None
    parts = [Fraction(part or 0) for part in match.groups()]
    if max(map(abs, parts)) >= 10**300:
        return None
    return Cost(*(int(part) if part.denominator == 1 else part for part in parts))
