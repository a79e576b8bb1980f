"""Extra-Trees on several inputs. No tree is stored: each is used while it grows.

The inputs come in blocks, one input to a lane, so a pass over a node's rows serves a whole block.
The target comes as integers, whose sums are exact and quicker to add than floats.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmark_core.jit import inner_kernel, kernel
from benchmark_core.selectors.kernels.lanes import argmax, load, to_float, where
from benchmark_core.selectors.kernels.partition import partition

type Array = NDArray[Any]


@kernel(_nrt=False)
def grow_trees(
    inputs: Array,
    columns: Array,
    target: Array,
    queries: Array,
    n_trees: int,
    nmin: int,
    seeds: Array,
    rows: Array,
    query_rows: Array,
    pending: Array,
    gains: Array,
    predictions: Array,
) -> None:
    """Add every tree's variance reductions to `gains`, and its predictions for `queries` to `predictions`.

    `inputs` runs by block, row and lane. `columns` (the same values) and `queries` go by block, lane and row.
    A node is a range of `rows` and of `query_rows`. Each has two sides: a split reads one and writes
    the other. `pending` is the stack of nodes that wait.
    """
    state = load(seeds, 0)
    for _ in range(n_trees):
        total = 0
        for row in range(len(target)):
            rows[0, row] = row
            total += target[row]
        for row in range(len(predictions)):
            query_rows[0, row] = row
        _push(pending, 0, (0, 0, len(target), 0, len(predictions), total))
        waiting = 1
        while waiting:
            waiting -= 1
            side, start, stop, first, last, total = _peek(pending, waiting)
            members, asking = rows[side, start:stop], query_rows[side, first:last]
            gain, block, lane, cut, n_left, left_total = -1.0, 0, 0, np.float32(0), 0, 0
            if len(members) >= nmin:
                state, (gain, block, lane, cut, n_left, left_total) = _best_cut(
                    inputs, target, members, total, state
                )
            if gain < 0:
                mean = total / len(members)
                for row in asking:
                    predictions[row] += mean
                continue

            gains[block, lane] += gain
            side = 1 - side
            if max(n_left, len(members) - n_left) >= nmin:  # leaves have no use for their rows
                partition(columns[block, lane], cut, members, rows[side, start:stop])
            middle = first + partition(queries[block, lane], cut, asking, query_rows[side, first:last])
            _push(pending, waiting, (side, start + n_left, stop, middle, last, total - left_total))
            _push(pending, waiting + 1, (side, start, start + n_left, first, middle, left_total))
            waiting += 2


@inner_kernel
def _best_cut(inputs: Array, target: Array, members: Array, total: int, state: Any) -> Any:
    """Try one random cut on every input. The gain is negative if all inputs are constant here."""
    n = len(members)
    best = -1.0, 0, 0, np.float32(0), 0, 0
    for block in range(len(inputs)):
        values = inputs[block]
        low = high = load(values, members[0])
        for row in members:
            low, high = min(low, load(values, row)), max(high, load(values, row))
        state, fraction = _uniform(state)
        cut = low + fraction * (high - low)
        cut = where(cut < high, cut, low)  # rounding onto the top end would leave one side empty

        n_left = left_total = state * 0
        for row in members:
            goes_left = load(values, row) <= cut
            n_left = n_left - where(goes_left, -1, 0)  # a true comparison is -1 in a register
            left_total = left_total + where(goes_left, target[row], 0)

        count = to_float(n_left)
        excess = to_float(left_total) - count * (total / n)
        gain = excess * excess * n / (count * to_float(n - n_left))
        state, jitter = _uniform(state)  # breaks ties, which would otherwise favour the first columns
        gain = where(low < high, gain * (1 + jitter * 1e-5), -1)
        lane = argmax(gain)
        if gain[lane] > best[0]:
            best = gain[lane], block, lane, cut[lane], n_left[lane], left_total[lane]
    return state, best


@inner_kernel
def _uniform(state: Any) -> Any:
    """Advance a linear congruential generator in each lane. Its good high bits make a number in [0, 1]."""
    state = state * 747796405 + 2891336453
    return state, to_float(state) * 2.0**-32 + 0.5


@inner_kernel
def _push(stack: Array, level: int, node: tuple[int, ...]) -> None:
    for position in range(len(node)):
        stack[level, position] = node[position]


@inner_kernel
def _peek(stack: Array, level: int) -> tuple[int, ...]:
    node = stack[level]
    return node[0], node[1], node[2], node[3], node[4], node[5]
