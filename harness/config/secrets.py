"""Keeps values of `env` and credentials in URLs out of everything that is stored or shown."""

import json
import re
from collections.abc import Iterable, Sequence

SHORTEST_SECRET = 4
"""A flag such as `1` is no secret, and blanking it would garble every number."""

_SHORTEST_END, _LONGEST_QUOTE = 6, 400
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s@]{1,512}@")


def redact_message(text: str, secrets: Sequence[str]) -> str:
    """A message quotes only so much of what a planner said, and the cut may go through a secret."""
    text = redact(text, secrets)
    for secret in secrets:
        sizes = range(_SHORTEST_END, min(len(secret), _LONGEST_QUOTE))
        for ends in ([secret[:size] for size in sizes], [secret[-size:] for size in sizes]):
            if ends and ends[0].lower() in text.lower():
                text = redact(text, ends)
    return text


def redact(text: str, secrets: Iterable[str]) -> str:
    forms = {
        form
        for secret in secrets
        for form in (secret, repr(secret)[1:-1], json.dumps(secret)[1:-1], *secret.splitlines())
    }
    for form in sorted(forms, key=len, reverse=True):
        if len(form) >= SHORTEST_SECRET:
            # PDDL has no letter case, so planners and plan readers change it.
            text = re.sub(re.escape(form), "***", text, flags=re.IGNORECASE)
    return _URL_CREDENTIALS.sub("***@", text) if "://" in text else text
