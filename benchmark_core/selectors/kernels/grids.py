"""Sums of Gaussian kernels over points on a line or a plane, in O(N) and not O(N²).

A Gaussian is the convolution of two Gaussians of half its variance. So each point is spread on a grid
with one, and reads the grid back with the other. Every sum includes the point itself, with weight 1.
"""

from typing import NamedTuple

import numpy as np
from numpy.polynomial import chebyshev, polynomial
from numpy.typing import NDArray

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.lanes import CACHE_LINE
from benchmark_core.selectors.kernels.windows import dot, multiply_add, read, write

# Sampling the Gaussians and cutting off their tails each cost about 1e-7 of a kernel's height.
CELL = 0.54  # in bandwidths
WINDOW = 14  # cells that a point touches along an axis
DEGREE = 7
STRIP = 16  # cells in a vector
LONGEST_RUN = 64  # points added up in single precision, before round-off would show
ZEROS = np.zeros(STRIP, np.float32)

type Singles = NDArray[np.float32]
type Indices = NDArray[np.intp]


def _window_polynomials() -> Singles:
    """A point's weights as polynomials of its place within its cell, highest power first."""
    places = chebyshev.chebpts1(DEGREE + 1) / 2
    distances = CELL * (np.arange(WINDOW) - (WINDOW - 1) / 2 - places[:, None])
    weights = np.exp(-(distances**2)) * np.sqrt(CELL / np.sqrt(np.pi / 2))
    coefficients = polynomial.polyfit(places, weights, DEGREE)[::-1]
    return np.pad(coefficients, [(0, 0), (0, STRIP - WINDOW)]).astype(np.float32).ravel()


POLYNOMIALS = _window_polynomials()


class Columns(NamedTuple):
    """Sorted points along the grid's first axis, in runs whose windows lie within one strip of cells."""

    weights: Singles  # a strip's worth for each point
    runs: Indices  # the first point of each run, and then N
    strips: Indices  # the first cell of each run's strip
    width: int


class Lines(NamedTuple):
    """The same points along the second axis."""

    weights: Singles
    cells: Indices  # where each point's window starts
    height: int


@kernel
def place_columns(ascending: Floats, bandwidth: float) -> Columns:
    """Every gap wider than a window is closed, so that outliers add little to the axis."""
    n = len(ascending)
    weights, runs, strips = _aligned(STRIP * (n + 1)), np.empty(n + 1, np.intp), np.empty(n, np.intp)
    scale, origin, previous = 1 / (CELL * bandwidth), ascending[0], ascending[0]
    count = offset = cell = run = strip = 0
    for i in range(n):
        if (ascending[i] - previous) * scale > WINDOW:
            origin, offset = ascending[i], cell + WINDOW
        previous = ascending[i]
        position = (previous - origin) * scale
        cell = offset + int(position)
        if i == 0 or cell + WINDOW > strip + STRIP or i - run == LONGEST_RUN:
            runs[count], strips[count] = run, strip = i, cell
            count += 1
        write(weights, i * STRIP, read(ZEROS, 0, STRIP))
        _weigh(position, weights, i * STRIP + cell - strip)
    runs[count] = n
    return Columns(weights, runs[: count + 1], strips[:count], strip + STRIP)


@kernel(fastmath=True)
def place_lines(values: Floats, bandwidth: float) -> Lines:
    """No value lies more than sqrt(N) standard deviations out, which bounds the axis."""
    n = len(values)
    weights, cells = _aligned(STRIP * n), np.empty(n, np.intp)
    lowest, scale, last = values[0], 1 / (CELL * bandwidth), 0
    for i in range(n):
        lowest = min(lowest, values[i])
    for i in range(n):
        position = (values[i] - lowest) * scale
        cells[i] = int(position)
        last = max(last, cells[i])
        _weigh(position, weights, i * STRIP)
    return Lines(weights, cells, last + WINDOW)


@kernel
def sum_on_line(columns: Columns, masses: Singles, sums: Singles) -> None:
    """For each point, add up the points' masses, weighted by the kernel of their distance from it."""
    across, runs, strips, width = columns
    grid = np.zeros(width)
    for run, start in enumerate(strips):
        total = read(ZEROS, 0, STRIP)
        for i in range(runs[run], runs[run + 1]):
            total = multiply_add(read(across, i * STRIP, STRIP), masses[np.uintp(i)], total)
        write(grid, start, read(grid, start, STRIP) + total)
    singles = grid.astype(np.float32)
    for run, start in enumerate(strips):
        total = read(singles, start, STRIP)
        for i in range(runs[run], runs[run + 1]):
            sums[np.uintp(i)] = dot(total, read(across, i * STRIP, STRIP))


@kernel
def sum_on_plane(columns: Columns, lines: Lines, masses: Singles, sums: Singles) -> None:
    """As `sum_on_line`. A run works on a copy of its strip, where every line is one aligned vector."""
    across, runs, strips, width = columns
    down, cells, height = lines
    grid, strip = np.zeros(height * width), _aligned(height * STRIP)
    strip[:] = 0
    reach = np.empty((len(strips), 2), np.intp)
    for run, start in enumerate(strips):
        top, bottom = height, 0
        for i in range(runs[run], runs[run + 1]):
            first = cells[np.uintp(i)]
            top, bottom = min(top, first), max(bottom, first + WINDOW)
            share = read(across, i * STRIP, STRIP) * masses[np.uintp(i)]
            for line in range(WINDOW):
                at, weight = (first + line) * STRIP, down[np.uintp(i * STRIP + line)]
                write(strip, at, multiply_add(share, weight, read(strip, at, STRIP)))
        reach[run] = top, bottom
        for line in range(top, bottom):
            at = line * width + start
            write(grid, at, read(grid, at, STRIP) + read(strip, line * STRIP, STRIP))
            write(strip, line * STRIP, read(ZEROS, 0, STRIP))
    for run, start in enumerate(strips):
        for line in range(reach[run, 0], reach[run, 1]):
            write(strip, line * STRIP, read(grid, line * width + start, STRIP))
        for i in range(runs[run], runs[run + 1]):
            first, total = cells[np.uintp(i)], read(ZEROS, 0, STRIP)
            for line in range(WINDOW):
                weight = down[np.uintp(i * STRIP + line)]
                total = multiply_add(read(strip, (first + line) * STRIP, STRIP), weight, total)
            sums[np.uintp(i)] = dot(total, read(across, i * STRIP, STRIP))


@kernel(inline="always")
def _weigh(position: float, weights: Singles, start: int) -> None:
    """Store the window of a point at this position, which is in cells, and then zeros to fill a strip."""
    place = np.float32(position - int(position) - 0.5)
    window = read(POLYNOMIALS, 0, STRIP)
    for term in range(1, DEGREE + 1):
        window = multiply_add(window, place, read(POLYNOMIALS, term * STRIP, STRIP))
    write(weights, start, window)


@kernel
def _aligned(length: int) -> Singles:
    """An empty array that starts on a cache line."""
    space = np.empty(length + CACHE_LINE // 4, np.float32)
    return space[-np.intp(space.ctypes.data) % CACHE_LINE // 4 :][:length]
