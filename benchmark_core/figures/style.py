"""The look that all figures share, and each algorithm's colour."""

import html
import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import Any

type Figure = dict[str, Any]

INK, MUTED, GRID = "#1c2733", "#55616e", "#e3e7ec"
BLUE, ORANGE = "#0072B2", "#E69F00"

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
# A marker, a hatching and a depth of fill tell apart the entries of a figure that share a colour.
_MARKS = (("circle", "", 0.4), ("square", "/", 0), ("diamond", "x", 0.75), ("triangle-up", ".", 0.18))
_LONGEST_LABEL = 26


@dataclass(frozen=True)
class Series:
    """How one entry appears in a figure. `label` is already safe for Plotly."""

    label: str
    colour: str
    symbol: str
    hatching: str
    depth: float

    @property
    def fill(self) -> str:
        red, green, blue = bytes.fromhex(self.colour[1:])
        return f"rgba({red},{green},{blue},{self.depth})"


def colour_of(algorithm: str) -> str:
    """An algorithm's colour, which follows from its name alone and so is the same everywhere.

    >>> colour_of("PMI (max_inputs=5)") == colour_of("pmi")
    True
    """
    key = "".join(filter(str.isalnum, algorithm.casefold().partition("(")[0]))
    return _OWN_COLOURS.get(key, _OTHER_COLOURS[zlib.crc32(key.encode()) % len(_OTHER_COLOURS)])


def name_series(entries: Iterable[tuple[int, str, str]]) -> list[Series]:
    """Series for (entry number, algorithm, remark). Labels that would be alike get their numbers."""
    named = [(number, name, shorten(name) + (f" ({note})" if note else "")) for number, name, note in entries]
    uses = Counter(label for *_, label in named)
    marks: defaultdict[str, Iterator[tuple[str, str, float]]] = defaultdict(lambda: cycle(_MARKS))
    series = []
    for number, name, label in named:
        colour, unique = colour_of(name), f"{label} #{number}" if uses[label] > 1 else label
        series.append(Series(plain(unique), colour, *next(marks[colour])))
    return series


def shorten(text: str, longest: int = _LONGEST_LABEL) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def plain(text: str) -> str:
    """Plotly reads links and other markup in any label, and TeX between dollar signs."""
    return html.escape(text, quote=False).replace("$", "&#36;")


def axis(title: str = "", /, **options: Any) -> dict[str, Any]:
    return {
        "title": {"text": title, "standoff": 6},
        "gridcolor": GRID,
        "zeroline": False,
        "automargin": True,
    } | options


def named_axis(labels: list[str], **options: Any) -> dict[str, Any]:
    """Names at 0, 1, 2... A category axis would merge equal names, and read some as dates."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": labels}
    return axis(**ticks, showgrid=False, ticks="", fixedrange=True) | options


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
        "modebar": {"bgcolor": "white", "color": MUTED, "activecolor": INK},
        "showlegend": False,
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "meta": {"filename": f"ivsbench-{filename}", "narrow": narrow or {}, "min_width": min_width},
    }
    return {"data": data, "layout": shared | layout}


def empty_figure(message: str = "No results to draw yet.") -> Figure:
    note = {"text": message, "showarrow": False, "font": {"size": 14, "color": MUTED}}
    hidden = {"visible": False}
    return figure("empty", [], {"height": 120, "xaxis": hidden, "yaxis": hidden, "annotations": [note]})
