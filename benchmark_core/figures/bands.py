"""The layout of the score figures: a titled band for each dataset, and in it a line for each entry.

Lying on its side like this, a figure grows downwards and needs no room for labels, so it suits any
number of datasets and any screen.
"""

import math
from collections.abc import Sequence
from typing import Any

from benchmark_core.figures.style import GRID, Series, axis, on_panel, panel_axes, panel_grid, plain

_TITLE, _PADDING, _AXIS, _LEGEND_LINE = 20, 8, 56, 22  # pixels, as are the units of the y axes


class Bands:
    """With one title alone, each entry gets a band under its own name, and no legend is needed."""

    def __init__(self, titles: Sequence[str], series: Sequence[Series], *, line: int, split: bool) -> None:
        self.by_entry = len(titles) == 1
        self.titles = [each.label for each in series] if self.by_entry else [plain(title) for title in titles]
        self.line = 16 if self.by_entry else line
        self._lines = 1 if self.by_entry else len(series)
        self._band = _TITLE + self._lines * self.line + _PADDING
        self.panels = min(3, math.ceil(len(titles) / 3)) if split else 1
        self._per_panel = math.ceil(len(self.titles) / self.panels)

    def place(self, entry: int, group: int) -> tuple[int, float]:
        """The panel and the height of an entry's line in a group."""
        band, line = (entry, 0) if self.by_entry else (group, entry)
        panel, row = divmod(band, self._per_panel)
        return panel, row * self._band + _TITLE + (line + 0.5) * self.line

    def by_panel(self, entry: int, groups: Sequence[int]) -> dict[int, dict[int, float]]:
        """For each panel, the heights of an entry's lines by group."""
        panels: dict[int, dict[int, float]] = {}
        for group in groups:
            panel, y = self.place(entry, group)
            panels.setdefault(panel, {})[group] = y
        return panels

    def layout(self, x_titles: Sequence[str], x_range: Sequence[float], *, columns: int) -> dict[str, Any]:
        """A panel for each of `x_titles`."""
        height = self._per_panel * self._band
        rules = {"tickvals": list(range(0, height + 1, self._band)), "gridcolor": "#b9c1ca"}
        y = axis(range=[height + 1, -1], showticklabels=False, fixedrange=True, **rules)
        layout = self.arranged(len(x_titles), columns) | {"showlegend": not self.by_entry}
        for panel, title in enumerate(x_titles):
            layout |= panel_axes(panel, axis(title, range=list(x_range), gridcolor=GRID, tickangle=0), y)
        return layout | {"annotations": [self._heading(band) for band in range(len(self.titles))]}

    def arranged(self, panels: int, columns: int, legend_columns: int = 5) -> dict[str, Any]:
        layout = panel_grid(panels, columns, self._per_panel * self._band, xgap=0.1, gap=_AXIS)
        legend = 0 if self.by_entry else math.ceil(self._lines / legend_columns) * _LEGEND_LINE
        return layout | {"height": layout["height"] + legend}

    def _heading(self, band: int) -> dict[str, Any]:
        panel, row = divmod(band, self._per_panel)
        axes = on_panel(panel)
        return {
            "text": self.titles[band],
            "xref": f"{axes['xaxis']} domain",
            "yref": axes["yaxis"],
            "x": 0,
            "y": row * self._band + 2,
            "xanchor": "left",
            "yanchor": "top",
            "showarrow": False,
            "bgcolor": "white",
            "borderpad": 0,
        }


def in_legend(series: Series, panel: int, *, shown: bool) -> dict[str, Any]:
    """What makes a trace one of an entry's, which the legend hides and shows together."""
    return on_panel(panel) | {"name": series.label, "legendgroup": series.label, "showlegend": shown}
