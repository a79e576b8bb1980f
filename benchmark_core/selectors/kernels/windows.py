"""`Lanes` that start anywhere in an array. As elsewhere in Numba, indices are unchecked."""

from typing import Any

from llvmlite import ir
from numba import extending, types
from numba.core import cgutils

from benchmark_core.selectors.kernels.lanes import Lanes, _first_lanes, _spread

intrinsic: Any = extending.intrinsic  # its annotations count the typing context as a caller's argument


def _address(context: Any, builder: Any, signature: Any, args: Any, lanes: Lanes) -> Any:
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(builder.gep(data, [args[1]]), context.get_value_type(lanes).as_pointer())


@intrinsic(prefer_literal=True)
def read(_: Any, array: Any, start: Any, width: Any) -> Any:
    """`array.flat[start : start + width]`, where the array is contiguous and the width a constant."""
    if array.layout != "C" or not isinstance(width, types.IntegerLiteral):
        return None
    lanes = Lanes(array.dtype, width.literal_value)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _address(context, builder, signature, args, lanes)
        return builder.load(address, typ=context.get_value_type(lanes), align=4)

    return lanes(array, types.intp, width), emit


@intrinsic
def write(_: Any, array: Any, start: Any, lanes: Any) -> Any:
    """The reverse of `read`. Floats take the array's precision."""
    if array.layout != "C" or not (
        array.dtype == lanes.dtype or {array.dtype, lanes.dtype} <= types.real_domain
    ):
        return None
    stored = Lanes(array.dtype, lanes.width)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        (value,) = _spread(context, builder, stored, [lanes], [args[2]])
        builder.store(value, _address(context, builder, signature, args, stored), align=4)

    return types.void(array, types.intp, lanes), emit


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """`a * b + c`, fused where the processor can. A scalar stands for all lanes."""
    lanes: Any = _first_lanes(a, b, c)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left, right, addend = _spread(context, builder, lanes, signature.args, args)
        return builder.fadd(builder.fmul(left, right, flags=["fast"]), addend, flags=["fast"])

    return lanes(a, b, c), emit


@intrinsic
def dot(_: Any, a: Any, b: Any) -> Any:
    """The sum of the products of the lanes, added in any order."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        products = builder.fmul(*args, flags=["fast"])
        number = products.type.element
        name = f"llvm.vector.reduce.fadd.v{a.width}f{a.dtype.bitwidth}"
        kind = ir.FunctionType(number, [number, products.type])
        total = cgutils.get_or_insert_function(builder.module, kind, name)
        return builder.call(total, [number(0), products], fastmath=["fast"])

    return a.dtype(a, a), emit
