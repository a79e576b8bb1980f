"""Is a difference real? Tests that pair two entries' scores on the same replicates.

Scores come as arrays by entry, dataset and replicate. A test over several datasets first averages
over them, which holds the datasets fixed and allows for any link between like-numbered replicates.
"""

import warnings
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy import stats
from scipy.special import stdtrit

from benchmark_core.comparison.grid import Floats
from benchmark_core.comparison.ranking import ALPHA, TIE, Interval


@dataclass(frozen=True)
class Difference:
    """The first entry's SA minus the second's."""

    mean: float
    interval: Interval | None
    cohens_d: float | None  # the mean in standard deviations of the differences, if they vary
    superiority: float  # the share of replicates that the first wins, a tie counting half
    p: float
    p_holm: float

    @property
    def significant(self) -> bool:
        return self.p_holm < ALPHA


@dataclass(frozen=True)
class Pair:
    """Two entries, by their rows. Wins, ties and losses count datasets, from the first one's side."""

    first: int
    second: int
    overall: Difference  # corrected over the pairs
    datasets: list[Difference]  # corrected over this pair's datasets

    @property
    def wins(self) -> int:
        return sum(each.mean > TIE for each in self.datasets)

    @property
    def losses(self) -> int:
        return sum(each.mean < -TIE for each in self.datasets)

    @property
    def ties(self) -> int:
        return len(self.datasets) - self.wins - self.losses


def compare_pairs(scores: Floats) -> list[Pair]:
    """Test every pair of entries, overall and on each dataset."""
    pairs = list(combinations(range(len(scores)), 2))
    gaps = _without_dust(np.array([scores[i] - scores[j] for i, j in pairs]))
    superiority = np.nanmean(np.sign(gaps) + 1, axis=-1) / 2
    overall = _describe(np.nanmean(gaps, axis=1), superiority.mean(axis=1))
    return [Pair(*pair, overall[i], _describe(gaps[i], superiority[i])) for i, pair in enumerate(pairs)]


def tied_with_leader(scores: Floats, leader: Floats, ranked: int) -> NDArray[np.bool_]:
    """Which entries cannot be told apart from the best of `ranked` entries.

    Any rival might have come first by luck, so the level is divided among them (Bonferroni).
    Unlike Holm's method, this needs no other entry's p-value: a row reads the same on any page.
    """
    return p_values(np.nanmean(leader - scores, axis=1)) * max(ranked - 1, 1) >= ALPHA


def p_values(gaps: Floats) -> Floats:
    """Two-sided paired t tests, one for each row of differences.

    SA is discrete, and t is too bold where two entries differ on only a few replicates or always by
    the same amount. So no p-value goes below the chance that m non-zero differences share one sign.
    """
    gaps = _without_dust(gaps)
    with warnings.catch_warnings(action="ignore", category=RuntimeWarning):  # rows that never vary
        p = stats.ttest_1samp(gaps, 0, axis=-1, nan_policy="omit").pvalue
    return np.minimum(np.fmax(p, 2.0 ** (1 - (np.abs(gaps) > 0).sum(axis=-1))), 1)


def holm(p: Floats) -> Floats:
    """Holm's step-down correction.

    >>> holm(np.array([0.04, 0.01, 0.03])).tolist()
    [0.06, 0.03, 0.06]
    """
    order = np.argsort(p)
    adjusted = np.empty(len(p))
    adjusted[order] = np.maximum.accumulate(p[order] * np.arange(len(p), 0, -1))
    return np.minimum(adjusted, 1)


def _without_dust(gaps: Floats) -> Floats:
    """Equal scores reached by different sums differ in their last bits."""
    return np.where(np.abs(gaps) <= TIE, 0, gaps)


def _describe(gaps: Floats, superiority: Floats) -> list[Difference]:
    """One family of tests, a row each."""
    n, mean, p = np.isfinite(gaps).sum(axis=1), _without_dust(np.nanmean(gaps, axis=1)), p_values(gaps)
    sd = np.sqrt(np.nansum((gaps - mean[:, None]) ** 2, axis=1) / np.maximum(n - 1, 1))
    margin = stdtrit(n - 1, 1 - ALPHA / 2) * sd / np.sqrt(n)
    rows = np.column_stack([mean, margin, sd, superiority, p, holm(p)]).tolist()
    return [
        Difference(
            mean,
            (max(mean - margin, -1), min(mean + margin, 1)) if margin >= 0 else None,
            mean / sd if sd > TIE else None,
            *rest,
        )
        for mean, margin, sd, *rest in rows
    ]
