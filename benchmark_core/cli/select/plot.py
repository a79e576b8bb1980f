"""The page that `ivs select --plot` writes: one file, which needs no network."""

from html import escape
from math import ceil

import plotly.graph_objects as go
from plotly.subplots import make_subplots

from benchmark_core.cli.select.candidates import Candidates
from benchmark_core.selectors.running import Outcome

MAX_POINTS, MAX_PANELS, PANELS_A_ROW = 5000, 12, 3
CHOSEN, DROPPED = "#0072b2", "#a6adb4"
STYLE = "body { font: 16px/1.5 system-ui, sans-serif; max-width: 64rem; margin: auto; padding: 1rem }"


def selection_page(label: str, table: Candidates, outcome: Outcome, notes: list[str]) -> str:
    target = escape(str(table.y.name))
    figures = {"The search, step by step": _steps(outcome)} if outcome.steps else {}
    if outcome.selected:
        sample = f", on {MAX_POINTS:,} rows drawn at random" if len(table.y) > MAX_POINTS else ""
        figures[f"{target} against each selected input{sample}"] = _scatters(
            table, outcome.selected[:MAX_PANELS]
        )
    sections = (
        f"<h2>{title}</h2>"
        + figure.to_html(full_html=False, include_plotlyjs=not place, config={"displaylogo": False})
        for place, (title, figure) in enumerate(figures.items())
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>Inputs for {target}</title><style>{STYLE}</style>
</head>
<body>
<h1>Inputs for {target}</h1>
<p>{escape(label)} selected <strong>{escape(", ".join(outcome.selected)) or "nothing"}</strong>
from {table.X.shape[1]:,} candidates, on {len(table.y):,} rows.</p>
{"".join(sections)}
<ul>{"".join(f"<li>{escape(note)}</li>" for note in notes)}</ul>
</body>
</html>
"""


def _label(name: object) -> str:
    """Plotly reads tags in labels, and does not know the entities for quotes."""
    return escape(str(name), quote=False)


def _steps(outcome: Outcome) -> go.Figure:
    figure = make_subplots(rows=1, cols=2, shared_yaxes=True, horizontal_spacing=0.04)
    steps = [step | {"label": f"{n}. {_label(step['input'])}"} for n, step in enumerate(outcome.steps, 1)]
    for column, (key, title) in enumerate([("score", "Score"), ("r2", "R² after the step")], 1):
        for name, accepted, colour in [("Accepted", True, CHOSEN), ("Not accepted", False, DROPPED)]:
            group = [step for step in steps if step["accepted"] == accepted]
            bars = go.Bar(
                x=[step[key] for step in group], y=[step["label"] for step in group], orientation="h"
            )
            bars.update(name=name, legendgroup=name, showlegend=column == 1, marker_color=colour)
            figure.add_trace(bars.update(texttemplate="%{x:.3f}"), row=1, col=column)
        figure.update_xaxes(title=title, row=1, col=column)
    figure.update_yaxes(type="category", categoryarray=[step["label"] for step in reversed(steps)])
    return _styled(figure, 110 + 32 * len(steps)).update_layout(barmode="overlay")


def _scatters(table: Candidates, names: tuple[str, ...]) -> go.Figure:
    rows = ceil(len(names) / PANELS_A_ROW)
    figure = make_subplots(
        rows, min(len(names), PANELS_A_ROW), shared_yaxes=True, vertical_spacing=0.25 / rows
    )
    y = table.y.sample(min(MAX_POINTS, len(table.y)), random_state=0)
    for place, name in enumerate(names):
        cell = {"row": place // PANELS_A_ROW + 1, "col": place % PANELS_A_ROW + 1}
        marker = {"color": CHOSEN, "size": 4, "opacity": 0.5}
        figure.add_scatter(x=table.X[name].loc[y.index], y=y, mode="markers", marker=marker, name="", **cell)
        figure.update_xaxes(title=_label(name), **cell)
    figure.update_yaxes(title=_label(y.name), col=1)
    return _styled(figure, 40 + 300 * rows).update_layout(showlegend=False)


def _styled(figure: go.Figure, height: int) -> go.Figure:
    return figure.update_layout(template="plotly_white", height=height, margin={"t": 20, "r": 10})
