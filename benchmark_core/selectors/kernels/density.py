"""Mutual information from Gaussian kernel densities. Arrays hold a variable in each row."""

import numpy as np

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.grids import (
    Indices,
    Singles,
    place_columns,
    place_lines,
    sum_on_line,
    sum_on_plane,
)

# Shares of the standard deviation below which a spread is round-off.
LEAST_IQR = 1e-12
LEAST_MINOR_AXIS = 1e-6
FACTORS = 32  # so many sums, each between 1 and N, can be multiplied without overflow


def reference_bandwidth(dimensions: int, rows: int) -> float:
    """The Gaussian reference rule for standardised data."""
    return (4 / (dimensions + 2) / rows) ** (1 / (dimensions + 4))


def mutual_information(u: Floats, candidates: Floats) -> Floats:
    """The mean of ln(f(u, v) / (f(u) f(v))) for each candidate v. Every variable is standardised."""
    order, ascending = np.argsort(u), np.vstack([u, candidates])
    ascending.sort()
    marginal = _marginal_log_densities(ascending)
    joint = _joint_log_densities(ascending[0], candidates, order, reference_bandwidth(2, len(u)))
    return joint - marginal[0] - marginal[1:]


@kernel
def _marginal_log_densities(ascending: Floats) -> Floats:
    """The mean log density of each sorted variable."""
    count, n = ascending.shape
    ones, sums, means = np.ones(n, np.float32), np.empty(n, np.float32), np.empty(count)
    for j in range(count):
        iqr = interquartile_range(ascending[j])
        bandwidth = 1.06 * (min(1.0, iqr / 1.34) if iqr > LEAST_IQR else 1.0) * n**-0.2
        sum_on_line(place_columns(ascending[j], bandwidth), ones, sums)
        means[j] = _mean_log(sums) - np.log(n * np.sqrt(2 * np.pi) * bandwidth)
    return means


@kernel
def _joint_log_densities(u: Floats, candidates: Floats, order: Indices, bandwidth: float) -> Floats:
    """The mean log density of u, which `order` has sorted, paired with each candidate.

    A pair is whitened into u and the rest of the candidate, so all pairs share the axis of u.
    """
    count, n = candidates.shape
    columns, rest = place_columns(u, bandwidth), np.empty(n)
    ones, sums, means = np.ones(n, np.float32), np.empty(n, np.float32), np.empty(count)
    for j in range(count):
        for i in range(n):
            rest[i] = candidates[j, np.uintp(order[i])]
        minor_axis = _remove_trend(u, rest)
        sum_on_plane(columns, place_lines(rest, bandwidth * minor_axis), ones, sums)
        means[j] = _mean_log(sums) - np.log(n * 2 * np.pi * bandwidth**2 * minor_axis)
    return means


@kernel(fastmath=True)
def _remove_trend(u: Floats, v: Floats) -> float:
    """Leave in v the part that is uncorrelated with u, and return its standard deviation."""
    n = len(u)
    correlation = squares = 0.0
    for i in range(n):
        correlation += u[i] * v[i]
    correlation /= n - 1
    for i in range(n):
        v[i] -= correlation * u[i]
        squares += v[i] * v[i]
    return max(np.sqrt(squares / (n - 1)), LEAST_MINOR_AXIS)


@kernel
def interquartile_range(ascending: Floats) -> float:
    return _quantile(ascending, 0.75) - _quantile(ascending, 0.25)


@kernel
def _quantile(ascending: Floats, share: float) -> float:
    position = share * (len(ascending) - 1)
    below = int(position)
    return ascending[below] + (position - below) * (ascending[below + 1] - ascending[below])


@kernel(fastmath=True)
def _mean_log(sums: Singles) -> float:
    logs = 0.0
    for start in range(0, len(sums), FACTORS):
        product = 1.0
        for i in range(start, min(start + FACTORS, len(sums))):
            product *= sums[np.uintp(i)]
        logs += np.log(product)
    return logs / len(sums)
