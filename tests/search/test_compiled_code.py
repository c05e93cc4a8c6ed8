import re
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.search import warm_up
from harness.search.compiler import native
from tests.conftest import REPOSITORY


@pytest.fixture
def compiles(monkeypatch, tmp_path):
    """Stands in for the compiler, and lists its calls."""
    calls = []

    def compile_slowly(where):
        calls.append(where)
        time.sleep(0.05)
        return b"code"

    monkeypatch.setattr(native, "_compile", compile_slowly)
    monkeypatch.setenv("PLANPARITY_CACHE_DIR", str(tmp_path))
    return calls


def test_an_edit_to_any_kernel_source_makes_the_cached_code_unused(compiles, monkeypatch, tmp_path):
    ignore = shutil.ignore_patterns("__pycache__")
    copy = shutil.copytree(native._PACKAGE, tmp_path / "search", ignore=ignore)
    monkeypatch.setattr(native, "_PACKAGE", copy)
    native._machine_code()
    for source in native.sources():
        source.write_text(source.read_text() + "\n")
        monkeypatch.setattr(native, "_KEY", native._key())
        native._machine_code()
        native._machine_code()
    assert len(compiles) == 1 + len(native.sources()) > 8


def test_the_key_covers_every_module_that_a_kernel_imports():
    hashed = {f"harness.search.{source.parent.name}.{source.stem}" for source in native.sources()}
    for source in native._PACKAGE.glob("kernels/*.py"):
        text = source.read_text()
        assert set(re.findall(r"^\s*(?:from|import) (harness[\w.]*)", text, re.MULTILINE)) <= hashed


def test_workers_that_start_together_compile_once(compiles):
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda _: native._machine_code(), range(3))) == [b"code"] * 3
    assert len(compiles) == 1


def test_a_damaged_cache_is_compiled_again(compiles, tmp_path):
    native._machine_code()
    [file] = tmp_path.glob("*/kernels.bin")
    file.write_bytes(file.read_bytes()[:-1])
    assert native._machine_code() == b"code" and len(compiles) == 2


def test_an_installation_that_cannot_be_written_uses_the_users_cache(
    compiles, monkeypatch, tmp_path
):
    monkeypatch.delenv("PLANPARITY_CACHE_DIR")
    (tmp_path / "__pycache__").touch()  # No folder can be made there, even by root.
    monkeypatch.setattr(native, "_PACKAGE", tmp_path)
    monkeypatch.setattr(native, "user_cache_path", lambda name: tmp_path / "user")
    assert native._machine_code() == native._machine_code() == b"code"
    assert len(compiles) == 1 and list(tmp_path.glob("user/*/kernels.bin"))


def test_without_any_cache_the_search_still_gets_its_code(compiles, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PLANPARITY_CACHE_DIR", str(tmp_path / "file"))
    assert native._machine_code() == b"code" and "PLANPARITY_CACHE_DIR" in compiles[0]


def test_a_warm_start_is_silent_and_leaves_nothing_to_load_later():
    warm_up()
    script = """
import os, sys
import harness.search, harness.search.names
assert not {"numpy", "llvmlite"} & set(sys.modules)
from tests.search.plain import random_grid, random_task
tasks, environment = (random_grid(1), random_task(1)), dict(os.environ)
harness.search.warm_up()
loaded = set(sys.modules)
for task in tasks:
    harness.search.search(task, "astar"), harness.search.explore(task, 10)
assert set(sys.modules) == loaded and "numba" not in loaded and os.environ == environment
"""
    root = REPOSITORY
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, cwd=root)
    assert (done.returncode, done.stderr) == (0, "")
