import numpy as np
import pytest
from scipy import stats

from benchmark_core.comparison.critical import critical_difference
from benchmark_core.comparison.paired import compare_pairs, holm, p_values, tied_with_leader

pytestmark = pytest.mark.filterwarnings("error")


def simulate(rng, skills, shape):
    """Discrete SA on replicates of shared difficulty, by entry and then `shape`."""
    difficulty = rng.uniform(-0.1, 0.1, shape)
    return np.array([0.3 + 0.7 * rng.binomial(3, np.clip(skill + difficulty, 0, 1)) / 3 for skill in skills])


@pytest.mark.parametrize(("skill", "least"), [(0.6, 0.035), (0.9, 0.025), (1.05, 0)])
def test_false_alarms_stay_near_5_percent_however_many_scores_tie(skill, least):
    first, second = simulate(np.random.default_rng(1), [skill, skill], (4000, 30))
    assert least <= np.mean(p_values(first - second) < 0.05) < 0.06


def test_holm_holds_false_alarms_over_all_pairs():
    rng = np.random.default_rng(2)
    alarms = [
        any(pair.overall.significant for pair in compare_pairs(simulate(rng, [0.7] * 3, (4, 30))))
        for _ in range(250)
    ]
    assert 0.01 < np.mean(alarms) < 0.08


def test_a_planted_gap_is_found():
    rng = np.random.default_rng(3)
    found = [compare_pairs(simulate(rng, [0.76, 0.7], (26, 30)))[0].overall for _ in range(40)]
    assert np.mean([gap.significant for gap in found]) >= 0.95
    assert np.mean([gap.mean for gap in found]) == pytest.approx(0.7 * 0.06, abs=0.005)


def test_a_pair_matches_scipy():
    scores = simulate(np.random.default_rng(4), [0.8, 0.6], (3, 30))
    (pair,) = compare_pairs(scores)
    expected = stats.ttest_rel(scores[0, 1], scores[1, 1])
    gap = pair.datasets[1]
    assert gap.p == pytest.approx(expected.pvalue)
    assert gap.interval == pytest.approx(tuple(expected.confidence_interval()))
    assert gap.cohens_d == pytest.approx(expected.statistic / np.sqrt(30))
    assert [each.p_holm for each in pair.datasets] == holm(np.array([d.p for d in pair.datasets])).tolist()


def test_identical_entries_tie_everywhere():
    scores = simulate(np.random.default_rng(5), [0.7], (3, 30))
    (pair,) = compare_pairs(np.concatenate([scores, scores + 1e-13]))
    assert (pair.wins, pair.ties, pair.losses) == (0, 3, 0)
    assert vars(pair.overall) == {
        "mean": 0, "interval": (0, 0), "cohens_d": None, "superiority": 0.5, "p": 1, "p_holm": 1,
    }  # fmt: skip


@pytest.mark.parametrize(("differing", "replicates", "p"), [(30, 30, 2**-29), (4, 30, 0.125), (1, 1, 1)])
def test_equal_differences_get_the_sign_tests_p_value(differing, replicates, p):
    scores = np.full((2, 1, replicates), 0.3)
    scores[0, 0, :differing] = 0.7
    (pair,) = compare_pairs(scores)
    assert (pair.overall.p, pair.wins) == (p, 1)


def test_the_leaders_equals_are_rarely_set_apart_and_a_weak_entry_is():
    rng = np.random.default_rng(6)
    verdicts = []
    for _ in range(200):
        scores = simulate(rng, [0.8] * 9 + [0.55], (4, 30))
        verdicts.append(tied_with_leader(scores, scores[scores.mean(axis=(1, 2)).argmax()], ranked=10))
    tied = np.mean(verdicts, axis=0)
    assert tied[:9].min() >= 0.95
    assert tied[9] < 0.02


def test_the_critical_difference_matches_the_tabulated_value():
    scores = np.random.default_rng(7).normal([[3], [2.9], [0], [-3]], 1, (4, 14))
    result = critical_difference(scores)
    assert result.distance == pytest.approx(2.569 * np.sqrt(4 * 5 / (6 * 14)), abs=1e-3)
    assert result.p == pytest.approx(stats.friedmanchisquare(*scores).pvalue)
    assert result.mean_ranks == pytest.approx(stats.rankdata(-scores, axis=0).mean(axis=1))
    assert {0, 1} in map(set, result.groups)
    assert not any({0, 3} <= set(group) for group in result.groups)


@pytest.mark.parametrize("entries", [2, 3])
def test_entries_that_always_tie_form_one_group(entries):
    result = critical_difference(np.ones((entries, 5)))
    assert (result.p, result.groups) == (1, [list(range(entries))])


def test_two_entries_get_the_sign_test():
    result = critical_difference(np.array([[1.0] * 8, [0.5] * 7 + [1.0]]))
    assert (result.p, result.groups) == (pytest.approx(2**-6), [])
