import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmark_core.comparison.efficiency import frontier
from benchmark_core.comparison.filters import DatasetFilter
from benchmark_core.comparison.grid import TallyGrid
from benchmark_core.comparison.ranking import Ranking
from benchmark_core.scoring import accuracy
from tests.core.comparison.boards import Results, info, random_results


def constant(values, replicates=4):
    """Counts by entry and dataset, the same on every replicate."""
    return np.repeat(np.array(values)[..., None], replicates, axis=-1)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.floats(0, 1), st.integers(0, 99))
def test_tallies_give_the_means_and_variances_of_the_replicates(gamma, seed):
    results = random_results(replicates=6, seed=seed)
    sizes = np.array([[each.info.k, each.info.p] for each in results.columns]).T[..., None]
    sa = accuracy(results.k, results.p, *sizes, gamma).sa

    assert results.scores(gamma) == pytest.approx(sa)
    assert results.grid.variances(gamma) == pytest.approx(sa.var(axis=2, ddof=1) / 6)
    rows = Ranking(results.grid, gamma)[:]
    assert [row.sa for row in rows] == pytest.approx(sorted(sa.mean(axis=(1, 2)), reverse=True))
    assert [row.sa for row in rows] == pytest.approx([sa[row.entry - 1].mean() for row in rows])


def test_one_dataset_has_the_ordinary_t_interval():
    results = random_results(entries=1, datasets=1)
    expected = stats.ttest_1samp(results.scores()[0, 0], 0).confidence_interval()
    assert Ranking(results.grid)[:][0].sa_interval == pytest.approx(tuple(expected))


def test_intervals_cover_the_true_score_95_times_in_100():
    results = random_results(entries=600)
    truth = np.mean([accuracy(3 * 0.7, 5 * 0.2, c.info.k, c.info.p).sa for c in results.columns])
    covered = [row.sa_interval[0] <= truth <= row.sa_interval[1] for row in Ranking(results.grid)[:]]
    assert 0.925 < np.mean(covered) < 0.975


def test_intervals_of_steady_lone_and_nearly_perfect_entries():
    def interval(k):
        return Ranking(Results([[k]], 0).grid)[:][0].sa_interval

    assert interval([0, 0, 0]) == pytest.approx((0.3, 0.3), abs=1e-12)
    assert interval([3]) is None
    assert interval([3, 3, 3, 2])[1] == 1


def test_ties_share_a_rank_whatever_the_order_of_the_sums():
    k = constant([[1, 2, 3], [3, 3, 3], [3, 2, 1], [0, 0, 0]])
    rows = Ranking(Results(k, 0, [info(name) for name in "ABC"]).grid)[:]
    assert [(row.entry, row.rank) for row in rows] == [(2, 1), (1, 2), (3, 2), (4, 4)]


def test_an_incomplete_entry_is_ranked_only_where_it_has_every_replicate():
    k = constant([[3, 4], [1, 1], [-1, -1]])
    k[0, 1, 0] = -1
    grid = Results(k, 0).grid

    overall = Ranking(grid)
    assert [(row.entry, row.rank, row.replicates) for row in overall[:]] == [(2, 1, 8), (1, None, 7)]
    assert overall[1:][0].sa == pytest.approx(1)  # the missing replicate is not an empty selection
    assert (overall.rank_of(2), overall.rank_of(1), overall.rank_of(3)) == (1, None, None)
    assert [(row.entry, row.rank) for row in Ranking(grid.of_datasets([0]))[:]] == [(1, 1), (2, 2)]


def test_gamma_changes_the_order():
    grid = Results(constant([[3], [0]]), constant([[7], [0]])).grid
    assert Ranking(grid, 0.7).entries.tolist() == [1, 2]
    assert Ranking(grid, 0.2).entries.tolist() == [2, 1]


def test_other_datasets_results_are_left_out():
    results = random_results()
    middle = TallyGrid.unpack(results.cards, results.columns[1:2])
    assert Ranking(middle)[:] == Ranking(results.grid.of_datasets([1]))[:]


def test_nothing_to_rank():
    results = random_results()
    assert Ranking(TallyGrid.unpack([], results.columns))[:] == []
    assert Ranking(TallyGrid.unpack(results.cards, []))[:] == []


def test_a_sealed_ranking_says_no_more_than_the_rounded_scores():
    results = Results(constant([[3], [3]]), constant([[1], [0]]), [info(p=500)], seconds=1.0)
    assert Ranking(results.grid).entries.tolist() == [2, 1]

    first, second = Ranking(results.grid, sealed=True)[:]
    assert (first.entry, second.entry) == (1, 2)
    assert vars(first) | {"entry": 2} == vars(second)
    assert (first.rank, first.sa, first.sa_interval, first.seconds) == (1, 1.0, None, None)


def test_the_frontier_holds_the_entries_that_none_beats_on_both_counts():
    k = constant([[3], [2], [2], [1], [3], [3], [2]])
    rows = Ranking(Results(k, 0, seconds=[9, 1, 2, 1, np.nan, 9, 1]).grid)[:]
    assert frontier(rows) == {1, 6, 2, 7}
    assert {row.entry: row.seconds for row in rows}[5] is None


@pytest.mark.parametrize(
    ("options", "passes"),
    [
        ({}, True),
        ({"names": ["D", "E"]}, True),
        ({"names": ["E"]}, False),
        ({"families": ["G"]}, False),
        ({"properties": ["collinear"]}, True),
        ({"properties": ["collinear", "nonlinear"]}, False),
        ({"min_ratio": 10, "max_ratio": 10}, True),
        ({"min_ratio": 11}, False),
        ({"max_ratio": 9}, False),
    ],
)
def test_filters(options, passes):
    assert DatasetFilter(**options).passes(info(properties=("collinear",))) == passes
