"""What one entry did on one dataset."""

from collections.abc import Mapping, Sequence
from typing import Any

from benchmark_core.comparison.explanation import Candidate, Explanation
from benchmark_core.figures.style import (
    INK,
    Figure,
    Series,
    axis,
    empty_figure,
    figure,
    plain,
    rows_axis,
    shorten,
)

MOST_CANDIDATES = 30
_MOST_STEPS = 20
_WRONG = "#b9c1ca"


def picks(explanation: Explanation, entry: Series) -> Figure:
    """How often each candidate was picked, rightly or wrongly."""
    shown = _worth_showing(explanation)
    if not shown:
        return empty_figure()
    parts = {
        "Picked, and true": (entry.colour, [each.picked_rightly for each in shown]),
        "Picked, but extraneous": (_WRONG, [each.picked - each.picked_rightly for each in shown]),
        "True, but missed": ("white", [each.relevant - each.picked_rightly for each in shown]),
    }
    data = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": counts,
            "y": list(range(len(shown))),
            "marker": {
                "color": colour,
                "line": {"color": _WRONG if colour == _WRONG else entry.colour, "width": 1},
            },
            "hovertemplate": f"%{{y}}<br>{name}: %{{x}}<extra></extra>",
        }
        for name, (colour, counts) in parts.items()
    ]
    layout: dict[str, Any] = _by_candidate(shown) | {"barmode": "stack", "showlegend": True}
    layout["xaxis"] = axis("Replicates", range=[0, explanation.replicates * 1.01])
    return figure("picks", data, layout, narrow={"height": layout["height"] + 40})


def pick_order(explanation: Explanation, entry: Series) -> Figure:
    """At which step each candidate was picked."""
    shown = [each for each in _worth_showing(explanation) if each.steps is not None]
    last = max((step for each in shown for step in each.steps or {}), default=0)
    if not last:
        return empty_figure("No order to show.")
    steps = list(range(1, min(last, _MOST_STEPS) + 1))
    cells = {
        "type": "heatmap",
        "x": steps,
        "z": [[(each.steps or {}).get(step) for step in steps] for each in shown],
        "zmin": 0,
        "zmax": explanation.replicates,
        "colorscale": [[0, "#e3e7ec"], [1, entry.colour]],
        "showscale": False,
        "xgap": 1,
        "ygap": 1,
        "texttemplate": "%{z}",
        "hoverongaps": False,
        "hovertemplate": "%{y} at step %{x}: %{z} replicates<extra></extra>",
    }
    layout = _by_candidate(shown) | {"xaxis": axis("Step", dtick=1, showgrid=False, fixedrange=True)}
    return figure("order", [cells], layout | {"plot_bgcolor": "#f8fafb"}, min_width=160 + 22 * len(steps))


def step_scores(searches: Mapping[int, Sequence[Mapping[str, Any]]], entry: Series) -> Figure:
    """A line for each replicate, through the selector's own score at each step."""
    data = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": list(range(1, len(steps) + 1)),
            "y": [step["score"] for step in steps],
            "opacity": 0.55,
            "line": {"color": entry.colour, "width": 1},
            "marker": {
                "color": [entry.colour if step["accepted"] else INK for step in steps],
                "symbol": ["circle" if step["accepted"] else "x-thin-open" for step in steps],
            },
            "hovertext": [f"Replicate {number}: {plain(step['input'])}" for step in steps],
            "hovertemplate": "%{hovertext}<br>score %{y:.4g}<extra></extra>",
        }
        for number, steps in searches.items()
        if steps
    ]
    if not data:
        return empty_figure("No steps were recorded.")
    ticks = {"dtick": 1} if max(map(len, searches.values())) <= _MOST_STEPS else {}
    return figure("steps", data, {"height": 360, "xaxis": axis("Step", **ticks), "yaxis": axis("Score")})


def _worth_showing(explanation: Explanation) -> list[Candidate]:
    return [each for each in explanation.candidates if each.relevant or each.picked][:MOST_CANDIDATES]


def _by_candidate(shown: Sequence[Candidate]) -> dict[str, Any]:
    names = [plain(shorten(each.name)) for each in shown]
    labels = [
        f"<b>{name} ★</b> " if each.relevant else f"{name} " for name, each in zip(names, shown, strict=True)
    ]
    return {"height": 90 + 22 * len(shown), "yaxis": rows_axis(labels)}
