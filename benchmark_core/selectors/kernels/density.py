"""Mutual information from Gaussian kernel densities, in O(N) and not O(N²).

A Gaussian is the convolution of two Gaussians of half its variance. So each point is spread on a grid
with one, and reads the grid back with the other. Arrays hold a variable in each row.
"""

import numpy as np
from numpy.polynomial import chebyshev, polynomial
from numpy.typing import NDArray

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.windows import dot, multiply_add, read, write

# Sampling the Gaussians and cutting off their tails each cost about 1e-6 of a kernel's height.
CELL = 0.58  # in bandwidths
WINDOW = 12  # cells that a point touches along an axis
DEGREE = 6
ZEROS = np.zeros(WINDOW)

# Shares of the standard deviation below which a spread is round-off.
LEAST_IQR = 1e-12
LEAST_MINOR_AXIS = 1e-6


def _window_polynomials() -> Floats:
    """A point's weights as polynomials of its place within its cell, highest power first."""
    places = (chebyshev.chebpts1(DEGREE + 1) + 1) / 2
    distances = CELL * (np.arange(WINDOW) - (WINDOW // 2 - 1) - places[:, None])
    weights = np.exp(-(distances**2)) * np.sqrt(CELL / np.sqrt(np.pi / 2))
    return polynomial.polyfit(places, weights, DEGREE)[::-1].ravel()


POLYNOMIALS = _window_polynomials()


def reference_bandwidth(dimensions: int, rows: int) -> float:
    """The Gaussian reference rule for standardised data."""
    return (4 / (dimensions + 2) / rows) ** (1 / (dimensions + 4))


def mutual_information(u: Floats, candidates: Floats) -> Floats:
    """The mean of ln(f(u, v) / (f(u) f(v))) for each candidate v. Every variable is standardised."""
    order = np.argsort(u)
    marginal = _marginal_log_densities(np.sort(np.vstack([u, candidates]), axis=1))
    joint = _joint_log_densities(u[order], candidates.take(order, axis=1), reference_bandwidth(2, len(u)))
    return joint - marginal[0] - marginal[1:]


@kernel
def _marginal_log_densities(ascending: Floats) -> Floats:
    """The mean log density of each sorted variable."""
    count, n = ascending.shape
    cells, weights, sums = np.empty(n, np.intp), np.empty(n * WINDOW), np.empty(n)
    means = np.empty(count)
    for j in range(count):
        iqr = interquartile_range(ascending[j])
        bandwidth = 1.06 * (min(1.0, iqr / 1.34) if iqr > LEAST_IQR else 1.0) * n**-0.2
        grid = np.zeros(_place_ascending(ascending[j], bandwidth, cells, weights))
        for i in range(n):
            window = read(weights, i * WINDOW, WINDOW)
            write(grid, cells[i], multiply_add(window, 1.0, read(grid, cells[i], WINDOW)))
        for i in range(n):
            sums[i] = dot(read(grid, cells[i], WINDOW), read(weights, i * WINDOW, WINDOW))
        means[j] = _mean_log(sums) - np.log(n * np.sqrt(2 * np.pi) * bandwidth)
    return means


@kernel(fastmath=True)
def _joint_log_densities(u: Floats, candidates: Floats, bandwidth: float) -> Floats:
    """The mean log density of the sorted u paired with each candidate.

    A pair is whitened into u and the rest of the candidate, so all pairs share the axis of u.
    """
    count, n = candidates.shape
    u_cells, u_weights = np.empty(n, np.intp), np.empty(n * WINDOW)
    width = _place_ascending(u, bandwidth, u_cells, u_weights)
    rest, corners, weights, sums = np.empty(n), np.empty(n, np.intp), np.empty(n * WINDOW), np.empty(n)
    means = np.empty(count)
    for j in range(count):
        minor_axis = _remove_trend(u, candidates[j], rest)
        height = _place(rest, bandwidth * minor_axis, corners, weights)
        grid = np.zeros(height * width)
        for i in range(n):
            corners[i] = corner = corners[i] * width + u_cells[i]
            across = read(u_weights, i * WINDOW, WINDOW)
            for line in range(WINDOW):
                start = corner + line * width
                weight = weights[np.uintp(i * WINDOW + line)]
                write(grid, start, multiply_add(across, weight, read(grid, start, WINDOW)))
        for i in range(n):
            gathered = read(ZEROS, 0, WINDOW)
            for line in range(WINDOW):
                weight = weights[np.uintp(i * WINDOW + line)]
                gathered = multiply_add(read(grid, corners[i] + line * width, WINDOW), weight, gathered)
            sums[i] = dot(gathered, read(u_weights, i * WINDOW, WINDOW))
        means[j] = _mean_log(sums) - np.log(n * 2 * np.pi * bandwidth**2 * minor_axis)
    return means


@kernel(fastmath=True)
def _remove_trend(u: Floats, v: Floats, rest: Floats) -> float:
    """Fill `rest` with the part of v that is uncorrelated with u, and return its standard deviation."""
    n = len(u)
    correlation = squares = 0.0
    for i in range(n):
        correlation += u[i] * v[i]
    correlation /= n - 1
    for i in range(n):
        rest[i] = v[i] - correlation * u[i]
        squares += rest[i] * rest[i]
    return max(np.sqrt(squares / (n - 1)), LEAST_MINOR_AXIS)


@kernel
def _place(values: Floats, bandwidth: float, cells: NDArray[np.intp], weights: Floats) -> int:
    """Fill in where each value's window starts, and its weights. Return the length of the axis.

    No value lies more than sqrt(N) standard deviations out, which bounds the axis.
    """
    lowest, scale, last = values[0], 1 / (CELL * bandwidth), 0
    for value in values:
        lowest = min(lowest, value)
    for i in range(len(values)):
        cells[i] = _weigh((values[i] - lowest) * scale, weights, i)
        last = max(last, cells[i])
    return last + WINDOW


@kernel
def _place_ascending(values: Floats, bandwidth: float, cells: NDArray[np.intp], weights: Floats) -> int:
    """As `_place`, but closing every gap wider than a window, so that outliers add little to the axis."""
    origin, scale, first, end = values[0], 1 / (CELL * bandwidth), 0, 0
    previous = origin
    for i in range(len(values)):
        if (values[i] - previous) * scale > WINDOW:
            origin, first = values[i], end
        cells[i] = first + _weigh((values[i] - origin) * scale, weights, i)
        previous, end = values[i], cells[i] + WINDOW
    return end


@kernel(inline="always")
def _weigh(position: float, weights: Floats, point: int) -> int:
    """Store the weights of a point at this position, which is in cells, and return its cell."""
    cell = int(position)
    window = read(POLYNOMIALS, 0, WINDOW)
    for term in range(1, DEGREE + 1):
        window = multiply_add(window, position - cell, read(POLYNOMIALS, term * WINDOW, WINDOW))
    write(weights, point * WINDOW, window)
    return cell


@kernel
def interquartile_range(ascending: Floats) -> float:
    return _quantile(ascending, 0.75) - _quantile(ascending, 0.25)


@kernel
def _quantile(ascending: Floats, share: float) -> float:
    position = share * (len(ascending) - 1)
    below = int(position)
    return ascending[below] + (position - below) * (ascending[below + 1] - ascending[below])


@kernel
def _mean_log(sums: Floats) -> float:
    """Each sum lies between 1 and N, so dozens can be multiplied before a logarithm is needed."""
    logs, product = 0.0, 1.0
    for value in sums:
        product *= value
        if product > 1e280:
            logs, product = logs + np.log(product), 1.0
    return (logs + np.log(product)) / len(sums)
