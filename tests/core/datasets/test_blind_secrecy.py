"""Guesses that never consult y must do no better than chance.

Those from structure and matching are also tried on the open suite, to show that they can find a leak.
"""

from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from benchmark_core import DATASETS, load_replicate
from benchmark_core.datasets.blind import round_sources
from benchmark_core.datasets.catalogue import suite_source

ROUNDS = [round_sources("R1", f"seed {index}") for index in range(8)]
NUMBERS = range(1, 31)
SURPRISE = 4  # standard errors


def blind(name, rounds):
    return [(sources[f"R1-{name}"], number) for sources in ROUNDS[:rounds] for number in NUMBERS]


def public(prefix):
    return [
        (suite_source(name), number) for name in DATASETS if name.startswith(prefix) for number in NUMBERS
    ]


def above_chance(hits, info):
    """By how many standard errors guesses of K columns beat K columns taken at random."""
    luck = stats.hypergeom(info.p, info.k, info.k)
    return (np.mean(hits) - luck.mean()) / luck.std() * np.sqrt(len(hits))


@pytest.mark.parametrize("name", [name for name in DATASETS if name != "Miller"])
def test_no_name_or_position_is_favoured_and_no_truth_foretells_the_next(name):
    info = ROUNDS[0][f"R1-{name}"].info
    truths = [set(source.relevant(number)) for source, number in blind(name, rounds=8)]
    counts = Counter(column for truth in truths for column in truth)
    assert stats.chisquare([counts[column] for column in info.candidates]).pvalue > 1e-4
    repeats = [len(truth & following) for truth, following in pairwise(truths)]
    assert above_chance(repeats, info) < SURPRISE


def features(X):
    """What X alone says about each column: its place in the correlation structure, and its distribution."""
    correlations = np.abs(np.corrcoef(X.T))
    np.fill_diagonal(correlations, 0)
    precision = np.diag(np.linalg.inv(np.corrcoef(X.T)))
    moments = [X.mean(axis=0), X.std(axis=0), stats.skew(X)]
    return [correlations.sum(axis=0), correlations.max(axis=0), precision, *moments]


def structure_surprise(replicates):
    """How far the true columns stand from the middle when columns are ranked by the most telling feature."""
    info = replicates[0][0].info
    ranks = []
    for source, number in replicates:
        replicate = source.replicate(number)
        true = replicate.X.columns.isin(replicate.relevant)
        ranks.append(stats.rankdata(features(replicate.X.to_numpy()[:500]), axis=1)[:, true].mean(axis=1))
    error = np.sqrt((info.p + 1) * (info.p - info.k) / (12 * info.k * len(ranks)))
    return np.abs(np.mean(ranks, axis=0) - (info.p + 1) / 2).max() / error


@pytest.mark.parametrize(
    ("name", "rounds"),
    [
        *[("AR1", 2), ("AR9_500", 2), ("TAR2", 1), ("NL2", 1), ("Bank_nm", 1)],
        *[("Friedman_c25_10_m", 4), ("Salinity_5_m", 1), ("Kentucky", 1)],
    ],
)
def test_correlation_structure_and_distributions_tell_nothing(name, rounds):
    assert structure_surprise(blind(name, rounds)) < SURPRISE


@pytest.mark.parametrize("prefix", ["AR1", "Friedman_c25", "Kentucky"])
def test_structure_would_give_away_a_dataset_that_was_only_renamed(prefix):
    assert structure_surprise(public(prefix)) > SURPRISE


def lags_by_shifting(X):
    """Undo the shuffle of a lagged series: each lag is the one before, a row later."""
    following = {X[column][1:].to_numpy().tobytes(): column for column in X}
    successor = {column: following.get(X[column][:-1].to_numpy().tobytes()) for column in X}
    (column,) = set(X) - set(successor.values())
    names = {}
    while column:
        names[f"x.t-{len(names) + 1}"] = column
        column = successor[column]
    return names


def gauges_by_matching(X, known):
    """Undo the shuffle of real records, by finding each column in the public download."""
    columns = {X[column].to_numpy().tobytes(): column for column in X}
    return {name: columns[known[name].to_numpy().tobytes()] for name in known}


@pytest.mark.parametrize("name", ["AR1", "AR9_70", "TAR2", "Salinity_5_l", "Kentucky"])
def test_recovering_the_public_names_does_not_recover_the_truth(name):
    known = load_replicate(name, 1)

    def hits(source, number):
        replicate = source.replicate(number)
        names = lags_by_shifting(replicate.X) if "AR" in name else gauges_by_matching(replicate.X, known.X)
        assert len(set(names.values())) == len(known.X.columns)
        return len({names[column] for column in known.relevant} & set(replicate.relevant))

    assert hits(suite_source(name), 2) == len(known.relevant)
    assert above_chance([hits(*each) for each in blind(name, rounds=1)], DATASETS[name]) < SURPRISE


@pytest.mark.parametrize("name", ["AR1", "NL2", "Bank_nm", "Friedman_c0_10_m"])
def test_synthetic_inputs_are_drawn_afresh(name):
    ours, theirs = ROUNDS[0][f"R1-{name}"].replicate(1).X, load_replicate(name, 1).X
    assert np.abs(np.corrcoef(ours.T, theirs.T)[: ours.shape[1], ours.shape[1] :]).max() < 0.7
