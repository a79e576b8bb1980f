"""Leave-one-out Gaussian kernel regression of many variables at once, with no N x N array."""

import math

import numpy as np
from numpy.typing import NDArray

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.density import interquartile_range, reference_bandwidth
from benchmark_core.selectors.kernels.grids import (
    Indices,
    Singles,
    place_columns,
    place_lines,
    sum_on_line,
    sum_on_plane,
)
from benchmark_core.selectors.kernels.pairs import sum_over_pairs

LOG_VOLUME_LIMIT = 30  # collinear inputs would give a floor of 0, and hundreds of inputs an infinite one
NARROW = 0.005  # single precision would blur the density of residuals with a smaller interquartile range
# A point is lonely if its sum of weights is small, or small beside its sum at a wider bandwidth: the
# grid's error grows with that crowd. Lonely points are summed pair by pair.
CROWD_BANDWIDTH = 3.0
CROWD_SHARE = 0.04
LEAST_SUM = 3.0


def kernel_residuals(inputs: Floats, values: Floats) -> Floats:
    """What is left of `values` when each point is predicted from the others that are near it in `inputs`.

    Both hold a standardised variable in each row.
    """
    residuals = _residuals(inputs, values, np.float32)
    narrow = np.array([interquartile_range(ascending) < NARROW for ascending in np.sort(residuals)])
    if narrow.any():
        residuals[narrow] = _residuals(inputs, values[narrow], np.float64)
    return residuals


def _residuals(inputs: Floats, values: Floats, precision: type[np.floating]) -> Floats:
    dimensions, n = inputs.shape
    bandwidth = reference_bandwidth(dimensions, n)
    points = inputs / bandwidth
    table = np.ones((len(values) + 1, n), precision)  # the spare row of ones sums the weights
    table[:-1] = values
    if dimensions <= 2 and precision is np.float32:
        sums, lonely = _sums_on_grid(points, table, np.argsort(points[0]))
        order, count = np.argsort(~lonely, kind="stable"), int(np.count_nonzero(lonely))
        sums[:, lonely] = sum_over_pairs(points.take(order, axis=1), table.take(order, axis=1), count)
    else:
        sums = sum_over_pairs(points, table, n)
    log_volume = np.linalg.slogdet(2 * np.pi * bandwidth**2 * inputs @ inputs.T / (n - 1)).logabsdet / 2
    floor = 1e-6 * math.exp(min(max(log_volume, -LOG_VOLUME_LIMIT), LOG_VOLUME_LIMIT))
    sums[:-1] /= np.maximum(sums[-1], floor)
    return values - sums[:-1]


@kernel
def _sums_on_grid(points: Floats, table: Singles, order: Indices) -> tuple[Singles, NDArray[np.bool_]]:
    """As `sum_over_pairs` in one or two dimensions, and which points are lonely. `order` sorts the first."""
    n, first, last = len(order), points[0][order], points[-1][order]
    masses, found = np.empty(n, np.float32), np.empty(n, np.float32)
    sums, crowds = np.empty_like(table), np.empty_like(table[-1:])
    for bandwidth, rows, totals in (1.0, table, sums), (CROWD_BANDWIDTH, table[-1:], crowds):
        columns, lines = place_columns(first, bandwidth), place_lines(last, bandwidth)
        for j in range(len(rows)):
            for i in range(n):
                masses[i] = rows[j, np.uintp(order[i])]
            if len(points) == 1:
                sum_on_line(columns, masses, found)
            else:
                sum_on_plane(columns, lines, masses, found)
            for i in range(n):
                totals[j, np.uintp(order[i])] = found[i] - masses[i]
    return sums, sums[-1] < LEAST_SUM + CROWD_SHARE * crowds[0]
