"""What a planner's code leans on, as far as its text tells: paths, programs and imports."""

import json
import os
import re
import site
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice, product
from pathlib import Path
from string import Template
from urllib.parse import unquote, urlsplit

from harness.isolation.programs import is_code
from harness.model.record import MANIFEST

MAX_FILES = 5000
_READ_BYTES = 2**18
_COMMENT = re.compile(r"(?m)(?:^(?!#!)| )#.*")
_STRING = re.compile(r"""'[^'\n]*'|"[^"\n]*\"""")
_WORD = re.compile(r"[\w./~+-]{3,255}")
_IMPORT = re.compile(r"(?:\bfrom|\bimport|-m)[ \t]+([\w.]+(?:, *[\w.]+)*)")
# Interpreters, the system's files, and what all programs share.
_NOT_ITS_OWN = re.compile(
    r"/(dev|proc|sys|run|etc|usr/(s?bin|lib\w*|share|include))(/.*)?|/[^/]*|/(var|usr)/[^/]*"
    r"|.*/(\.git|shims/[^/]*|bin/(python|pypy)[\d.]*)"
)


def reach(code: Iterable[Path], env: Mapping[str, str], programs: Iterable[Path] = ()) -> set[Path]:
    """The files and folders beside `code`, and all that it and `programs` name, step by step."""
    search = _Search({**os.environ, **env})
    for path in code:
        search.found.add(path.resolve().parent)
        search.scan(path.resolve())
    for prefix in (sys.prefix, site.getuserbase()):
        search.add_environment(Path(prefix))
    for program in programs:
        search.add_environment(program.parent.parent)
        search.add(program)
    search.finish()
    return search.found


class _Search:
    def __init__(self, env: Mapping[str, str]) -> None:
        self.env, self.found = env, set[Path]()
        self._path = [Path(entry) for entry in env.get("PATH", "").split(os.pathsep) if entry]
        self._seen, self._waiting = set[Path](), list[Path]()
        self._modules, self._roots = set[str](), set[Path]()
        self._listings: dict[Path, set[str]] = {}

    def add(self, named: Path) -> None:
        if os.access(named.parent.parent / "pyvenv.cfg", os.R_OK):
            self.add_environment(named.parent.parent)
        path = named.resolve()
        if path in self._seen or _NOT_ITS_OWN.fullmatch(str(path)):
            return
        self._seen.add(path)
        if path.is_dir():
            self._roots.add(path)
            if not os.access(path / MANIFEST, os.F_OK):
                self.found.add(path)
        elif is_code(path):
            shared = path.parent in self._path or (path.parent.parent / "pyvenv.cfg").exists()
            self.found.add(path if shared else path.parent)
            self._waiting.append(path)
        else:
            self.found.add(path)

    def add_environment(self, prefix: Path) -> None:
        """An editable install leaves its code where it was, and a note of where that is."""
        for packages in set(prefix.glob("lib/python*/site-packages")) - self._seen:
            self._seen.add(packages)
            self.found.update(packages.glob("*.dist-info/RECORD"))
            for file in packages.glob("*.pth"):
                self._roots.update(map(Path, re.findall(r"(?m)^/.*", _text(file))))
            for file in packages.glob("*.dist-info/direct_url.json"):
                with suppress(ValueError, KeyError):
                    if (origin := json.loads(_text(file)))["dir_info"]["editable"]:
                        project = Path(unquote(urlsplit(origin["url"]).path))
                        self._roots.update((project, project / "src"))

    def finish(self) -> None:
        while len(self._seen) <= MAX_FILES:
            if not self._waiting:
                self._follow_imports()
            if not self._waiting:
                return
            self.scan(self._waiting.pop())

    def scan(self, script: Path) -> None:
        text = _COMMENT.sub("", _text(script))
        self._roots.update((script.parent, script.parent.parent))
        for names in _IMPORT.findall(text):
            self._modules.update(name.strip().partition(".")[0] for name in names.split(","))
        if script.suffix == ".py":
            text = " ".join(_STRING.findall(text))
        text = re.sub(r"\$\w+", " ", Template(text).safe_substitute(self.env))
        for word in set(_WORD.findall(text)):
            for path in self._named_by(word, script):
                if os.access(path, os.R_OK) and path.resolve() not in script.parents:
                    self.add(path)

    def _named_by(self, word: str, script: Path) -> Iterator[Path]:
        if word[0] in "/~" and (whole := os.path.expanduser(word))[0] == "/":  # noqa: PTH111
            yield Path(whole)
        # `$HERE/../lib` leaves a word that only looks absolute.
        relative = word.lstrip("/")
        for start in (script.parent, script.parent.parent, *(() if "/" in word else self._path)):
            if relative.partition("/")[0] in self._names_in(start):
                yield start / relative

    def _follow_imports(self) -> None:
        # planparity's own code is part of every fingerprint.
        for root, name in product(list(self._roots), self._modules - {"", "harness"}):
            if f"{name}.py" in self._names_in(root):
                self._add_module(root / f"{name}.py")
            elif name in self._names_in(root) and (package := root / name) not in self.found:
                self.found.add(package)
                for module in islice(package.rglob("*.py"), MAX_FILES):
                    self._add_module(module)

    def _add_module(self, path: Path) -> None:
        if path not in self._seen:
            self._seen.add(path)
            self.found.add(path)
            self._waiting.append(path)

    def _names_in(self, folder: Path) -> set[str]:
        if folder not in self._listings:
            self._listings[folder] = {".", ".."}
            with suppress(OSError):
                self._listings[folder].update(path.name for path in folder.iterdir())
        return self._listings[folder]


def _text(file: Path) -> str:
    """Nothing for a compiled program."""
    with suppress(OSError), file.open("rb") as stream:
        content = stream.read(_READ_BYTES)
        return "" if b"\0" in content else os.fsdecode(content)
    return ""
