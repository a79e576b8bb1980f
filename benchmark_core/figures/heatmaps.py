"""Every entry on every dataset."""

import html
import math
from collections.abc import Sequence

from benchmark_core.comparison.grid import Floats
from benchmark_core.figures.style import (
    INK,
    Figure,
    Series,
    empty_figure,
    figure,
    named_axis,
    plain,
    rows_axis,
    shorten,
)

# Orange to blue, turning at the score of selecting everything, and pale enough to print numbers on.
_SHADES = [[0, "#e08a1e"], [0.5, "#f7dfb5"], [0.7, "#f4f3ee"], [0.85, "#c3dfec"], [1, "#62abd2"]]
_PHONE_LABEL = 12  # characters


def heatmap(sa: Floats, series: Sequence[Series], datasets: Sequence[str]) -> Figure:
    """Mean SA, with a row an entry and a column a dataset. A cell with NaN stays blank."""
    if not sa.size:
        return empty_figure()
    cells = {
        "type": "heatmap",
        "z": [[None if math.isnan(score) else score for score in row] for row in sa.round(4).tolist()],
        "coloraxis": "coloraxis",
        "xgap": 1,
        "ygap": 1,
        "hoverongaps": False,
        "hovertemplate": "%{y} on %{x}<br>SA %{z:.3f}<extra></extra>",
    }
    labels = [each.label for each in series]
    columns = named_axis([plain(name) for name in datasets], side="top", range=[-0.5, len(datasets) - 0.5])
    colours = {"cmin": 0, "cmax": 1, "colorscale": _SHADES}
    layout = {
        "height": 130 + 24 * len(series),
        "margin": {"l": 10, "r": 30, "t": 120, "b": 10},
        "xaxis": columns | {"tickangle": -50},
        "yaxis": rows_axis(labels, ticklabelstandoff=6),
        "coloraxis": colours | {"showscale": False},
        # The cells' numbers are set here and not in the trace, so that a phone can do without them.
        "template": {
            "data": {"heatmap": [{"texttemplate": "%{z:.2f}", "textfont": {"size": 10, "color": INK}}]}
        },
    }
    scale = {"orientation": "h", "thickness": 8, "y": 0, "yanchor": "top", "outlinewidth": 0}
    narrow = {
        "height": 160 + 14 * len(series),
        "margin": {"l": 0, "r": 0, "t": 110, "b": 50},
        "xaxis": columns | {"tickangle": -90, "tickfont": {"size": 9}},
        "yaxis": rows_axis(
            [plain(shorten(html.unescape(text), _PHONE_LABEL)) for text in labels], tickfont={"size": 9}
        ),
        "coloraxis": colours | {"colorbar": scale},
        "template": {},
        "meta": {"min_width": 0},
    }
    min_width = 7 * max(map(len, labels)) + 28 * len(datasets)
    return figure("heatmap", [cells], layout, narrow=narrow, min_width=min_width)
