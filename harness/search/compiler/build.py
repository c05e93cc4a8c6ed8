"""Compile the kernels into one object file: `python -m harness.search.compiler.build FILE`.

Numba translates each function to LLVM's code; LLVM then optimises the whole program once. The
result calls nothing of Numba's, so a process that only searches never imports it.
"""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite.binding as llvm
from numba import cfunc, types

from harness.search.compiler.native import symbol, target_machine
from harness.search.compiler.primitives import OPTIONS, numba_type
from harness.search.kernels import graph, grid, lmcut, puzzle  # noqa: F401  (they register hooks)
from harness.search.kernels.layout import ENTRY_POINTS, Search, Space, Transitions
from harness.search.kernels.loop import advance, list_transitions
from harness.search.kernels.pddl import prepare_task


def _advance(space: Space, search: Search) -> int:
    return advance(space, search)


def _list_transitions(space: Space, search: Search, edges: Transitions) -> int:
    return list_transitions(space, search, edges)


def _prepare_task(space: Any) -> int:
    return prepare_task(space)


_FUNCTIONS: dict[str, Callable[..., int]] = {
    "advance": _advance,
    "list_transitions": _list_transitions,
    "prepare_task": _prepare_task,
}


def build() -> bytes:
    machine, program, exported = target_machine(), llvm.parse_assembly(""), set()
    for name, arguments in ENTRY_POINTS:
        signature = types.int64(*map(numba_type, arguments))
        compiled = cfunc(signature, **OPTIONS)(_FUNCTIONS[name])
        module = llvm.parse_assembly(compiled.inspect_llvm())
        module.get_function(compiled.native_name).name = symbol(name, arguments[0])
        exported.add(symbol(name, arguments[0]))
        for value in (*module.functions, *module.global_variables):
            if not value.is_declaration and value.name not in exported:
                value.linkage = "internal"
        program.link_in(module)
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    # The loops are short, and the set-up of a vector loop would cost more than it saves.
    options.loop_vectorization = options.loop_unrolling = False
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(program, passes)
    outside = [f.name for f in program.functions if f.is_declaration]
    if foreign := [name for name in outside if not name.startswith("llvm.")]:
        raise RuntimeError(f"a kernel can raise or allocate, since it calls {', '.join(foreign)}")
    return machine.emit_object(program)


if __name__ == "__main__":
    gc.disable()  # Numba keeps nearly all that it makes, so collections would only cost time.
    Path(sys.argv[1]).write_bytes(build())
