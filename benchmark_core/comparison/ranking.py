"""The one ranking behind every page, API route, export and plot."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

from benchmark_core.comparison.grid import Floats, TallyGrid
from benchmark_core.scoring import DEFAULT_GAMMA, Accuracy
from benchmark_core.tallies import rounded

TIE = 1e-9
ALPHA = 0.05

type Interval = tuple[float, float]


@dataclass(frozen=True)
class Standing:
    """One row of a ranking. An incomplete entry has no rank, and scores over what it has."""

    entry: int
    rank: int | None
    sa: float
    sa_c: float
    sa_e: float
    sa_interval: Interval | None
    replicates: int
    expected_replicates: int
    seconds: float | None  # for one replicate on average, if every one was timed

    @property
    def complete(self) -> bool:
        return self.replicates == self.expected_replicates


class Ranking:
    """Complete entries from best to worst, then incomplete ones by coverage. Slice it for its rows.

    Only the order is worked out for all entries, so a page of a long ranking costs little.
    A `sealed` ranking knows only the rounded scores: neither its rows nor their order say more.
    """

    def __init__(self, grid: TallyGrid, gamma: float = DEFAULT_GAMMA, *, sealed: bool = False) -> None:
        self._grid, self._gamma = (None if sealed else grid), gamma
        self._expected = int(grid.expected.sum())
        self._replicates = grid.cells["n"].sum(axis=1)
        present = grid.cells["n"] > 0
        datasets = np.maximum(present.sum(axis=1), 1)
        means = Accuracy(*(score.sum(axis=1, where=present) / datasets for score in grid.scores(gamma)))
        self._scores = rounded(means) if sealed else means

        shown = np.flatnonzero(self._replicates)
        complete = self._replicates[shown] == self._expected
        ranks = np.zeros(len(shown), np.int64)
        ranks[complete] = shared_ranks(self._scores.sa[shown[complete]])
        order = np.lexsort((grid.entries[shown], ranks, -self._replicates[shown]))
        self.rows = shown[order]  # the grid's, in the ranking's order
        self.entries = grid.entries[self.rows]
        self.ranks = ranks[order][: complete.sum()]  # of the complete entries, which come first

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def results(self) -> int:
        """How many replicates all the entries have between them."""
        return int(self._replicates.sum())

    def rank_of(self, entry: int) -> int | None:
        ranks = self.ranks[self.entries[: len(self.ranks)] == entry]
        return int(ranks[0]) if len(ranks) else None

    def __getitem__(self, places: slice) -> list[Standing]:
        rows = self.rows[places]
        intervals: list[Interval | None] = [None] * len(rows)
        seconds: list[float | None] = [None] * len(rows)
        if self._grid is not None:
            grid = self._grid.of_entries(rows)
            intervals = _intervals(grid, self._scores.sa[rows], self._gamma)
            seconds = _seconds(grid)
        ranks = [int(self.ranks[i]) if i < len(self.ranks) else None for i in np.arange(len(self))[places]]
        fields = (
            self.entries[places].tolist(),
            ranks,
            *(score[rows].tolist() for score in self._scores),
            intervals,
            self._replicates[rows].tolist(),
            [self._expected] * len(rows),
            seconds,
        )
        return [Standing(*values) for values in zip(*fields, strict=True)]


def shared_ranks(scores: Floats) -> NDArray[np.int64]:
    """Rank from the highest down. Ties share the better rank.

    >>> shared_ranks(np.array([0.3, 0.9, 0.1 + 0.2, 0.0])).tolist()
    [2, 1, 2, 4]
    """
    order = np.argsort(-scores)
    drops = -np.diff(scores[order], prepend=np.inf) > TIE
    ranks = np.empty(len(scores), np.int64)
    ranks[order] = np.maximum.accumulate(np.where(drops, np.arange(1, len(scores) + 1), 0))
    return ranks


def standings_on(grid: TallyGrid, places: list[int], gamma: float) -> dict[int, Standing]:
    """Each entry's standing on some of the grid's datasets."""
    return {standing.entry: standing for standing in Ranking(grid.of_datasets(places), gamma)[:]}


def _intervals(grid: TallyGrid, sa: Floats, gamma: float) -> list[Interval | None]:
    """t intervals with the datasets held fixed, and Welch and Satterthwaite's degrees of freedom."""
    n = grid.cells["n"]
    parts = np.where(n > 0, grid.variances(gamma), 0)
    variance = parts.sum(axis=1)
    with np.errstate(invalid="ignore"):
        freedom = variance**2 / (parts**2 / np.maximum(n - 1, 1)).sum(axis=1)
    margin = stdtrit(np.nan_to_num(freedom, nan=1), 1 - ALPHA / 2) * np.sqrt(variance) / (n > 0).sum(axis=1)
    bounds = np.clip([sa - margin, sa + margin], 0, 1).T.tolist()
    return [(low, high) if low <= high else None for low, high in bounds]  # NaN from a lone replicate


def _seconds(grid: TallyGrid) -> list[float | None]:
    n, timed, seconds = (grid.cells[name].sum(axis=1) for name in ("n", "timed", "seconds"))
    known = (timed == n) & np.isfinite(seconds)
    return [mean if ok else None for mean, ok in zip((seconds / n).tolist(), known, strict=True)]
