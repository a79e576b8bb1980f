import numpy as np
import pytest

from benchmark_core import DATASETS
from benchmark_core.comparison.guidance import Situation, by_property, cautions, most_similar
from tests.core.comparison.boards import Results, info

SUITE = list(DATASETS.values())


def test_every_dataset_is_nearest_to_its_own_description():
    for each in SUITE:
        neighbours = most_similar(Situation(each.n, each.p, each.properties), SUITE)
        assert {n.info.name: n.distance for n in neighbours}[each.name] == 0


def test_equally_near_datasets_are_all_kept():
    assert len(most_similar(Situation(100, 10), [info(f"D{j}") for j in range(8)])) == 8


@pytest.mark.parametrize(
    ("situation", "datasets", "algorithms", "expected"),
    [
        (Situation(250, 10, ["nonlinear"]), SUITE, 2, []),
        (Situation(250, 10, ["nonlinear"]), SUITE, 1, ["Too few results"]),
        (Situation(250, 10, ["nonlinear"]), SUITE[12:14], 2, ["Too few datasets"]),
        (Situation(10**7, 10**4), SUITE, 2, ["No dataset is close"]),
        (Situation(4000, 160, ["collinear", "interdependent"]), SUITE, 2, ["None of the most similar"]),
    ],
)
def test_cautions(situation, datasets, algorithms, expected):
    notes = cautions(situation, most_similar(situation, datasets), algorithms)
    assert len(notes) == len(expected)
    assert all(map(str.startswith, notes, expected, strict=True))


def test_scores_by_property_need_every_dataset_that_has_it():
    infos = [info("A", properties=("nonlinear",)), info("B", n=20)]
    k = np.array([[[3, 3], [0, 0]], [[0, 0], [3, -1]]])
    groups = by_property(Results(k, 0, infos).grid, 0.7)
    assert {g.label: {entry: round(s.sa, 9) for entry, s in g.standings.items()} for g in groups} == {
        "All datasets": {1: 0.65},
        "Non-linear": {1: 1, 2: 0.3},
        "N/P under 10": {1: 0.3},
    }
