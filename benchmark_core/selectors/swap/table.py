"""The candidates, prepared once so that any term can be built, priced or screened quickly."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.stats import rankdata

from benchmark_core.selectors.base import Floats
from benchmark_core.selectors.kernels.stepwise import sum_by_bin
from benchmark_core.selectors.swap.shapes import GATES, GRID, SHAPES, Factor, Term

BINS = 64
TWIN = 0.3  # the least correlation at which one input is tried in place of another
CACHED_VALUES = 20_000_000  # bounds the memory of the columns kept for reuse


class Table:
    """Arrays here have a row for each input, or for each term."""

    def __init__(self, X: Floats) -> None:
        self.n, self.p = X.shape
        self.values = np.ascontiguousarray(X.T)
        self.ranks = (rankdata(self.values, axis=1) - 0.5) / self.n
        self.lowest = self.values.min(axis=1)
        self.persistence = np.maximum(autocorrelation(self.values), 0)
        self.bins = (self.ranks * BINS).astype(np.uint8)
        self.binned_shapes = self._bin_shapes()
        self.binned_squares = self.binned_shapes**2
        self._columns: dict[Term, Floats] = {}

    def columns(self, terms: Sequence[Term]) -> Floats:
        if len(self._columns) * self.n > CACHED_VALUES:
            self._columns.clear()
        return np.array([self._column(term) for term in terms]).reshape(len(terms), self.n)

    def twins(self, j: int, among: list[int]) -> list[int]:
        """Those inputs that correlate with j well enough to be tried in its place, the closest first."""
        likeness = np.abs(self.values @ self.values[j])[among] / self.n
        return [among[i] for i in np.argsort(-likeness) if likeness[i] > TWIN]

    def sum_by_bin(self, inputs: Sequence[int], rows: Floats) -> NDArray[np.float32]:
        """The sum of each of `rows` in each bin of each input, as (inputs, bins, rows)."""
        return sum_by_bin(self.bins[inputs], np.ascontiguousarray(rows.T, dtype=np.float32), BINS)

    def _column(self, term: Term) -> Floats:
        if (column := self._columns.get(term)) is None:
            column = (
                self._factor(term[0]) if len(term) == 1 else self._column(term[:1]) * self._column(term[1:])
            )
            self._columns[term] = column
        return column

    def _factor(self, factor: Factor) -> Floats:
        j, shape = factor.input, SHAPES[factor.shape]
        scales = _scales(self.values[j], self.ranks[j], self.lowest[j])
        column = shape.function(scales[shape.scale], factor.knob)
        return column if factor.shape in GATES else column - column.sum() / self.n

    def _bin_shapes(self) -> NDArray[np.float32]:
        """Every shape on the grid at the middle of every bin, centred, as (inputs, shapes, bins)."""
        cells = (self.bins + BINS * np.arange(self.p)[:, None]).ravel()
        counts, values, ranks = (
            np.bincount(cells, weights, BINS * self.p).reshape(self.p, BINS).astype(np.float32)
            for weights in (None, self.values.ravel(), self.ranks.ravel())
        )
        filled = np.maximum(counts, 1)
        scales = _scales(values / filled, ranks / filled, self.lowest[:, None].astype(np.float32))
        shapes = np.stack(
            [SHAPES[name].function(scales[SHAPES[name].scale], knob) for name, knob in GRID],
            axis=1,
            dtype=np.float32,
        )
        return shapes - shapes @ counts[:, :, None] / self.n


def _scales(values: NDArray, ranks: NDArray, lowest: NDArray) -> tuple[NDArray, NDArray, NDArray]:
    return values, ranks, 1 - values / lowest


def autocorrelation(rows: Floats) -> Floats:
    """At lag 1, along the last axis of centred values."""
    return np.vecdot(rows[..., 1:], rows[..., :-1]) / (np.vecdot(rows, rows) + 1e-300)
