"""Sums of Gaussian kernels over all pairs of points, in any dimension, with no N x N array."""

from itertools import pairwise

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial
from numpy.typing import NDArray

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats

TILE = 256  # a square of this many weights stays in the processor's cache
LEAST_POWER = -100.0  # of 2: a weight that counts for nothing, yet is not a slow subnormal number
EXP2 = tuple(Chebyshev.interpolate(np.exp2, 5, [0, 1]).convert(kind=Polynomial).coef[::-1].astype(np.float32))

type Reals = NDArray[np.floating]


def sum_over_pairs(points: Floats, table: Reals, count: int) -> Reals:
    """For each of the first `count` points a, the sum over all others b of exp(-|a - b|² / 2) table[:, b]."""
    edges = [*range(0, count, TILE), *range(count, table.shape[1], TILE), table.shape[1]]
    tiles = [slice(*ends) for ends in pairwise(edges)]
    scaled = points / np.sqrt(2 * np.log(2))
    blocks = [np.ascontiguousarray(scaled[:, tile], table.dtype) for tile in tiles]
    sums, space = np.zeros((count, len(table)), table.dtype), np.empty(TILE * TILE, table.dtype)
    for a, down in enumerate(tiles[: edges.index(count)]):
        for b, across in enumerate(tiles[a:], a):
            weights = _powers(blocks[a], blocks[b], space)
            if weights.dtype == np.float32:
                _exp2_of_singles(weights)
            else:
                np.exp2(weights, out=weights)
            if a == b:
                np.fill_diagonal(weights, 0)
            elif across.start < count:  # the weights are symmetric, so a tile also serves as its mirror image
                sums[across] += weights.T @ table[:, down].T
            sums[down] += weights @ table[:, across].T
    return np.ascontiguousarray(sums.T)


@kernel(fastmath=True)
def _powers(down: Reals, across: Reals, space: Reals) -> Reals:
    """-|a - b|² for each point a of `down` and b of `across`, written into `space`."""
    height, width = down.shape[1], across.shape[1]
    tile = space[: height * width].reshape(height, width)
    least = tile.dtype.type(LEAST_POWER)
    for a in range(height):
        for b in range(width):
            tile[a, b] = 0
        for axis in range(len(down)):
            here = down[axis, a]
            for b in range(width):
                gap = across[axis, b] - here
                tile[a, b] = max(tile[a, b] - gap * gap, least)
    return tile


@kernel(fastmath=True)
def _exp2_of_singles(tile: Reals) -> None:
    """In place, to 2e-7. NumPy's is several times slower, since it also handles overflow and NaN."""
    powers = tile.reshape(-1)
    for i in range(len(powers)):
        whole = np.floor(powers[i])
        value, fraction = np.float32(0), powers[i] - whole
        for coefficient in EXP2:
            value = value * fraction + coefficient
        bits = np.float32(value).view(np.int32) + (np.int32(whole) << 23)  # adds to the float's exponent
        powers[i] = np.int32(bits).view(np.float32)
