"""Nearest-neighbour conditional mutual information (Frenzel and Pompe 2007) of many candidates at once.

A k-d tree must be built and searched again for each candidate. But under the maximum norm, a row's
neighbours in (x, y, Z) are among its neighbours in (y, Z), whatever x is. So they are listed once, and
the candidates go through that list side by side, one in each lane.

Every variable is a permutation of the same `positions`, of which the r-th lies in [r, r + 1).
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import digamma

from benchmark_core.jit import kernel
from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.lanes import where
from benchmark_core.selectors.kernels.windows import read, write

WIDTH = 16

type Ranks = NDArray[np.float32]
type Counts = NDArray[np.int32]


def conditional_information(X: Ranks, y: Ranks, Z: Ranks, k: int) -> Floats:
    """I(x; y | Z) in nats for each column x of X, from k < N neighbours. Z may have no columns."""
    n, count = X.shape
    shared = np.column_stack([Z, y])
    order = np.argsort(shared[:, 0])
    shared = np.ascontiguousarray(shared[order].T)
    padded = X[order].take(np.arange(count + -count % WIDTH) % count, axis=1)
    radii = _radii(shared, padded, k)

    psi = digamma(np.arange(n + 1))  # counts include the row itself, so none is 0
    if Z.size:
        in_z, in_xz = _counts(shared[:-1], padded, radii)
        in_yz, _ = _counts(shared, padded, radii)
        terms = psi[in_z] - psi[in_xz] - psi[in_yz]
    else:
        in_x, in_y = _marginal_counts(shared[0], padded, radii)
        terms = psi[n] - psi[in_x] - psi[in_y]
    return psi[k] + terms.mean(axis=0)[:count]


@kernel
def _radii(shared: Ranks, X: Ranks, k: int) -> Ranks:
    """The distance from each row to its k-th neighbour, in the shared variables and each candidate."""
    n, count = X.shape
    radii = np.empty((n, count), np.float32)
    rows, distances = np.empty(n, np.intp), np.empty(n, np.float32)
    nearest = np.empty((count // WIDTH, (k + 1) * WIDTH), np.float32)  # the row itself comes first
    reach = 2.0 * k
    for i in range(n):
        nearest.fill(n + 1)
        # Search ring after ring, until no row beyond could be nearer than those found.
        inner, outer = 0.0, 0.85 * reach
        while True:
            listed = _list_ring(shared, i, inner, outer, rows, distances)
            for block in range(len(nearest)):
                _keep_nearest(X, i, block * WIDTH, rows[:listed], distances, nearest[block])
                write(radii[i], block * WIDTH, read(nearest[block], k * WIDTH, WIDTH))
            reach = _largest(radii[i])
            if reach <= outer:
                break
            inner, outer = outer, min(reach, 1.3 * outer)
    return radii


@kernel
def _keep_nearest(
    X: Ranks, i: int, first: int, rows: NDArray[np.intp], distances: Ranks, nearest: Ranks
) -> None:
    """Insert the listed rows' distances into `nearest`, which ascends in each lane."""
    own = read(X[i], first, WIDTH)
    zero = min(own, 0)
    for entry in range(0, len(rows), 2):  # merging two at a time halves the traffic to memory
        one = max(_gaps(X, rows[entry], first, own), distances[entry])
        two = max(own, np.inf)
        if entry + 1 < len(rows):
            two = max(_gaps(X, rows[entry + 1], first, own), distances[entry + 1])
        low, high = min(one, two), max(one, two)
        one_before = two_before = zero
        for place in range(0, len(nearest), WIDTH):
            kept = read(nearest, place, WIDTH)
            write(nearest, place, max(max(two_before, min(one_before, high)), min(kept, low)))
            one_before, two_before = kept, one_before


@kernel(inline="always")
def _gaps(X: Ranks, row: int, first: int, own: Any) -> Any:
    """How far a row lies from `own` in each of the candidates from `first` on."""
    other = read(X, row * X.shape[1] + first, WIDTH)
    return max(other - own, own - other)


@kernel
def _counts(shared: Ranks, X: Ranks, radii: Ranks) -> tuple[Counts, Counts]:
    """How many rows lie within each radius: in the shared variables, and in those and the candidate."""
    n, count = X.shape
    in_shared, in_both = np.zeros((n, count), np.int32), np.zeros((n, count), np.int32)
    rows, distances = np.empty(n, np.intp), np.empty(n, np.float32)
    for i in range(n):
        listed = _list_ring(shared, i, 0.0, _largest(radii[i]), rows, distances)
        for first in range(0, count, WIDTH):
            own, radius = read(X[i], first, WIDTH), read(radii[i], first, WIDTH)
            near, nearer = read(in_shared[i], first, WIDTH), read(in_both[i], first, WIDTH)
            for entry in range(listed):
                inside = where(distances[entry] < radius, 1, 0)
                near = near + inside
                nearer = nearer + where(_gaps(X, rows[entry], first, own) < radius, inside, 0)
            write(in_shared[i], first, near)
            write(in_both[i], first, nearer)
    return in_shared, in_both


@kernel(fastmath=True)
def _list_ring(
    shared: Ranks, i: int, inner: float, outer: float, rows: NDArray[np.intp], distances: Ranks
) -> int:
    """List the rows at least `inner` and less than `outer` from row i, and return how many there are.

    The first shared variable ascends, so only a stretch of rows around i can qualify.
    """
    start, end = max(i - int(outer) - 2, 0), min(i + int(outer) + 3, shared.shape[1])
    for j in range(end - start):
        distances[j] = 0
    for variable in shared:
        stretch, here = variable[start:end], variable[i]
        for j in range(len(stretch)):
            distances[j] = max(distances[j], abs(stretch[j] - here))
    listed = 0
    for j in range(end - start):  # writing every row and keeping some avoids an unpredictable branch
        distance = distances[j]
        rows[np.uintp(listed)], distances[np.uintp(listed)] = start + j, distance
        listed += (inner <= distance) & (distance < outer)
    return listed


@kernel
def _marginal_counts(positions: Ranks, X: Ranks, radii: Ranks) -> tuple[Counts, Counts]:
    """How many rows lie within each radius in the candidate alone, and in `positions` alone."""
    in_x, in_y = np.empty(X.shape, np.int32), np.empty(X.shape, np.int32)
    for i in range(X.shape[0]):
        for j in range(X.shape[1]):
            in_x[i, j] = _count_within(positions, X[i, j], radii[i, j])
            in_y[i, j] = _count_within(positions, positions[i], radii[i, j])
    return in_x, in_y


@kernel
def _count_within(positions: Ranks, centre: float, radius: float) -> int:
    """Positions are ranks and a fraction, so only the two at the edges are in doubt."""
    low, high = max(int(centre - radius), 0), min(int(centre + radius), len(positions) - 1)
    return high - low + 1 - (centre - positions[low] >= radius) - (positions[high] - centre >= radius)


@kernel(fastmath=True)
def _largest(values: Ranks) -> float:
    largest = values[0]
    for j in range(len(values)):
        largest = max(largest, values[j])
    return float(largest)
