"""Which values of `env`, of options and of URLs may be secrets, and blanking them in text."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

SHORTEST_SECRET = 4
"""A flag such as `1` is no secret, and blanking it would garble every number."""

_SHORTEST_END, _LONGEST_QUOTE = 6, 400
_URL_CREDENTIALS = re.compile(r"(?<=://)[^/\s@]{1,512}@")
_URL_PASSWORD = re.compile(r"://[^/\s@:]*:([^/\s@]+)@")
_SECRET_NAME = re.compile(
    r"(?i)token|secret|passw|passphrase|credential|cookie|signature|private|authoriz"
    r"|(keys?|pass|pwd|auth|licen[cs]e|session)(?![a-z])|(?<![a-z])(pw|pin|pat|sig|dsn)(?![a-z])"
)
_SWITCHES = ("true", "false", "none", "null")
_LONG_WORD = re.compile(r"[\w+/.~-]{16,}")
_JVM_FLAG = re.compile(r"-XX:[+-]?\w+")
_MIXED = re.compile(r"[a-z][A-Z]|[A-Za-z]\d|\d[A-Za-z]|[A-Za-z\d]{20}")
_SETTING = re.compile(
    r"""(?<![^\s?&'"=])(?=(-[\w.-]+[=\s]|[\w.-]+=|[\w-]+: )\s*(?:Bearer |Basic )?"""
    r"""(?:'([^']*)'|"([^"]*)"|([^\s&'"-][^\s&'"]*)))"""
)
"""`--name value`, `name=value` or a header, inside a word such as the line that a shell gets."""


def secrets_among(words: Sequence[str]) -> Iterator[str]:
    """The values that a command gives to options such as `--token`."""
    settings = [
        (before, word)
        for before, word in pairwise(words)
        if re.fullmatch(r"-[\w.-]+", before) and not word.startswith("--")
    ]
    for word in words:
        settings += [
            (found[1][:-1], found[found.lastindex or 0]) for found in _SETTING.finditer(word)
        ]
        settings.append(("", word))
    return (value for value in named_secrets(settings) if not re.search(r"\{\w+\}", value))


def named_secrets(variables: Iterable[tuple[str, str]]) -> Iterator[str]:
    """Values under a name such as `TOKEN`, and passwords in URLs."""
    for name, value in variables:
        if _SECRET_NAME.search(name) and value.lower() not in _SWITCHES:
            yield value
        yield from _URL_PASSWORD.findall(value)


def secrets_in(variables: Iterable[tuple[str, str]]) -> Iterator[str]:
    """The named secrets, and long opaque words."""
    for name, value in variables:
        yield from named_secrets([(name, value)])
        for word in _LONG_WORD.findall(_JVM_FLAG.sub(" ", value)):
            if _MIXED.search(word) and not os.path.exists(word):  # noqa: PTH110 - never raises
                yield word


def redact_message(text: str, secrets: Sequence[str]) -> str:
    """The message without secrets, and without the part of one that a cut has left in it."""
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
