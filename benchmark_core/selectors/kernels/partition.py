"""Sending a node's rows to its two children, eight at a time and with no branch on the data."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from benchmark_core.jit import inner_kernel

RUN = 8

# For each pattern of eight comparisons: how many rows go left, and the order that puts those first, in octal.
_GOES_LEFT = (np.arange(2**RUN)[:, None] >> np.arange(RUN)) & 1
N_LEFT = _GOES_LEFT.sum(axis=1).astype(np.uint8)
LEFT_FIRST = (np.argsort(-_GOES_LEFT, axis=1, kind="stable") @ 8 ** np.arange(RUN)).astype(np.uint32)


@inner_kernel
def partition(
    column: NDArray[np.float32], cut: float, rows: NDArray[np.uint32], out: NDArray[np.uint32]
) -> int:
    """Fill `out` from the front with the rows at or below the cut, and from the back with the others.

    Everything is written to both ends. What lands on the wrong one is overwritten later.
    Returns the number at the front.
    """
    left, right = 0, len(rows)
    odd = len(rows) % RUN
    for row in rows[:odd]:
        out[np.uintp(left)] = out[np.uintp(right - 1)] = row
        goes_left = column[row] <= cut
        left += goes_left
        right -= 1 - goes_left
    # The gap is now a multiple of a run, so the two writes are either apart or the same.
    for start in range(odd, len(rows), RUN):
        pattern = _compare_run(column, cut, rows, start)
        _write_run(rows, start, LEFT_FIRST[pattern], out, (left, right - RUN))
        left += N_LEFT[pattern]
        right -= RUN - N_LEFT[pattern]
    return left


@intrinsic
def _compare_run(_: Any, column: Any, cut: Any, rows: Any, start: Any) -> Any:
    """`column[rows[start : start + RUN]] <= cut`, as the bits of a number."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        values = cuts = ir.VectorType(ir.FloatType(), RUN)(ir.Undefined)
        run = _address(context, builder, rows, args[2], args[3])
        for lane in map(cgutils.int32_t, range(RUN)):
            row = builder.zext(builder.load(builder.gep(run, [lane])), cgutils.intp_t)
            value = builder.load(_address(context, builder, column, args[0], row))
            values = builder.insert_element(values, value, lane)
            cuts = builder.insert_element(cuts, args[1], lane)
        bits = builder.bitcast(builder.fcmp_ordered("<=", values, cuts), ir.IntType(RUN))
        return builder.zext(bits, cgutils.intp_t)

    return types.uintp(column, types.float32, rows, types.intp), emit


@intrinsic
def _write_run(_: Any, rows: Any, start: Any, order: Any, out: Any, places: Any) -> Any:
    """`out[place : place + RUN] = rows[start + order]` at each place. LLVM makes one shuffle of it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        vector = ir.VectorType(cgutils.int32_t, RUN)
        run = builder.load(_address(context, builder, rows, args[0], args[1]), typ=vector, align=4)
        first = builder.insert_element(vector(ir.Undefined), args[2], cgutils.int32_t(0))
        digits = builder.lshr(
            builder.shuffle_vector(first, first, vector(0)), vector(list(range(0, 3 * RUN, 3)))
        )
        picks = builder.and_(digits, vector(7))
        ordered = vector(ir.Undefined)
        for lane in map(cgutils.int32_t, range(RUN)):
            row = builder.extract_element(run, builder.extract_element(picks, lane))
            ordered = builder.insert_element(ordered, row, lane)
        for place in cgutils.unpack_tuple(builder, args[4]):
            address = _address(context, builder, out, args[3], place)
            builder.store(ordered, builder.bitcast(address, vector.as_pointer()), align=4)

    return types.none(rows, types.intp, order, out, places), emit


def _address(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    return builder.gep(context.make_array(kind)(context, builder, array).data, [index])
