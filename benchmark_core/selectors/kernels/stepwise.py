"""The two inner loops of `swap`: sums by bin, and subset search on a Gram matrix."""

import numpy as np
from numpy.typing import NDArray

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats

COLLINEAR = 1e-6  # a column with less of its variance left than this adds nothing but round-off
LEAST_GAIN = 1e-3


@kernel
def sum_by_bin(bins: NDArray[np.uint8], values: NDArray[np.float32], n_bins: int) -> NDArray[np.float32]:
    """sums[j, b] adds up the rows of `values` at which input j falls in bin b."""
    sums = np.zeros((len(bins), n_bins, values.shape[1]), np.float32)
    for j in range(len(bins)):
        for row in range(len(values)):
            total, value = sums[j, bins[j, row]], values[row]
            for column in range(len(value)):
                total[column] += value[column]
    return sums


@kernel
def best_subset(gram: Floats, prices: Floats, start: int, rows: float, worth: float, floor: float) -> NDArray:
    """Add, drop and exchange columns while the description length falls. Returns a mask of those kept.

    `gram` holds the products of centred columns of unit length, with the target last, and is
    overwritten. The search starts from the first `start` columns. `worth` scales the log-likelihood,
    and `floor` is added to every residual sum of squares.
    """
    size = len(prices)
    inside = np.zeros(size, np.bool_)
    for j in range(start):
        if gram[j, j] > COLLINEAR:
            _sweep(gram, inside, j)

    for _ in range(4 * size):
        residual, count = gram[size, size] + floor, inside.sum()
        half_rows = 0.5 * worth * max(rows - 2 * count - 3, 0)  # a searched term uses up about two rows
        best, leaving, entering = LEAST_GAIN, -1, -1
        for j in range(size):
            if inside[j] or gram[j, j] > COLLINEAR:
                # A swept column has a negative diagonal, so one formula serves for adding and dropping.
                after = max(residual - gram[j, size] ** 2 / gram[j, j], floor)
                change = np.log(residual / after)
                if inside[j]:
                    gain = (half_rows + worth) * change + prices[j]
                else:
                    gain = half_rows * change - prices[j]
                if gain > best:
                    best, leaving, entering = gain, -1, j
        if entering < 0:
            leaving, entering = _best_exchange(gram, prices, inside, half_rows / residual)
        if entering < 0:
            break
        if leaving >= 0:
            _sweep(gram, inside, leaving)
        _sweep(gram, inside, entering)
    return inside


@kernel
def _best_exchange(gram: Floats, prices: Floats, inside: NDArray[np.bool_], rate: float) -> tuple[int, int]:
    """The column to leave and the one to enter, or -1 twice. `rate` turns a sum of squares into nats."""
    target, best, exchange = len(prices), LEAST_GAIN, (-1, -1)
    for i in np.flatnonzero(inside):
        lost = -(gram[i, target] ** 2) / gram[i, i]
        for j in range(target):
            ratio = gram[i, j] / gram[i, i]
            variance = gram[j, j] - ratio * gram[i, j]
            if not inside[j] and variance > COLLINEAR:
                won = (gram[j, target] - ratio * gram[i, target]) ** 2 / variance
                gain = rate * (won - lost) + prices[i] - prices[j]
                if gain > best:
                    best, exchange = gain, (int(i), j)
    return exchange


@kernel
def _sweep(gram: Floats, inside: NDArray[np.bool_], k: int) -> None:
    """Move column k into the regression, or out of it: the symmetric sweep operator."""
    pivot, row = gram[k, k], gram[k].copy()
    for i in range(len(row)):
        ratio, target = row[i] / pivot, gram[i]
        for j in range(len(row)):
            target[j] -= ratio * row[j]
    for i in range(len(row)):
        gram[i, k] = gram[k, i] = row[i] / abs(pivot)
    gram[k, k] = -1 / pivot
    inside[k] = not inside[k]
