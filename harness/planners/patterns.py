"""The config's regular expressions, matched on a planner's output within a time limit."""

import re
from collections import deque
from typing import Any

from harness.model import InputError

SECONDS = 5.0
_LEADING_WILDCARD = re.compile(r"\A(\(\?[a-z]+\))?(?=\(?\.[*+])")


def last_match(planner: str, key: str, pattern: str, output: str) -> Any:
    """The last match, or None."""
    import regex

    # If a leading `.*` fails at the start of a line, it fails all along it, in quadratic time.
    anchored = _LEADING_WILDCARD.sub(lambda found: found[0] + r"(?:^|\G)", pattern)
    try:
        matches = deque(regex.finditer(anchored, output, regex.MULTILINE, timeout=SECONDS), 1)
    except (TimeoutError, MemoryError, regex.error) as error:
        raise InputError(
            f'planner "{planner}": {key} cannot be matched on {len(output):,} characters of output '
            f"within {SECONDS:g} s ({error}); start it with fixed text, and nest no repeats"
        ) from None
    return matches[0] if matches else None
