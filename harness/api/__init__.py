"""planparity from Python. Each name loads on first use, so importing this costs nothing."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from harness.api.bug_finding import audit, fuzz, generate, shrink
    from harness.api.parity import collect, run
    from harness.api.session import Session, solve
    from harness.api.stored import Run, baseline, load, merge, report
    from harness.api.validation import validate
    from harness.selection.choice import planner

_HOMES = {
    "harness.api.bug_finding": ("audit", "fuzz", "generate", "shrink"),
    "harness.api.parity": ("collect", "run"),
    "harness.api.session": ("Session", "solve"),
    "harness.api.validation": ("validate",),
    "harness.api.stored": ("Run", "baseline", "load", "merge", "report"),
    "harness.selection.choice": ("planner",),
}
__all__ = [
    "Run",
    "Session",
    "audit",
    "baseline",
    "collect",
    "fuzz",
    "generate",
    "load",
    "merge",
    "planner",
    "report",
    "run",
    "shrink",
    "solve",
    "validate",
]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
