"""Leave-one-out Gaussian kernel regression of many variables at once, with no N x N array."""

import numpy as np
from numpy.typing import NDArray

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.density import interquartile_range, reference_bandwidth

TILE = 256  # a square of this many weights stays in the processor's cache
LEAST_EXPONENT = -70.0  # a weight that counts for nothing, yet is not a slow subnormal number
LOG_VOLUME_LIMIT = 30  # collinear inputs would give a floor of 0, and hundreds of inputs an infinite one
NARROW = 0.005  # single precision would blur the density of residuals with a smaller interquartile range

Reals = NDArray[np.floating]


def kernel_residuals(inputs: Floats, values: Floats) -> Floats:
    """What is left of `values` when each point is predicted from the others that are near it in `inputs`.

    Both hold a standardised variable in each row.
    """
    residuals = values - _predict(inputs, values, np.float32)
    narrow = np.array([interquartile_range(ascending) < NARROW for ascending in np.sort(residuals)])
    if narrow.any():
        residuals[narrow] = values[narrow] - _predict(inputs, values[narrow], np.float64)
    return residuals


def _predict(inputs: Floats, values: Floats, precision: type[np.floating]) -> Reals:
    dimensions, n = inputs.shape
    bandwidth = reference_bandwidth(dimensions, n)
    table = np.ones((n, len(values) + 1), precision)  # the spare column of ones sums the weights
    table[:, :-1] = values.T
    sums = _weighted_sums(inputs / (np.sqrt(2) * bandwidth), table).T
    log_volume = np.linalg.slogdet(2 * np.pi * bandwidth**2 * inputs @ inputs.T / (n - 1)).logabsdet / 2
    floor = 1e-6 * np.exp(np.clip(log_volume, -LOG_VOLUME_LIMIT, LOG_VOLUME_LIMIT))
    return sums[:-1] / np.maximum(sums[-1], floor)


def _weighted_sums(points: Floats, table: Reals) -> Reals:
    """For each point a, the sum over the other points b of exp(-|a - b|²) table[b]."""
    tiles = [slice(start, start + TILE) for start in range(0, len(table), TILE)]
    blocks = [np.ascontiguousarray(points[:, tile], table.dtype) for tile in tiles]
    sums, space = np.zeros_like(table), np.empty(TILE * TILE, table.dtype)
    for a, down in enumerate(tiles):
        for b, across in enumerate(tiles[: a + 1]):
            weights = _exponents(blocks[a], blocks[b], space)
            np.exp(weights, out=weights)
            if a == b:
                np.fill_diagonal(weights, 0)
            else:  # the weights are symmetric, so a tile also serves as its mirror image
                sums[across] += weights.T @ table[down]
            sums[down] += weights @ table[across]
    return sums


@kernel(fastmath=True)
def _exponents(down: Reals, across: Reals, space: Reals) -> Reals:
    """-|a - b|² for each point a of `down` and b of `across`, written into `space`."""
    height, width = down.shape[1], across.shape[1]
    tile = space[: height * width].reshape(height, width)
    least = tile.dtype.type(LEAST_EXPONENT)
    for a in range(height):
        for b in range(width):
            tile[a, b] = 0
        for axis in range(len(down)):
            here = down[axis, a]
            for b in range(width):
                gap = across[axis, b] - here
                tile[a, b] = max(tile[a, b] - gap * gap, least)
    return tile
