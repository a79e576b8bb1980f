"""`Lanes` that start anywhere in a flat array of doubles. As elsewhere in Numba, indices are unchecked."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from benchmark_core.selectors.kernels.lanes import Lanes, _spread

WINDOW = 12

_LANES = Lanes(types.float64, WINDOW)
_VECTOR = ir.VectorType(ir.DoubleType(), WINDOW)
_FLAT = types.Array(types.float64, 1, "C", readonly=True)


def _address(context: Any, builder: Any, array: Any, start: Any) -> Any:
    first = builder.gep(context.make_array(_FLAT)(context, builder, array).data, [start])
    return builder.bitcast(first, _VECTOR.as_pointer())


@intrinsic
def read(_: Any, array: Any, start: Any) -> Any:
    """`array[start : start + WINDOW]`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_address(context, builder, *args), typ=_VECTOR, align=8)

    return _LANES(_FLAT, types.intp), emit


@intrinsic
def write(_: Any, array: Any, start: Any, window: Any) -> Any:
    """`array[start : start + WINDOW] = window`."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _address(context, builder, *args[:2]), align=8)

    return types.void(_FLAT, types.intp, _LANES), emit


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, fused where the processor can. A scalar stands for a whole window."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right, addend = _spread(context, builder, _LANES, signature.args, args)
        return builder.fadd(builder.fmul(left, right, flags=["fast"]), addend, flags=["fast"])

    return _LANES(a, b, c), emit


@intrinsic
def dot(_: Any, a: Any, b: Any) -> Any:
    """The sum of the products of two windows, added in any order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        double = _VECTOR.element
        kind, name = ir.FunctionType(double, [double, _VECTOR]), f"llvm.vector.reduce.fadd.v{WINDOW}f64"
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(total, [double(0), builder.fmul(*args, flags=["fast"])], fastmath=["fast"])

    return types.float64(_LANES, _LANES), emit
