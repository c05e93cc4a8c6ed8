"""What a file's name and first bytes tell: whether it is code, and whether it can start."""

import os
import shutil
from pathlib import Path

from harness.model import InputError

_CODE = {".py", ".sh", ".so", ".jar", ".class", ".pl", ".rb", ".js", ".jl", ".lisp"}


def is_code(path: Path) -> bool:
    return path.is_file() and (path.suffix in _CODE or os.access(path, os.X_OK))


def _opening(program: Path) -> bytes:
    with program.open("rb") as file:
        return file.read(512)


def is_compiled(program: Path) -> bool:
    return not os.access(program, os.R_OK) or b"\0" in _opening(program)


def require_startable(program: Path) -> None:
    """The system's own word for a bad `#!` line is "no such file", and comes too late."""
    if not os.access(program, os.X_OK):
        raise InputError(f"{program.name} is not executable; chmod +x it")
    if not os.access(program, os.R_OK):
        return
    first = b"".join(_opening(program).partition(b"\n")[:2])
    if not first.startswith(b"#!") and not is_compiled(program):
        raise InputError(
            f"{program.name} cannot start: it does not open with #!; add such a line, with no "
            "BOM before it, or name the interpreter first"
        )
    if first.startswith(b"#!"):
        interpreter = os.fsdecode(first[2:].strip(b" \t\n").split(b" ")[0])
        if first.endswith(b"\r\n") or not shutil.which(interpreter):
            raise InputError(
                f"{program.name} cannot start: its #! line has a CRLF ending or names a missing "
                "interpreter; mend it, or name the interpreter first"
            )
