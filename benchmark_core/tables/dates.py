"""A column of dates, in the spelling that the whole column decides."""

import re

import numpy as np
import pandas as pd

from benchmark_core.tables.numbers import Column
from benchmark_core.tables.reading import Reading, quoted
from benchmark_core.tables.spelling import DATE, is_gap, plain

_NUMERIC = (("%d %m %Y", "%m %d %Y"), ("%d %m %y", "%m %d %y"))  # day first, month first
_PLAIN = ("%Y %m %d", "%Y %m", "%m %Y", "%d %b %Y", "%b %d %Y", "%d %b %y", "%b %Y", "%b %y")
_PARTS = re.compile(r"[0-9]+|(?<![a-z])[a-z]{3}")
# The ranges in which a number under a heading such as "date" can only be one kind of date.
_COUNTED = (
    (10_000, 80_000, "D", "1899-12-30", "a spreadsheet's day numbers"),
    (1e8, 4e9, "s", "unix", "seconds since 1970"),
    (1e11, 4e12, "ms", "unix", "milliseconds since 1970"),
)


def read_dates(column: Column, reading: Reading) -> pd.Index:
    """The dates, or the cells as they stand where they do not decide on one reading."""
    cells = ["" if is_gap(cell) else plain(cell) for cell in column.cells()]
    parts = [DATE.fullmatch(cell) for cell in cells]
    if stray := next(((row, cell) for row, cell in enumerate(cells) if cell and not parts[row]), None):
        reading.problem(
            f"{quoted(stray[1])} in the column {quoted(column.name)} is not a date.",
            column.place_of(stray[0]),
        )
        return pd.Index(cells)

    given = np.array(list(map(bool, cells)))
    if all(part["day"][:4].isdigit() for part in parts if part):
        zoned = any(part["zone"] for part in parts if part)
        dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True)
        if dates[given].notna().all():
            return dates if zoned else dates.tz_localize(None)

    days = _days([" ".join(_PARTS.findall(part["day"].lower())) if part else "" for part in parts], given)
    if isinstance(days, str):
        reading.note(f"Kept {quoted(column.name)} as text, since {days}", column.place)
        return pd.Index(cells)
    if not any(part["time"] for part in parts if part):
        return days
    dates = days + pd.to_timedelta([_clock(part) if part else 0 for part in parts], unit="s")
    return dates.tz_localize("UTC") if any(part["zone"] for part in parts if part) else dates


def _days(texts: list[str], given: np.ndarray) -> pd.DatetimeIndex | str:
    """The days, or why they cannot be told."""
    for formats in (*_NUMERIC, *zip(_PLAIN)):
        readings = [pd.to_datetime(texts, format=each, errors="coerce") for each in formats]
        whole = [days for days in readings if days[given].notna().all()]
        if len(whole) == 2 and not whole[0].equals(whole[1]):
            return "nothing in it shows whether the day or the month comes first. Write dates as 2024-01-31"
        if whole:
            return whole[0]
    return "its dates are not all real dates in one spelling"


def _clock(parts: re.Match[str]) -> float:
    """Seconds since midnight, in UTC where the cell names its zone."""
    time = (parts["time"] or "0:0").lower()
    hours, minutes, *seconds = map(float, time.rstrip(" apm").replace(",", ".").split(":"))
    if time.endswith("m"):
        hours = hours % 12 + 12 * time.endswith("pm")
    if (zone := (parts["zone"] or "Z").replace(":", ""))[0] in "+-":
        minutes -= int(zone[:3]) * 60 + int(zone[0] + (zone[3:] or "0"))
    return 3600 * hours + 60 * minutes + sum(seconds)


def counted_dates(values: np.ndarray, column: Column, reading: Reading) -> pd.Index:
    """The dates in a column of numbers that is headed as dates, or else the numbers."""
    if ((values >= 1e7) & (values < 3e7) & (values % 1 == 0)).all():
        dates = pd.to_datetime(values.astype(int).astype(str), format="%Y%m%d", errors="coerce")
        if dates.notna().all():
            return dates
    for low, high, unit, origin, kind in _COUNTED:
        if ((values >= low) & (values < high)).all():
            reading.note(f"Read {quoted(column.name)} as {kind}", column.place)
            return pd.to_datetime(values, unit=unit, origin=origin).round("ms")  # type: ignore[call-overload]
    return pd.Index(values)
