"""The kernels as machine code: compiled once, kept in a cache folder and called through ctypes.

The cached file is named after all that it depends on, so it can be missing but never stale.
"""

import ctypes
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from platformdirs import user_cache_path

from harness.model import HarnessError
from harness.search.kernels.layout import ENTRY_POINTS, Block

_PACKAGE = Path(__file__).parents[1]
_DIGEST_BYTES = sha256().digest_size


def call(name: str, *blocks: Block) -> int:
    """Run the version of a kernel that is made for the first block's class."""
    return load()[name, type(blocks[0])](*[block.address for block in blocks])


@cache
def load() -> dict[tuple[str, type[Block]], Callable[..., int]]:
    engine = llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())
    engine.add_object_file(llvm.ObjectFileRef.from_data(_machine_code()))
    engine.finalize_object()
    kernels: dict[tuple[str, type[Block]], Callable[..., int]] = {}
    for name, arguments in ENTRY_POINTS:
        prototype = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_void_p] * len(arguments))
        function = prototype(engine.get_function_address(symbol(name, arguments[0])))
        for space in (arguments[0], *arguments[0].__subclasses__()):
            kernels[name, space] = function
    # The code lives as long as its engine, which must outlast every caller.
    engine.detach()
    return kernels


def symbol(name: str, space: type[Block]) -> str:
    return f"{name}_{space.__name__}"


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    cpu, features = _processor()
    return target.create_target_machine(cpu, features, opt=3, codemodel="jitdefault", jit=True)


def _processor() -> tuple[str, str]:
    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list the features on every platform.
        return llvm.get_host_cpu_name(), ""


def sources() -> list[Path]:
    return sorted([*_PACKAGE.glob("compiler/*.py"), *_PACKAGE.glob("kernels/*.py")])


def _key() -> str:
    compilers = version("numba"), version("llvmlite")
    digest = sha256(repr((compilers, llvm.get_process_triple(), _processor())).encode())
    for source in sources():
        digest.update(sha256(source.read_bytes()).digest())
    return digest.hexdigest()[:24]


def _cache_folders() -> Iterator[Path]:
    if chosen := os.environ.get("PLANPARITY_CACHE_DIR"):
        yield Path(chosen)
    else:
        yield _PACKAGE / "__pycache__"
        yield user_cache_path("planparity")


def _machine_code() -> bytes:
    files = [folder / f"kernels-{_KEY}" / "kernels.bin" for folder in _cache_folders()]
    for file in files:
        if code := _read(file):
            return code
    from filelock import FileLock

    for file in files:
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(file.with_suffix(".lock")):
                if not (code := _read(file)):
                    code = _compile(f"once for this installation, into {file.parent}")
                    file.write_bytes(sha256(code).digest() + code)
        except OSError:
            pass
        if code:
            return code
    return _compile("for this process only; set PLANPARITY_CACHE_DIR to a writable folder")


def _read(file: Path) -> bytes:
    """The cached code; nothing if it is missing, half written or damaged."""
    try:
        content = file.read_bytes()
    except OSError:
        return b""
    code = content[_DIGEST_BYTES:]
    return code if sha256(code).digest() == content[:_DIGEST_BYTES] else b""


def _compile(where: str) -> bytes:
    """Compile in a process of its own, so that this one keeps none of the compiler's memory."""
    print(f"planparity: compiling the search kernels ({where})", file=sys.stderr, flush=True)
    environment = {key: value for key, value in os.environ.items() if not key.startswith("NUMBA_")}
    environment["NUMBA_OPT"] = "0"
    environment["PYTHONPATH"] = os.pathsep.join([str(_PACKAGE.parents[1]), *filter(None, sys.path)])
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "kernels.o")
        command = [sys.executable, "-m", "harness.search.compiler.build", str(output)]
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            raise HarnessError(f"the search kernels did not compile:\n{done.stderr[-4000:]}")
        if _key() != _KEY:
            raise HarnessError("the search kernels were edited while in use; run the command again")
        return output.read_bytes()


_KEY = _key()
"""Taken when `layout` is imported, since the code has to match that."""
