"""Scores by entry and dataset: the paper's two figures, and intervals."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from benchmark_core.comparison.grid import Floats
from benchmark_core.comparison.ranking import Standing
from benchmark_core.figures.bands import Bands, in_legend
from benchmark_core.figures.style import (
    Figure,
    Series,
    empty_figure,
    figure,
    plain,
)
from benchmark_core.scoring import Accuracy

SCORE_NAMES = ("SA", "SA<sub>c</sub>", "SA<sub>e</sub>")


def boxplots(scores: Floats, series: Sequence[Series], datasets: Sequence[str]) -> Figure:
    """The paper's Figure 1, from SA by entry, dataset and replicate (NaN where missing)."""
    present = np.isfinite(scores).sum(axis=2)
    if not present.any():
        return empty_figure()
    bands = Bands(datasets, series, line=12, split=True)
    data = []
    for i, entry in enumerate(series):
        panels = bands.by_panel(i, np.flatnonzero(present[i]).tolist())
        for panel, heights in panels.items():
            samples = [scores[i, j][np.isfinite(scores[i, j])] for j in heights]
            box, crossbar = _box(samples, entry, [datasets[j] for j in heights], bands.line)
            y = {"y": list(heights.values())}
            data.append(box | y | in_legend(entry, panel, shown=panel == min(panels)))
            data.append(crossbar | y | in_legend(entry, panel, shown=False))
    return _banded("figure-1", data, bands, np.nanmin(scores))


def _box(samples: list[Floats], entry: Series, names: list[str], line: int) -> list[dict[str, Any]]:
    low, q1, q3, high = np.array([np.percentile(each, [0, 25, 75, 100]) for each in samples]).T.tolist()
    means = [float(each.mean()) for each in samples]
    box = {
        "type": "box",
        "orientation": "h",
        "lowerfence": low,
        "q1": q1,
        # Plotly drops a box whose middle line lies outside it, as a mean can. So that line is
        # hidden in the box's edge, and the crossbar is a trace of its own.
        "median": q1,
        "q3": q3,
        "upperfence": high,
        "width": line - 4,
        "whiskerwidth": 0.6,
        "line": {"color": entry.colour, "width": 1},
        "fillcolor": entry.fill,
        "hoverinfo": "skip",
    }
    crossbar = {
        "type": "scatter",
        "mode": "markers",
        "x": means,
        "marker": {"symbol": "line-ns", "size": line * 0.7, "line": {"color": entry.colour, "width": 4}},
        "hoverinfo": "text",
        "hovertext": [
            f"{entry.label} on {plain(name)}<br>mean {means[j]:.3f} of {len(samples[j])} replicates"
            f"<br>quartiles {q1[j]:.3f} to {q3[j]:.3f}<br>range {low[j]:.3f} to {high[j]:.3f}"
            for j, name in enumerate(names)
        ],
    }
    return [box, crossbar]


def bars(scores: Accuracy, series: Sequence[Series], datasets: Sequence[str]) -> Figure:
    """The paper's Figure 2, from mean scores by entry and dataset (NaN where missing)."""
    if not np.isfinite(scores.sa).any():
        return empty_figure()
    bands = Bands(datasets, series, line=7, split=False)
    data = []
    for i, entry in enumerate(series):
        present = np.flatnonzero(np.isfinite(scores.sa[i])).tolist()
        for panel, (name, score) in enumerate(zip(SCORE_NAMES, scores, strict=True)):
            trace = {
                "type": "bar",
                "orientation": "h",
                "x": score[i, present].tolist(),
                "y": [bands.place(i, j)[1] for j in present],
                "width": bands.line - 1,
                "marker": {"color": entry.colour, "pattern": _hatched(entry)},
                "hoverinfo": "text",
                "hovertext": [
                    f"{entry.label} on {plain(datasets[j])}<br>{name} {score[i, j]:.3f}" for j in present
                ],
            }
            data.append(trace | in_legend(entry, panel, shown=panel == 0))
    layout = bands.layout(SCORE_NAMES, [0, 1.01], columns=3)
    for name in ("xaxis", "xaxis2", "xaxis3"):
        layout[name] |= {
            "side": "top",
            "tickvals": [0.5, 1],
        }  # in a tall figure, say first which score is which
    layout |= {"barmode": "overlay", "margin": {"l": 10, "r": 14, "t": 46, "b": 10}, "legend": _LEGEND_ON_TOP}
    return figure("figure-2", data, layout, narrow=bands.arranged(3, 3, legend_columns=2))


_LEGEND_ON_TOP = {"orientation": "h", "x": 0, "yref": "container", "y": 1, "yanchor": "top"}


def _hatched(entry: Series) -> dict[str, Any]:
    return {"shape": entry.hatching, "fillmode": "overlay", "fgcolor": "white", "size": 6, "solidity": 0.2}


def intervals(groups: Mapping[str, Sequence[Standing | None]], series: Sequence[Series]) -> Figure:
    """SA with its interval. Each group of datasets has a standing, or None, for each of `series`."""
    titles, data, least = list(groups), [], 1.0
    bands = Bands(titles, series, line=13, split=True)
    for i, entry in enumerate(series):
        standings = {j: each for j, group in enumerate(groups.values()) if (each := group[i])}
        panels = bands.by_panel(i, list(standings))
        for panel, heights in panels.items():
            shown = [standings[j] for j in heights]
            trace = {
                "type": "scatter",
                "mode": "markers",
                "x": [each.sa for each in shown],
                "y": list(heights.values()),
                "error_x": error_bars(shown, entry.colour),
                "marker": {"color": entry.colour, "symbol": entry.symbol, "size": 8},
                "hoverinfo": "text",
                "hovertext": [f"{entry.label}<br>{describe(each)}" for each in shown],
            }
            data.append(trace | in_legend(entry, panel, shown=panel == min(panels)))
            least = min(least, *((each.sa_interval or (each.sa,))[0] for each in shown))
    return _banded("properties", data, bands, least) if data else empty_figure()


def error_bars(standings: Sequence[Standing], colour: str) -> dict[str, Any]:
    spans = [(each.sa, *(each.sa_interval or (each.sa, each.sa))) for each in standings]
    above, below = [high - sa for sa, _, high in spans], [sa - low for sa, low, _ in spans]
    return {"array": above, "arrayminus": below, "color": colour, "width": 0, "thickness": 1.5}


def describe(standing: Standing) -> str:
    interval = " ({:.3f} to {:.3f})".format(*standing.sa_interval) if standing.sa_interval else ""
    return f"SA {standing.sa:.3f}{interval}"


def _banded(filename: str, data: list[dict[str, Any]], bands: Bands, least: float) -> Figure:
    x_range = [min(float(least), 0.8) - 0.03, 1.02]
    layout = bands.layout(["SA"] * bands.panels, x_range, columns=bands.panels)
    return figure(filename, data, layout, narrow=bands.arranged(bands.panels, 1, legend_columns=2))
