"""Would the order hold on other datasets? Friedman's test and Nemenyi's critical difference."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy import stats

from benchmark_core.comparison.grid import Floats
from benchmark_core.comparison.ranking import ALPHA, shared_ranks


@dataclass(frozen=True)
class CriticalDifference:
    mean_ranks: list[float]
    distance: float  # mean ranks that lie closer than this cannot be told apart
    p: float
    groups: list[list[int]]  # the longest runs of entries that cannot be told apart, best first


def critical_difference(scores: Floats) -> CriticalDifference:
    """Treat the datasets as the sample. `scores` has a row an entry and a column a dataset."""
    entries, datasets = scores.shape
    ranks = stats.rankdata([shared_ranks(column) for column in scores.T], axis=1).T
    mean_ranks = ranks.mean(axis=1)
    distance = _studentized_range(entries) * np.sqrt(entries * (entries + 1) / (12 * datasets))
    p = _any_difference(ranks)
    groups = _groups(mean_ranks, distance if p < ALPHA else np.inf)
    return CriticalDifference(mean_ranks.tolist(), float(distance), p, groups)


@cache
def _studentized_range(entries: int) -> float:
    return stats.studentized_range.ppf(1 - ALPHA, entries, np.inf)


def _any_difference(ranks: Floats) -> float:
    decided = np.ptp(ranks, axis=0) > 0
    if not decided.any():
        return 1.0
    if len(ranks) == 2:  # Friedman's test then is the sign test
        return float(stats.binomtest(int((ranks[0] < ranks[1]).sum()), int(decided.sum())).pvalue)
    return float(stats.friedmanchisquare(*ranks).pvalue)


def _groups(mean_ranks: Floats, distance: float) -> list[list[int]]:
    order = np.argsort(mean_ranks, kind="stable")
    ends = np.searchsorted(mean_ranks[order], mean_ranks[order] + distance)
    starts = np.flatnonzero(np.diff(ends, prepend=0))  # a run that ends no later lies inside the last
    return [order[start : ends[start]].tolist() for start in starts if ends[start] - start > 1]
