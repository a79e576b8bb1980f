"""Finding the time of each row where a table has no single column of dates."""

import re

import pandas as pd

PARTS = {
    "year": "year|yr|yyyy|yy",
    "month": "month|mnth|mon|mo|mm",
    "day": "day|dy|dd",
    "hour": "hour|hr|hh",
    "minute": "minute",
}
DAY_OF_YEAR = "doy|yday|jday|day[ _.]?of[ _.]?year"
COUNTER = "year|day|t|step|time"


def find_times(frame: pd.DataFrame) -> tuple[pd.Series | None, list[str]]:
    """The time of each row and the columns that give it, from year, month and day or the like.

    >>> times, columns = find_times(pd.DataFrame({"Year": [2001, 2001], "Mnth": [1, 3], "q": [4.0, 5.0]}))
    >>> times.dt.strftime("%Y-%m-%d").tolist(), columns
    (['2001-01-01', '2001-03-01'], ['Year', 'Mnth'])
    """
    parts = {part: name for part, pattern in PARTS.items() if (name := _whole_column(frame, pattern))}
    if "year" in parts and "month" in parts:
        columns = list(parts.values())
        times = _dates(frame, parts)
    elif "year" in parts and (day := _whole_column(frame, DAY_OF_YEAR) or parts.get("day")):
        columns = [parts["year"], day]
        times = _dates(frame, {"year": parts["year"]}) + pd.to_timedelta(frame[day].clip(1, 366) - 1, "D")
    elif counter := _whole_column(frame.iloc[:, :1], COUNTER):
        columns, times = [counter], frame[counter]
        if not times.is_unique:  # whole temperatures may be called T as well
            return None, []
    else:
        return None, []
    return (times.rename("/".join(columns)), columns) if times.notna().all() else (None, [])


def _whole_column(frame: pd.DataFrame, pattern: str) -> str | None:
    named = (name for name in frame.columns if re.fullmatch(pattern, name, re.IGNORECASE))
    return next(
        (name for name in named if frame[name].between(0, 1e9).all() and (frame[name] % 1 == 0).all()), None
    )


def _dates(frame: pd.DataFrame, parts: dict[str, str]) -> pd.Series:
    fields = pd.DataFrame({"month": 1, "day": 1} | {part: frame[name] for part, name in parts.items()})
    return pd.to_datetime(fields, errors="coerce")
