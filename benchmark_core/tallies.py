"""An entry's results, packed so that a whole board can be ranked without reading any of them.

Sites store these records as bytes: changing a layout needs a data migration.
"""

import numpy as np
from numpy.typing import NDArray

from benchmark_core.scoring import Accuracy

# One replicate: k true and p extraneous inputs were selected.
OUTCOME = np.dtype([("dataset", "<i4"), ("number", "<i4"), ("k", "<u2"), ("p", "<u2")])

# One dataset: n replicates and their sums, from which SA's mean and variance follow for any gamma.
# `seconds` is the total over the `timed` replicates that came with a time.
TALLY = np.dtype(
    [(name, "<i4") for name in ("dataset", "n", "k", "p", "timed")]
    + [(name, "<f8") for name in ("kk", "pp", "kp", "seconds")]
)

BLIND_DECIMALS = 2


def tally(outcomes: NDArray[np.void], seconds: NDArray[np.float64]) -> NDArray[np.void]:
    """Sum OUTCOME records by dataset. `seconds` has NaN where a replicate was not timed."""
    datasets, group = np.unique(outcomes["dataset"], return_inverse=True)
    k, p = outcomes["k"].astype(float), outcomes["p"].astype(float)
    terms = {"n": None, "k": k, "p": p, "kk": k * k, "pp": p * p, "kp": k * p}
    terms |= {"timed": np.isfinite(seconds), "seconds": np.nan_to_num(seconds)}
    tallies = np.zeros(len(datasets), TALLY)
    tallies["dataset"] = datasets
    for name, weights in terms.items():
        tallies[name] = np.bincount(group, weights)
    return tallies


def rounded(scores: Accuracy) -> Accuracy:
    """Overall scores as an open blind round shows them: too coarse to probe one input's truth."""
    return Accuracy(*(np.round(score, BLIND_DECIMALS) for score in scores))
