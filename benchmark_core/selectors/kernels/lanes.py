"""Short vectors of 32-bit numbers for Numba, which LLVM maps to the registers of any processor.

Numba's own vectoriser keeps running sums in memory when a loop jumps between rows. A `Lanes` value stays
in registers. It supports `+ - * / < <=`, `min`, `max` and indexing, and a scalar stands for all lanes.
"""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import NDArray

CACHE_LINE = 64


def pack(values: NDArray[Any]) -> NDArray[np.void]:
    """Copy an array, turning its last axis into the items that `load` reads. None straddles a cache line."""
    space = np.empty(values.nbytes + CACHE_LINE, np.uint8)
    aligned = space[-space.ctypes.data % CACHE_LINE :][: values.nbytes]
    packed = aligned.view([("lanes", values.dtype, values.shape[-1:])]).reshape(values.shape[:-1])
    packed["lanes"] = values
    return packed


class Lanes(types.Type):
    def __init__(self, dtype: types.Type, width: int) -> None:
        self.dtype, self.width = dtype, width
        super().__init__(f"Lanes({dtype}, {width})")


@register_model(Lanes)
class LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: Lanes) -> None:
        element = manager.lookup(lanes.dtype).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(element, lanes.width))


@intrinsic
def load(_: Any, packed: Any, index: Any) -> Any:
    """`packed[index]`, from one contiguous axis."""
    field = packed.dtype.typeof("lanes")
    lanes = Lanes(field.dtype, field.nitems)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(packed)(context, builder, args[0]).data
        item = builder.gep(data, [context.cast(builder, args[1], index, types.intp)])
        return builder.load(item, typ=context.get_value_type(lanes), align=4)

    return lanes(packed, index), emit


@intrinsic
def where(_: Any, mask: Any, chosen: Any, otherwise: Any) -> Any:
    """As in NumPy. A choice between two scalars gives integers."""
    lanes = _first_lanes(chosen, otherwise) or Lanes(types.int32, mask.width)

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(args[0], *_spread(context, builder, lanes, signature.args[1:], args[1:]))

    return lanes(mask, chosen, otherwise), emit


@intrinsic
def to_float(_: Any, integers: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.sitofp(args[0], context.get_value_type(signature.return_type))

    return Lanes(types.float32, integers.width)(integers), emit


@intrinsic
def argmax(_: Any, floats: Any) -> Any:
    """The first lane that holds the largest value. There must be no NaN."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        largest = args[0]
        for level in range(floats.width.bit_length() - 1):
            partners = _indices([lane ^ (1 << level) for lane in range(floats.width)])
            other = builder.shuffle_vector(largest, largest, partners)
            largest = builder.select(builder.fcmp_ordered(">", largest, other), largest, other)
        bits = builder.bitcast(builder.fcmp_ordered("==", args[0], largest), ir.IntType(floats.width))
        return builder.zext(builder.cttz(bits, cgutils.true_bit), cgutils.intp_t)

    return types.intp(floats), emit


@type_callable(operator.getitem)
def _type_lane(_: Any) -> Any:
    return lambda lanes, index: lanes.dtype if isinstance(lanes, Lanes) else None


@lower_builtin(operator.getitem, Lanes, types.Integer)
def _emit_lane(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.extract_element(*args)


def _first_lanes(*kinds: types.Type) -> Lanes | None:
    return next((kind for kind in kinds if isinstance(kind, Lanes)), None)


def _indices(values: list[int]) -> ir.Constant:
    return ir.Constant(ir.VectorType(ir.IntType(32), len(values)), values)


def _spread(context: Any, builder: Any, lanes: Lanes, kinds: Any, values: Any) -> Any:
    """Yield each value as `lanes`, repeating the scalars and converting floats of the other precision."""
    for kind, value in zip(kinds, values, strict=True):
        if not isinstance(kind, Lanes):
            blank = context.get_value_type(lanes)(ir.Undefined)
            scalar = context.cast(builder, value, kind, lanes.dtype)
            first = builder.insert_element(blank, scalar, cgutils.int32_t(0))
            value = builder.shuffle_vector(first, blank, _indices([0] * lanes.width))
        elif {kind.dtype, lanes.dtype} == types.real_domain:
            convert = builder.fpext if lanes.dtype == types.float64 else builder.fptrunc
            value = convert(value, context.get_value_type(lanes))
        yield value


def _define(function: Any, instruction: Callable[..., Any], result: types.Type | None = None) -> None:
    """Teach Numba a function of two values, of which at least one is `Lanes`."""

    def infer(left: types.Type, right: types.Type) -> Lanes | None:
        lanes = _first_lanes(left, right)
        return Lanes(result or lanes.dtype, lanes.width) if lanes else None

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes: Any = _first_lanes(*signature.args)
        return instruction(builder, *_spread(context, builder, lanes, signature.args, args))

    type_callable(function)(lambda _: infer)
    for kinds in (Lanes, Lanes), (Lanes, types.Number), (types.Number, Lanes):
        lower_builtin(function, *kinds)(emit)


def _arithmetic(name: str) -> Callable[..., Any]:
    return lambda builder, a, b: getattr(builder, f"f{name}" if _is_float(a) else name)(a, b)


def _comparison(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: (builder.fcmp_ordered if _is_float(a) else builder.icmp_signed)(symbol, a, b)


def _extreme(symbol: str) -> Callable[..., Any]:
    return lambda builder, a, b: builder.select(_comparison(symbol)(builder, a, b), a, b)


def _is_float(vector: Any) -> bool:
    return isinstance(vector.type.element, ir.FloatType | ir.DoubleType)


_define(operator.add, _arithmetic("add"))
_define(operator.sub, _arithmetic("sub"))
_define(operator.mul, _arithmetic("mul"))
_define(operator.truediv, _arithmetic("div"))
_define(operator.lt, _comparison("<"), types.boolean)
_define(operator.le, _comparison("<="), types.boolean)
_define(min, _extreme("<"))
_define(max, _extreme(">"))
