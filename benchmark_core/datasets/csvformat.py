"""A replicate's file: a header, then `ID`, the candidates and the output, to six significant digits."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
lazy import pandas as pd

from benchmark_core.datasets.info import Replicate


@dataclass(frozen=True)
class Cells:
    """Numbers as a file holds them: their text, and the values that a reader gets back from it."""

    text: np.ndarray  # of fixed-width bytes, padded with NULs, each with the comma before it
    values: np.ndarray

    @classmethod
    def of(cls, numbers: np.ndarray) -> Self:
        # Lagged columns repeat each other, so each distinct number is formatted once. Adding 0 clears -0.
        distinct, places = np.unique(numbers + 0.0, return_inverse=True)
        text = [b",%.6g" % number for number in distinct.tolist()]
        values = np.array([float(cell[1:]) for cell in text])
        return cls(np.array(text, dtype=bytes)[places], values[places])


def format_csv(columns: Sequence[str], values: np.ndarray) -> bytes:
    r"""The file of a table whose last column is the output.

    >>> format_csv(["x", "y"], np.array([[1 / 3, 2e-7], [-0.0, 12]]))
    b'ID,x,y\n1,0.333333,2e-07\n2,0,12\n'
    """
    return join_csv(columns, Cells.of(values).text)


def join_csv(columns: Sequence[str], *blocks: np.ndarray) -> bytes:
    """The file whose rows hold the `Cells.text` of these blocks, side by side."""
    header = io.StringIO()
    csv.writer(header, lineterminator="\n").writerow(["ID", *columns])
    rows = len(blocks[0])
    ids = np.arange(1, rows + 1).astype(f"S{len(str(rows))}")
    parts = (ids, *blocks, np.full(rows, b"\n"))
    padded = np.hstack([np.ascontiguousarray(part).reshape(rows, -1).view(np.uint8) for part in parts])
    return header.getvalue().encode() + padded.tobytes().translate(None, b"\0")


def parse_csv(content: bytes, relevant: Iterable[str]) -> Replicate:
    """Read a file in this layout. Users' own tables go through `benchmark_core.tables` instead."""
    table = pd.read_csv(io.BytesIO(content), index_col=0, dtype=float, na_filter=False)
    values = table.to_numpy()
    return as_replicate(list(table.columns), values[:, :-1], values[:, -1], relevant)


def as_replicate(columns: Sequence[str], X: np.ndarray, y: np.ndarray, relevant: Iterable[str]) -> Replicate:
    """Copy into one memory layout, so that sums round alike whether a table was generated or read."""
    inputs = pd.DataFrame(np.array(X, order="F"), columns=list(columns[:-1]), copy=False)
    return Replicate(inputs, pd.Series(y, name=columns[-1], copy=True), tuple(relevant))
