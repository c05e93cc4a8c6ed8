"""The manual's examples run, in order, in one empty directory for each page.

A block that opens with `# name.ext` or `; name.ext` is written to that file. A `python` block is
run. Each `$` line of a `console` block must exit 0, or as its `# exit N` says.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.helpers import ENVIRONMENT, REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"[#;] ([\w./-]+\.\w+)\n")


def run(argv, folder, expected=0):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = ENVIRONMENT | {"PATH": path}
    done = subprocess.run(argv, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == expected, f"{argv}\n{done.stdout}\n{done.stderr}"


def runnable(page):
    return any(kind in ("python", "console") for kind, _ in BLOCK.findall(page.read_text()))


@pytest.mark.parametrize("page", list(filter(runnable, PAGES)), ids=lambda page: page.name)
def test_the_examples_do_what_the_page_says(page, tmp_path):
    for kind, text in BLOCK.findall(page.read_text()):
        if named := FILE_NAME.match(text):
            (tmp_path / named[1]).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / named[1]).write_text(text)
        elif kind == "python":
            run([sys.executable, "-c", text], tmp_path)
        elif kind == "console":
            for command, code in re.findall(r"(?m)^\$ (.*?)(?: +# exit (\d+))?$", text):
                run(shlex.split(command), tmp_path, int(code or 0))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)$", target.read_text().lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
