"""The package works away from the checkout, with its catalog inside it."""

import os
import subprocess
import sys

import pytest

from tests.helpers import ENVIRONMENT, REPOSITORY

pytestmark = pytest.mark.install

PYTHONS = os.environ.get("PLANPARITY_PYTHONS", sys.executable).split(os.pathsep)


def run(*argv, cwd):
    done = subprocess.run(argv, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
@pytest.mark.parametrize("python", PYTHONS)
def test_a_clean_install_passes_the_default_run(tmp_path, python, source):
    run(python, "-m", "venv", "env", cwd=tmp_path)
    pip, command = tmp_path / "env" / "bin" / "pip", tmp_path / "env" / "bin" / "planparity"
    package = f"git+{REPOSITORY.as_uri()}"
    if source == "wheel":
        run(pip, "wheel", "--no-deps", package, cwd=tmp_path)
        [package] = tmp_path.glob("planparity-*.whl")
    run(pip, "install", package, cwd=tmp_path)
    assert "passed: 5 planners" in run(command, "run", "--html", cwd=tmp_path)
    assert "passed" in run(command, "run", "semantics", "-p", "astar", cwd=tmp_path)
