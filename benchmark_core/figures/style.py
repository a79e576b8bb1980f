"""The look that all figures share, and each algorithm's colour."""

import html
import math
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

Figure = dict[str, Any]

INK, MUTED, GRID = "#1c2733", "#55616e", "#e3e7ec"
BLUE, ORANGE = "#0072B2", "#E69F00"
# Viridis, from dark for high values, so that strength reads as ink on paper.
SHADES = [[0, "#fde725"], [0.25, "#5ec962"], [0.5, "#21918c"], [0.75, "#3b528b"], [1, "#440154"]]

# Okabe and Ito's colours are kept for the built-in algorithms, and Paul Tol's serve the others.
_OWN_COLOURS = {
    "pmi": BLUE,
    "iis": "#D55E00",
    "pcis": "#56B4E9",
    "lasso": ORANGE,
    "boruta": "#009E73",
    "knncmi": "#CC79A7",
    "swap": "#332288",
    "selecteverything": "#555555",
    "selectnothing": "#999999",
}
_OTHER_COLOURS = ("#882255", "#999933", "#44AA99", "#AA4499", "#117733", "#CC6677", "#DDCC77")
# A marker and a hatching tell apart algorithms that have to share a colour.
_MARKS = (("square", "/"), ("diamond", "\\"), ("triangle-up", "x"), ("cross", "."), ("star", "|"))
_LONGEST_LABEL = 32


@dataclass(frozen=True)
class Series:
    """How one entry appears in a figure. `label` is already safe for Plotly."""

    label: str
    colour: str
    symbol: str = "circle"
    hatching: str = ""


def look(algorithm: str) -> tuple[str, str, str]:
    """An algorithm's colour, marker and hatching, which follow from its name alone."""
    key = "".join(filter(str.isalnum, algorithm.casefold()))
    if key in _OWN_COLOURS:
        return _OWN_COLOURS[key], "circle", ""
    mark, colour = divmod(zlib.crc32(key.encode()), len(_OTHER_COLOURS))
    return _OTHER_COLOURS[colour], *_MARKS[mark % len(_MARKS)]


def name_series(entries: Iterable[tuple[int, str, str]]) -> list[Series]:
    """Series for (entry number, algorithm, remark). Labels that would be alike get their numbers."""
    named = [(number, name, shorten(name) + (f" ({note})" if note else "")) for number, name, note in entries]
    uses = Counter(label for *_, label in named)
    return [
        Series(plain(f"{label} #{number}" if uses[label] > 1 else label), *look(name))
        for number, name, label in named
    ]


def shorten(text: str) -> str:
    return text if len(text) <= _LONGEST_LABEL else f"{text[: _LONGEST_LABEL - 1]}…"


def plain(text: str) -> str:
    """Plotly reads links and other markup in any label, and TeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def axis(title: str = "", **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 6},
        "gridcolor": GRID,
        "zeroline": False,
        "automargin": True,
    } | options


def named_axis(labels: list[str], **options: Any) -> dict[str, Any]:
    """Names at 0, 1, 2... A category axis would merge equal names, and read some as dates."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels}
    return axis(**ticks, showgrid=False, fixedrange=True) | options


def rows_axis(labels: list[str], **options: Any) -> dict[str, Any]:
    """Names from the top down."""
    return named_axis(labels, range=[len(labels) - 0.5, -0.5]) | options


def on_panel(panel: int) -> dict[str, str]:
    """What ties a trace to the axes of a panel, counted from 0."""
    number = panel + 1 if panel else ""
    return {"xaxis": f"x{number}", "yaxis": f"y{number}"}


def panel_axes(panel: int, x: dict[str, Any], y: dict[str, Any]) -> dict[str, Any]:
    number = panel + 1 if panel else ""
    return {f"xaxis{number}": x, f"yaxis{number}": y}


def panel_grid(panels: int, columns: int, row_height: int, xgap: float, gap: int) -> dict[str, Any]:
    """Panels in rows that lie `gap` pixels apart."""
    rows = math.ceil(panels / columns)
    grid = {"rows": rows, "columns": columns, "pattern": "independent", "xgap": xgap}
    return {"grid": grid | {"ygap": gap / (row_height + gap)}, "height": rows * (row_height + gap)}


def figure(
    filename: str,
    data: list[dict[str, Any]],
    layout: dict[str, Any],
    *,
    narrow: dict[str, Any] | None = None,
    min_width: int = 0,
) -> Figure:
    """`narrow` replaces parts of the layout on a phone. Below `min_width` the figure scrolls."""
    shared = {
        "font": {"family": "system-ui, Helvetica, Arial, sans-serif", "size": 12, "color": INK},
        "paper_bgcolor": "white",
        "plot_bgcolor": "white",
        "margin": {"l": 10, "r": 14, "t": 10, "b": 44},
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "font": {"color": INK}, "align": "left"},
        "showlegend": False,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "meta": {"filename": f"ivsbench-{filename}", "narrow": narrow or {}, "min_width": min_width},
    }
    return {"data": data, "layout": shared | layout}


def empty_figure(message: str = "No results to draw yet.") -> Figure:
    note = {"text": message, "showarrow": False, "font": {"size": 14, "color": MUTED}}
    hidden = {"visible": False}
    return figure("empty", [], {"height": 120, "xaxis": hidden, "yaxis": hidden, "annotations": [note]})
