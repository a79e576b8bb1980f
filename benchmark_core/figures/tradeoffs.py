"""Entries against each other: the critical-difference diagram, and accuracy against time."""

from collections.abc import Sequence
from typing import Any

from benchmark_core.comparison.critical import CriticalDifference
from benchmark_core.comparison.efficiency import frontier
from benchmark_core.comparison.ranking import Standing
from benchmark_core.figures.scores import describe, error_bars
from benchmark_core.figures.style import INK, MUTED, Figure, Series, axis, empty_figure, figure

_QUICKEST = 1e-4  # seconds: a logarithmic axis has no place for zero
_LABELLED = 12


def critical_difference_diagram(result: CriticalDifference, series: Sequence[Series]) -> Figure:
    """Entries hang from the axis of mean ranks. A bar joins those that cannot be told apart."""
    ranks, count = result.mean_ranks, len(series)
    top, half = 1 + 0.4 * len(result.groups), (count + 1) // 2
    foot = top + half + 1
    data = [_line([1, 1 + result.distance], [foot, foot], MUTED, 2, "The critical difference")]
    notes = [_note(f"critical difference: {result.distance:.2f}", 1, foot + 0.45, "left")]
    for level, group in enumerate(result.groups):
        ends = [ranks[group[0]] - 0.03, ranks[group[-1]] + 0.03]
        data.append(_line(ends, [0.6 + 0.4 * level] * 2, INK, 4, "Cannot be told apart"))

    right = max(count, 1 + result.distance)
    order = sorted(range(count), key=lambda i: ranks[i])
    # The better half is named on the left and the rest on the right, so that no lines cross.
    for place, i in enumerate(order):
        side, edge, row = ("left", 0.8, place) if place < half else ("right", right + 0.2, count - 1 - place)
        y = top + 0.4 + row + (0 if place < half else 0.5)
        label = f"{series[i].label}: {ranks[i]:.2f}"
        data.append(_line([ranks[i], ranks[i], edge], [0, y, y], series[i].colour, 2, label))
        notes.append(_note(label, edge, y - 0.35, side))

    depth = foot + 1
    ticks = {"tickvals": list(range(1, count + 1)), "ticks": "outside", "showline": True, "linecolor": INK}
    layout = {
        "height": 60 + round(28 * depth),
        "margin": {"l": 10, "r": 10, "t": 50, "b": 10},
        "xaxis": axis("Mean rank over the datasets", side="top", showgrid=False, **ticks)
        | {"range": [0.75, right + 0.25], "fixedrange": True},
        "yaxis": {"visible": False, "range": [depth, 0], "fixedrange": True},
        "annotations": notes,
    }
    return figure("critical-difference", data, layout, min_width=14 * max(len(each.label) for each in series))


def _line(x: list[float], y: list[float], colour: str, width: int, text: str) -> dict[str, Any]:
    trace = {"type": "scatter", "mode": "lines", "x": x, "y": y, "line": {"color": colour, "width": width}}
    return trace | {"hoverinfo": "text", "hovertext": text}


def _note(text: str, x: float, y: float, side: str) -> dict[str, Any]:
    return {
        "text": text,
        "x": x,
        "y": y,
        "xanchor": side,
        "showarrow": False,
        "bgcolor": "white",
        "borderpad": 0,
    }


def accuracy_against_time(standings: Sequence[Standing], series: Sequence[Series], time_title: str) -> Figure:
    """Timed entries, with a staircase through those that none beats on both counts."""
    if not standings:
        return empty_figure("No complete entry has times yet.")
    best = frontier(standings)
    seconds = {each.entry: max(each.seconds or 0, _QUICKEST) for each in standings}
    steps = sorted((seconds[each.entry], each.sa) for each in standings if each.entry in best)
    staircase = _line([x for x, _ in steps], [y for _, y in steps], MUTED, 1, "")
    data = [
        staircase | {"line": {"color": MUTED, "width": 1, "dash": "dot", "shape": "hv"}, "showlegend": False}
    ]
    for standing, entry in zip(standings, series, strict=True):
        point = {
            "type": "scatter",
            "mode": "markers",
            "name": entry.label,
            "showlegend": len(standings) <= _LABELLED or standing.entry in best,
            "x": [seconds[standing.entry]],
            "y": [standing.sa],
            "error_y": error_bars([standing], entry.colour),
            "marker": {"color": entry.colour, "symbol": entry.symbol, "size": 11},
            "hoverinfo": "text",
            "hovertext": f"{entry.label}<br>{describe(standing)}<br>{standing.seconds:.3g} s",
        }
        data.append(point)
    time = axis(time_title, type="log", minorloglabels="complete", exponentformat="none")
    layout = {"height": 420, "showlegend": True, "xaxis": time, "yaxis": axis("SA")}
    return figure("efficiency", data, layout, narrow={"xaxis": time | {"nticks": 4}})
