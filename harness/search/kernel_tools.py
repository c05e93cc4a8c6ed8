"""What lets Numba read the blocks of `layout`, and the few machine instructions that it lacks.

Inside a kernel an array is a bare pointer: it has no length, no bounds check and no negative index,
`array[n:]` is pointer arithmetic, and every element reads as a 64-bit integer.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.typing.templates import AttributeTemplate
from numba.extending import (
    infer_getattr,
    intrinsic,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    overload,
    register_model,
)

from harness.search.layout import Block, element_bits

Function = TypeVar("Function", bound=Callable[..., Any])

# Kernels allocate nothing and raise nothing, so their machine code needs neither Numba nor Python.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True}
_WORD, _INT = ir.IntType(64), ir.IntType(32)


def kernel(function: Function) -> Function:
    return njit(**_OPTIONS)(function)


def inline(function: Function) -> Function:
    return njit(forceinline=True, **_OPTIONS)(function)


def hook(default: Callable[..., Any]) -> Any:
    """A kernel chosen at compile time by the class of its first argument, as in `singledispatch`."""
    versions: dict[type, Callable[..., Any]] = {Block: default}

    def choose(space: Any, *rest: Any) -> Callable[..., Any]:
        return next(versions[base] for base in space.block.__mro__ if base in versions)

    def register(function: Callable[..., Any]) -> Callable[..., Any]:
        versions[function.__annotations__["space"]] = function
        return function

    overload(default, strict=False, jit_options={"forceinline": True, **_OPTIONS})(choose)
    vars(default)["register"] = register
    return default


class BlockType(types.Type):
    def __init__(self, block: type[Block]) -> None:
        self.block = block
        super().__init__(block.__name__)


class _ArrayType(types.Type):
    def __init__(self, bits: int) -> None:
        self.bits = bits
        super().__init__(f"array{bits}")


@register_model(BlockType)
@register_model(_ArrayType)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, cgutils.voidptr_t)


def numba_type(annotation: Any) -> Any:
    if annotation is int:
        return types.int64
    bits = element_bits(annotation)
    return _ArrayType(bits) if bits else BlockType(annotation)


@infer_getattr
class _Fields(AttributeTemplate):
    key = BlockType

    def generic_resolve(self, owner: BlockType, name: str) -> Any:
        return numba_type(owner.block.fields[name])


def _apart(access: Any, group: str) -> Any:
    """Tell LLVM that this access overlaps only others of its group, which frees registers."""
    describe = access.module.add_metadata
    kind = describe([group, describe(["planparity"]), _WORD(0)])
    access.set_metadata("tbaa", describe([kind, kind, _WORD(0)]))
    return access


def _field(context: Any, builder: Any, owner: BlockType, block: Any, name: str) -> Any:
    slot = _element(builder, block, 64, _WORD(list(owner.block.fields).index(name)))
    held = context.get_value_type(numba_type(owner.block.fields[name]))
    return builder.bitcast(slot, held.as_pointer())


@lower_getattr_generic(BlockType)
def _read_field(context: Any, builder: Any, owner: BlockType, block: Any, name: str) -> Any:
    return _apart(builder.load(_field(context, builder, owner, block, name)), name)


@lower_setattr_generic(BlockType)
def _write_field(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    value = context.cast(builder, values[1], signature.args[1], types.int64)
    _apart(builder.store(value, _field(context, builder, signature.args[0], values[0], name)), name)


def _element(builder: Any, array: Any, bits: int, index: Any) -> Any:
    typed = builder.bitcast(array, ir.IntType(bits).as_pointer())
    return builder.gep(typed, [index], inbounds=True)


@intrinsic
def _load(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        element = builder.load(_element(builder, values[0], array.bits, values[1]))
        return builder.sext(_apart(element, array.name), _WORD)

    return types.int64(array, types.int64), emit


@intrinsic
def _store(typing: Any, array: Any, index: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        element = _element(builder, values[0], array.bits, values[1])
        _apart(builder.store(builder.trunc(values[2], ir.IntType(array.bits)), element), array.name)

    return types.void(array, types.int64, types.int64), emit


@intrinsic
def _tail(typing: Any, array: Any, index: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        element = _element(builder, values[0], array.bits, values[1])
        return builder.bitcast(element, cgutils.voidptr_t)

    return array(array, types.int64), emit


@overload(operator.getitem, strict=False, jit_options={"forceinline": True, **_OPTIONS})
def _getitem(array: Any, index: Any) -> Any:
    if not isinstance(array, _ArrayType):
        return None
    if isinstance(index, types.SliceType):
        return lambda array, index: _tail(array, index.start)
    return lambda array, index: _load(array, index)


@overload(operator.setitem, strict=False, jit_options={"forceinline": True, **_OPTIONS})
def _setitem(array: Any, index: Any, value: Any) -> Any:
    if not isinstance(array, _ArrayType):
        return None
    return lambda array, index, value: _store(array, index, value)


@intrinsic
def prefetch(typing: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer = cgutils.voidptr_t
        shape = ir.FunctionType(ir.VoidType(), [pointer, _INT, _INT, _INT])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], shape)
        builder.call(function, [values[0], _INT(0), _INT(3), _INT(1)])

    return types.void(array), emit


@intrinsic
def lowest_bit(typing: Any, bits: Any) -> Any:
    """The position of the lowest bit that is set."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.true_bit)

    return types.int64(types.int64), emit


@intrinsic
def square_root(typing: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.call(
            builder.module.declare_intrinsic("llvm.sqrt", [ir.DoubleType()]), values
        )

    return types.float64(types.float64), emit


@inline
def mix(value: int) -> int:
    """A hash in which the low bits, like the high ones, depend on every bit of `value`."""
    value = (value ^ ((value >> 32) & 0xFFFFFFFF)) * 0x2545F4914F6CDD1D
    return value ^ ((value >> 32) & 0xFFFFFFFF)
