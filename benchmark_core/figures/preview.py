"""A first look at a dataset."""

import math

from benchmark_core.datasets.info import Replicate
from benchmark_core.figures.style import (
    BLUE,
    Figure,
    axis,
    figure,
    on_panel,
    panel_axes,
    panel_grid,
    plain,
    shorten,
)

_MOST_PANELS, _UNKNOWN_PANELS, _MOST_POINTS = 12, 4, 600


def data_preview(replicate: Replicate) -> Figure:
    """The output against each true input, or against the first candidates where the truth is secret."""
    names = list(replicate.relevant[:_MOST_PANELS] or replicate.X.columns[:_UNKNOWN_PANELS])
    rows = slice(None, None, math.ceil(len(replicate.y) / _MOST_POINTS))
    y, output = replicate.y.iloc[rows].tolist(), plain(shorten(str(replicate.y.name)))
    columns = len(names) if len(names) <= 5 else 4
    layout = panel_grid(len(names), columns, 220, xgap=0.25, gap=64)
    data = []
    for panel, name in enumerate(names):
        points = {"type": "scatter", "mode": "markers", "x": replicate.X[name].iloc[rows].tolist(), "y": y}
        marker = {"color": BLUE, "size": 4, "opacity": 0.45}
        data.append(points | on_panel(panel) | {"marker": marker, "hoverinfo": "x+y"})
        layout |= panel_axes(panel, axis(plain(shorten(name))), axis(output if panel % columns == 0 else ""))
    return figure("data", data, layout, narrow=panel_grid(len(names), 1, 170, xgap=0, gap=64))
