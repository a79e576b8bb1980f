"""One table, as CSV, JSON or LaTeX."""

import csv
import io
import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from benchmark_core.exports.latex import escape

type Cell = str | float | bool | None


@dataclass(frozen=True)
class Table:
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    about: dict[str, Any] = field(default_factory=dict)  # what the numbers were computed on
    printed: Sequence[str] = ()  # the columns for LaTeX, where all would not fit a page
    decimals: int = 3  # in LaTeX; the other forms keep every digit

    def to_csv(self) -> str:
        text = io.StringIO()
        csv.writer(text).writerows([inert(cell) for cell in row] for row in [self.columns, *self.rows])
        return text.getvalue()

    def to_json(self) -> str:
        records = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
        return json.dumps(self.about | {"rows": records}, ensure_ascii=False, allow_nan=False)

    def to_latex(self) -> str:
        """A tabular that needs no package."""
        places = [self.columns.index(name) for name in self.printed] or range(len(self.columns))
        align = "".join("l" if any(isinstance(row[j], str) for row in self.rows) else "r" for j in places)
        header = [_HEADINGS.get(self.columns[j]) or escape(self.columns[j]) for j in places]
        body = [[self._typeset(row[j]) for j in places] for row in self.rows]
        head, *lines = (" & ".join(cells) + r" \\" for cells in [header, *body])
        comments = [f"% {name}: {json.dumps(value)}" for name, value in self.about.items()]
        table = [rf"\begin{{tabular}}{{{align}}}", r"\hline", head, r"\hline", *lines, r"\hline"]
        return "\n".join([*comments, *table, r"\end{tabular}", ""])

    def _typeset(self, cell: Cell) -> str:
        if cell is None:
            return "--"
        if isinstance(cell, bool):
            return "yes" if cell else "no"
        if isinstance(cell, float):
            least = 10**-self.decimals
            return f"$<{least}$" if 0 < cell < least / 2 else f"${cell:.{self.decimals}f}$"
        return escape(str(cell))


_HEADINGS = {
    "sa": "SA",
    "sa_c": "SA$_c$",
    "sa_e": "SA$_e$",
    "low": r"2.5\%",
    "high": r"97.5\%",
    "p_holm": "$p$ (Holm)",
    "cohens_d": "$d_z$",
} | {name: name.title() for name in ("rank", "algorithm", "origin", "dataset", "seconds", "difference")}


def inert(cell: Cell) -> Cell:
    """Spreadsheets run text that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{cell}"
    return cell
