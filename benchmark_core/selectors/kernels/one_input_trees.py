"""Extra-Trees on one input. Once the values are sorted, a node is a range and no row is ever visited."""

import numpy as np
from numpy.typing import NDArray

from benchmark_core.selectors.kernels.jit import kernel

Floats = NDArray[np.float64]


@kernel(_nrt=False)
def grow_one_input_trees(
    points: Floats,
    n_before: NDArray[np.uint32],
    x: Floats,
    sum_before: Floats,
    n_trees: int,
    nmin: int,
    seed: np.uint64,
    nodes: NDArray[np.uint32],
    jumps: Floats,
) -> None:
    """Add to `jumps` how much each tree's prediction changes from one point to the next.

    `points` holds the training values `x` and the queries, all sorted. `n_before` counts the training
    values before each point, and `sum_before` is the running sum of their targets.
    """
    one = np.uintp(1)
    for _ in range(n_trees):
        nodes[0, 0], nodes[0, 1] = 0, len(points)
        done, known = 0, 1
        while done < known:  # breadth first, so that the processor can overlap neighbouring nodes
            start, stop = nodes[done, 0], nodes[done, 1]
            done += 1
            first, last = n_before[start], n_before[stop]
            low, high = x[first], x[last - one]
            if last - first < nmin or low == high:
                mean = (sum_before[last] - sum_before[first]) / (last - first)
                jumps[start] += mean
                jumps[stop] -= mean
                continue
            seed = seed * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            cut = low + (high - low) * (np.int64(seed >> np.uint64(11)) * 2.0**-53)
            cut = cut if cut < high else low
            below, span = np.uintp(start), np.uintp(stop - start)
            while span > one:
                half = span >> one
                below += half * np.uintp(points[below + half] <= cut)
                span -= half
            nodes[known, 0], nodes[known, 1] = start, below + one
            nodes[known + 1, 0], nodes[known + 1, 1] = below + one, stop
            known += 2
