"""Packed results laid out as arrays: a row an entry, a column a dataset."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from benchmark_core.datasets.info import DatasetInfo
from benchmark_core.scoring import Accuracy, accuracy
from benchmark_core.tallies import OUTCOME, TALLY

type Floats = NDArray[np.float64]

# NumPy copies a record field by field, but opaque bytes in one move.
_OPAQUE_TALLY = np.dtype((np.void, TALLY.itemsize))


@dataclass(frozen=True)
class Column:
    """A dataset, with its key in the packed records and the numbers of the replicates that count."""

    key: int
    info: DatasetInfo
    numbers: Sequence[int]


@dataclass(frozen=True)
class TallyGrid:
    entries: NDArray[np.int64]
    columns: Sequence[Column]
    cells: NDArray[np.void]  # TALLY records, zero where an entry has no result

    @classmethod
    def unpack(cls, cards: Sequence[tuple[int, bytes]], columns: Sequence[Column]) -> Self:
        """Lay out (entry, packed tallies) pairs, leaving out datasets that are not among `columns`."""
        entries, blobs = zip(*cards, strict=True) if cards else ((), ())
        records = np.frombuffer(b"".join(blobs), TALLY)
        if np.array_equal(records["dataset"], np.tile([column.key for column in columns], len(blobs))):
            # Every entry has just these datasets, so the records already lie in place.
            return cls(np.array(entries, np.int64), columns, records.reshape(len(blobs), len(columns)))
        cells = np.zeros((len(blobs), len(columns) + 1), _OPAQUE_TALLY)
        cells[_locate(records, blobs, columns)] = records.view(_OPAQUE_TALLY)
        return cls(np.array(entries, np.int64), columns, cells.view(TALLY)[:, :-1])

    def of_entries(self, rows: Any) -> Self:
        return replace(self, entries=self.entries[rows], cells=self.cells[rows])

    def of_datasets(self, places: Sequence[int]) -> Self:
        return replace(self, columns=[self.columns[j] for j in places], cells=self.cells[:, list(places)])

    @property
    def expected(self) -> NDArray[np.int64]:
        """How many replicates count on each dataset."""
        return np.array([len(column.numbers) for column in self.columns], np.int64)

    @property
    def complete(self) -> NDArray[np.bool_]:
        return self.cells["n"] == self.expected

    def scores(self, gamma: float) -> Accuracy:
        """Each cell's means over the replicates present, or NaN where there are none."""
        n = self.cells["n"].astype(float)
        with np.errstate(invalid="ignore"):
            return accuracy(self.cells["k"] / n, self.cells["p"] / n, *_sizes(self.columns), gamma)

    def variances(self, gamma: float) -> Floats:
        """The variance of each cell's mean SA, or NaN where there are fewer than two replicates."""
        relevant, candidates = _sizes(self.columns)
        gain, loss = gamma / relevant, (1 - gamma) / (candidates - relevant)
        n, k, p, kk, pp, kp = (self.cells[name].astype(float) for name in ("n", "k", "p", "kk", "pp", "kp"))
        # The brackets hold whole numbers, so an entry that never varies gets exactly zero.
        spread = gain**2 * (n * kk - k * k) + loss**2 * (n * pp - p * p) - 2 * gain * loss * (n * kp - k * p)
        with np.errstate(invalid="ignore"):
            return np.maximum(spread, 0) / (n * n * (n - 1))


def replicate_scores(blobs: Sequence[bytes], columns: Sequence[Column], gamma: float) -> Floats:
    """SA by entry, dataset and replicate, from each entry's packed outcomes. NaN marks what is missing."""
    records = np.frombuffer(b"".join(blobs), OUTCOME)
    numbers = sorted({number for column in columns for number in column.numbers})
    k, p = np.full((2, len(blobs), len(columns) + 1, len(numbers) + 1), np.nan)
    where = (*_locate(records, blobs, columns), _places(records["number"], numbers))
    k[where], p[where] = records["k"], records["p"]
    relevant, candidates = _sizes(columns)
    return accuracy(k[:, :-1, :-1], p[:, :-1, :-1], relevant[:, None], candidates[:, None], gamma).sa


def _sizes(columns: Sequence[Column]) -> tuple[Floats, Floats]:
    return np.array([c.info.k for c in columns], float), np.array([c.info.p for c in columns], float)


def _locate(
    records: NDArray[np.void], blobs: Sequence[bytes], columns: Sequence[Column]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each record's row and column."""
    lengths = np.fromiter(map(len, blobs), np.intp, len(blobs)) // records.itemsize
    rows = np.repeat(np.arange(len(blobs)), lengths)
    return rows, _places(records["dataset"], [column.key for column in columns])


def _places(keys: NDArray[Any], wanted: Sequence[int]) -> NDArray[np.intp]:
    """Where each key stands in `wanted`. The others go one past its end, to a place that callers cut off."""
    lookup = np.full(max(wanted, default=0) + 2, len(wanted))
    lookup[list(wanted)] = np.arange(len(wanted))
    return lookup.take(keys, mode="clip")
