"""Random numbers and arithmetic that do not depend on the processor, the BLAS or NumPy's version."""

import hmac
import math
from collections.abc import Callable, Iterable

import numpy as np
from numpy.random import PCG64, RandomState


def keyed_stream(key: str, *labels: object) -> RandomState:
    """A stream of its own for each key and labels, which tells nothing about the key or other streams.

    PCG64 starts from 128 bits of the keyed hash. NumPy has frozen RandomState's distributions, while
    Generator's may change between releases.
    """
    digest = hmac.digest(key.encode(), "/".join(map(str, labels)).encode(), "sha256")
    return RandomState(PCG64(int.from_bytes(digest, "big")))


def each(function: Callable[[float], float], values: np.ndarray) -> np.ndarray:
    """Apply one of `math`'s functions. NumPy's own choose their SIMD code, and last bits, by processor."""
    return np.fromiter(map(function, values.ravel().tolist()), float).reshape(values.shape)


def mean_and_sd(values: np.ndarray) -> tuple[float, float]:
    """From exact sums, which no order of addition can change."""
    mean = math.fsum(values.tolist()) / len(values)
    return mean, math.sqrt(math.fsum(np.square(values - mean).tolist()) / (len(values) - 1))


def correlated_normals(stream: RandomState, rows: int, columns: int, rho: float) -> np.ndarray:
    """Standard normal columns, each pair correlated at `rho` through one factor, with no linear algebra."""
    factor = stream.standard_normal((rows, 1))
    return math.sqrt(rho) * factor + math.sqrt(1 - rho) * stream.standard_normal((rows, columns))


def lagged(series: np.ndarray, lags: Iterable[int], start: int) -> np.ndarray:
    """A column for each lag, and a row for each time from `start` on.

    >>> lagged(np.arange(4), lags=[1, 2], start=2).tolist()
    [[1, 0], [2, 1]]
    """
    return np.column_stack([series[start - lag : len(series) - lag] for lag in lags])
