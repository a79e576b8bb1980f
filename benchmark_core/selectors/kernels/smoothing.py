"""Leave-one-out Gaussian kernel regression of many variables at once, with no N x N array.

Arrays hold a variable in each row.
"""

import numpy as np

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.density import reference_bandwidth
from benchmark_core.selectors.kernels.jit import kernel

TILE = 256  # a square of this many weights stays in the processor's cache
LEAST_EXPONENT = -100.0  # smaller weights count as 0
LEAST_FLOOR = 1e-30  # collinear inputs would give a floor of 0, and a lone row 0 / 0


def kernel_regression(inputs: Floats, values: Floats) -> Floats:
    """Predict each point of `values` from the other points, weighted by their closeness in `inputs`."""
    dimensions, n = inputs.shape
    bandwidth = reference_bandwidth(dimensions, n)
    sums = _tiled_sums(inputs / (np.sqrt(2) * bandwidth), np.vstack([values, np.ones(n)]))
    volume = np.sqrt(abs(np.linalg.det(inputs @ inputs.T / (n - 1))))
    floor = max(1e-6 * (np.sqrt(2 * np.pi) * bandwidth) ** dimensions * volume, LEAST_FLOOR)
    return sums[:-1] / np.maximum(sums[-1], floor)


def _tiled_sums(points: Floats, values: Floats) -> Floats:
    """For each point a, the sum over the other points b of exp(-|a - b|²) values[b]."""
    tiles = [slice(start, start + TILE) for start in range(0, points.shape[1], TILE)]
    blocks = [np.ascontiguousarray(points[:, tile]) for tile in tiles]
    sums, space = np.zeros_like(values), np.empty(TILE * TILE)
    for a, down in enumerate(tiles):
        for b, across in enumerate(tiles[: a + 1]):
            weights = _weights(blocks[a], blocks[b], space)
            if a == b:
                np.fill_diagonal(weights, 0)
            else:  # the weights are symmetric, so a tile also serves as its mirror image
                sums[:, down] += values[:, across] @ weights.T
            sums[:, across] += values[:, down] @ weights
    return sums


@kernel(fastmath=True)
def _weights(down: Floats, across: Floats, space: Floats) -> Floats:
    """exp(-|a - b|²) for each point a of `down` and b of `across`, written into `space`."""
    height, width = down.shape[1], across.shape[1]
    weights = space[: height * width].reshape(height, width)
    for a in range(height):
        line = weights[a]
        for b in range(width):
            line[b] = 0.0
        for axis in range(len(down)):
            here = down[axis, a]
            for b in range(width):
                line[b] -= (across[axis, b] - here) * (across[axis, b] - here)
        for b in range(width):
            line[b] = _exp(line[b])
    return weights


@kernel(fastmath=True)
def _exp(x: float) -> float:
    """exp(x) for x <= 0, as exp(x / 256) squared eight times. Unlike the C library's, it vectorises."""
    small, power = x / 256, 1.0
    for term in range(9, 0, -1):
        power = 1 + power * small * (1 / term)
    for _ in range(8):
        power *= power
    return power if x > LEAST_EXPONENT else 0.0
