import json
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go
import pytest

from benchmark_core import load_replicate
from benchmark_core.comparison.critical import critical_difference
from benchmark_core.comparison.explanation import explain
from benchmark_core.comparison.ranking import Ranking
from benchmark_core.figures import data_preview, heatmaps, scores, selections, tradeoffs
from benchmark_core.figures.style import colour_of, empty_figure, name_series
from benchmark_core.selectors import SELECTORS
from tests.core.comparison.boards import Results, random_results

MARKUP = '<a href="//x">$x$</a>'
SERIES = name_series([(1, MARKUP, ""), (2, "PMI", ""), (3, "PMI", "")])


def every_figure(datasets):
    results = random_results(entries=3, datasets=datasets, replicates=5, seconds=[0, 1, 2])
    names = [MARKUP, *"ABCDEFGHI"][:datasets]
    means, rows = results.grid.scores(0.7), Ranking(results.grid)[:]
    sa = results.scores()
    sa[0, 0] = sa[1, 0, :2] = means.sa[0, 0] = np.nan
    summary = explain({1: [MARKUP, "b"]}, {1: ["b"]}, [MARKUP, "b"], ordered=True)
    steps = [
        {"input": MARKUP, "score": 0.4, "accepted": True},
        {"input": "b", "score": None, "accepted": False},
    ]
    return [
        scores.boxplots(sa, SERIES, names),
        scores.bars(means, SERIES, names),
        heatmaps.heatmap(means.sa, SERIES, names),
        scores.intervals({name: [None, *rows[1:]] for name in names}, SERIES),
        tradeoffs.critical_difference_diagram(critical_difference(results.grid.scores(0.7).sa), SERIES),
        tradeoffs.accuracy_against_time(rows, SERIES, "Seconds"),
        selections.picks(summary, SERIES[0]),
        selections.pick_order(summary, SERIES[0]),
        selections.step_scores({1: steps, 2: []}, SERIES[0]),
        data_preview(load_replicate("AR9_70", 1)),
    ]


@pytest.mark.parametrize("datasets", [1, 8])
def test_figures_are_valid_plotly_and_strict_json_without_users_markup(datasets):
    for figure in every_figure(datasets):
        assert go.Figure(figure).data
        go.Layout(figure["layout"]["meta"]["narrow"])
        text = json.dumps(figure, allow_nan=False)
        assert "<a " not in text
        assert "$" not in text


def test_figure_1_marks_the_mean_even_outside_the_quartiles():
    sa = Results([[[3] * 9 + [0]]], 0).scores()
    box, crossbar = scores.boxplots(sa, SERIES[:1], ["D"])["data"]
    assert [box[name][0] for name in ("lowerfence", "q1", "median", "q3", "upperfence")] == pytest.approx(
        [0.3, 1, 1, 1, 1]
    )
    assert crossbar["x"] == pytest.approx([0.93])


def test_figure_2_has_the_three_scores():
    means = Results([[[3, 3], [2, 2]]], [[[7, 7], [0, 0]]]).grid.scores(0.7)
    traces = scores.bars(means, SERIES[:1], ["A", "B"])["data"]
    assert np.array([trace["x"] for trace in traces]) == pytest.approx(
        np.array([[0.7, 0.65], [1, 0.5], [0, 1]])
    )


def test_no_results_give_a_message():
    assert scores.boxplots(np.empty((0, 2, 3)), [], ["A", "B"]) == empty_figure()
    assert go.Figure(empty_figure()).layout.annotations[0].text == "No results to draw yet."


def test_built_in_algorithms_have_colours_of_their_own():
    colours = {colour_of(selector.label) for selector in SELECTORS.values()}
    assert len(colours) == len(SELECTORS)
    assert colours.isdisjoint(colour_of(f"method {number}") for number in range(100))


def test_namesakes_share_a_colour_but_not_a_label():
    assert [each.label for each in SERIES[1:]] == ["PMI #2", "PMI #3"]
    assert SERIES[1].colour == SERIES[2].colour
    assert SERIES[1].hatching != SERIES[2].hatching


def test_the_preview_shows_the_true_inputs_only_where_they_are_known():
    def inputs(replicate):
        return [each.title.text for each in go.Figure(data_preview(replicate)).select_xaxes()]

    replicate = load_replicate("AR9_70", 1)
    assert inputs(replicate) == list(replicate.relevant)
    assert inputs(replace(replicate, relevant=())) == list(replicate.X.columns[:4])
