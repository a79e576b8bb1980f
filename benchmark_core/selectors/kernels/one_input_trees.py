"""Extra-Trees on one input. Once the values are sorted, a node is a range and no row is ever visited."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from benchmark_core.jit import kernel

type Array = NDArray[Any]

BATCH = 64  # nodes that are split together, so that the processor overlaps their searches


@kernel(_nrt=False)
def grow_one_input_trees(
    points: Array,
    n_before: Array,
    x: Array,
    sum_before: Array,
    n_trees: int,
    nmin: int,
    seed: np.uint64,
    pending: Array,
    batch: Array,
    cuts: Array,
    jumps: Array,
) -> None:
    """Add to `jumps` how much the trees' predictions change from one point to the next.

    `points` holds the training values `x` and the queries, all sorted. `n_before` counts the training
    values before each point, and `sum_before` is the running sum of their targets. `pending` is a stack
    of the nodes that can split, from up to `BATCH` trees at a time. The root must be such a node.
    """
    for tree in range(n_trees):
        pending[tree, 0], pending[tree, 1] = 0, len(points)
    starts, middles, stops = batch[0], batch[1], batch[2]
    one = np.uintp(1)
    waiting = np.uintp(n_trees)
    while waiting:
        size = min(int(np.intp(waiting)), BATCH)
        for node in range(size):
            waiting -= one
            starts[node], middles[node], stops[node] = pending[waiting, 0], 0, pending[waiting, 1]
            low, high = x[n_before[starts[node]]], x[n_before[stops[node]] - one]
            seed = seed * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            cut = low + (high - low) * (np.int64(seed >> np.uint64(11)) * 2.0**-53)
            cuts[node] = cut if cut < high else low  # rounding onto the top end would leave one side empty

        span = len(points)
        while span > 1:  # bisect for the last point at or below each cut
            half = np.uintp(span // 2)
            for node in range(size):
                middles[node] += half * np.uintp(points[middles[node] + half] <= cuts[node])
            span -= span // 2

        for node in range(size):
            middle = middles[node] + one
            for start, stop in (starts[node], middle), (middle, stops[node]):
                first, last = n_before[start], n_before[stop]
                count = np.intp(last - first)
                # Arithmetic stands in for a branch that no processor could predict.
                splits = (count >= nmin) & (x[first] < x[last - one])
                pending[waiting, 0], pending[waiting, 1] = start, stop
                waiting += np.uintp(splits)
                leaf_mean = (sum_before[last] - sum_before[first]) * (1 - splits) / count
                jumps[start] += leaf_mean
                jumps[stop] -= leaf_mean
