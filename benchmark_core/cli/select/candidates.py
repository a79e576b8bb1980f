"""From a user's table to X and y: the chosen columns and their lags, on the rows that have no gap."""

from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from benchmark_core.cli.options import find_name, parse_numbers
from benchmark_core.cli.output import count, some
from benchmark_core.cli.select.calendar import find_times
from benchmark_core.cli.select.timeline import timeline
from benchmark_core.problems import InputError
from benchmark_core.tables.data import DataTable

MIN_ROWS = 10
MAX_CANDIDATES = 10_000
MAX_CELLS = 100_000_000


@dataclass(frozen=True, kw_only=True)
class Question:
    """What the user asked of the table, in their own words."""

    target: str
    exclude: Sequence[str] = ()
    lags: Sequence[str] = ()
    time: str | None = None
    consecutive: bool = False


@dataclass(frozen=True)
class Candidates:
    X: pd.DataFrame
    y: pd.Series
    notes: list[str]


def build_candidates(table: DataTable, question: Question) -> Candidates:
    notes: list[str] = []
    times, time_columns = _times(table, question, notes)
    frame = table.frame.drop(columns=time_columns, errors="ignore")
    target = _column(question.target, frame)
    excluded = _excluded(question.exclude, [*frame.columns, *time_columns, *table.text_columns])
    lags = _lags(
        question.lags, frame, [name for name in frame.columns if name not in excluded or name == target]
    )
    X, y = frame.drop(columns=[target, *excluded], errors="ignore"), frame[target]

    if lags:
        line = timeline(times, len(frame), question.consecutive)
        rows = line.ticks.index
        lagged = {f"{name}.t-{lag}": line.lagged(frame[name], lag) for name in lags for lag in lags[name]}
        if taken := [name for name in lagged if name in X or name == target]:
            raise InputError(f"The table already has a column {some(taken)}. Leave it out with --exclude.")
        early = (line.ticks < max(map(max, lags.values()))).to_numpy()
        X, y = pd.concat([X.loc[rows], pd.DataFrame(lagged, rows)], axis=1)[~early], y.loc[rows][~early]
        notes += [*line.notes, f"Added {count(len(lagged), 'lagged column')} of {some(lags)}."]
        notes.append(f"Left out the first {count(int(early.sum()), 'row')}, too early for the longest lag.")
    return _complete_rows(X, y, notes)


def _times(table: DataTable, question: Question, notes: list[str]) -> tuple[pd.Series | None, list[str]]:
    """What orders the rows, and the columns that hold it. Dates are preferred to an ID."""
    labels = {} if table.index is None else {str(table.index.name or "row name"): pd.Series(table.index)}
    if question.time:
        columns = labels | {name: table.frame[name] for name in table.frame.columns}
        name = find_name(question.time, columns, "column of dates or numbers")
        return columns[name].rename(name), [name, *labels]
    if not isinstance(table.index, pd.DatetimeIndex):
        times, names = find_times(table.frame)
        if names and question.target.casefold() not in map(str.casefold, names):
            notes.append(f"Took {some(names)} as the time of each row, and not as input.")
            return times, [*names, *labels]
    for name, times in labels.items():
        return times.rename(name), [name]
    if question.lags and table.lines[-1] - table.lines[0] >= len(table.lines):
        notes.append("An empty line does not count as a step. To mark a gap, write NA or add a date column.")
    return None, []


def _column(name: str, frame: pd.DataFrame) -> str:
    return find_name(name, list(frame.columns), "column of numbers")


def _excluded(wishes: Sequence[str], known: list[str]) -> set[str]:
    # A column's own name may hold a comma.
    names = (name for wish in wishes for name in ([wish] if wish in known else wish.split(",")))
    return {find_name(name, known, "column") for name in names}


def _lags(wishes: Sequence[str], frame: pd.DataFrame, kept: list[str]) -> dict[str, list[int]]:
    """The lags of each column, from wishes like `flow:1-3,7`. No name means every kept column."""
    lags: dict[str, set[int]] = {}
    for wish in wishes:
        name, _, text = wish.rpartition(":")
        numbers = parse_numbers(text, "lags", largest=100 * MAX_CANDIDATES)
        if 0 in numbers:
            raise InputError("Lags start at 1. A column is itself a candidate unless you --exclude it.")
        for column in [_column(name, frame)] if name else kept:
            lags.setdefault(column, set()).update(numbers)
            total = len(frame.columns) + sum(map(len, lags.values()))
            if total > MAX_CANDIDATES or total * len(frame) > MAX_CELLS:
                raise InputError(
                    f"These lags make too large a table. The limits are {MAX_CANDIDATES:,} columns "
                    f"and {MAX_CELLS:,} cells."
                )
    return {name: sorted(numbers) for name, numbers in lags.items()}


def _complete_rows(X: pd.DataFrame, y: pd.Series, notes: list[str]) -> Candidates:
    """Nothing is filled in: an invented value could make an input look relevant."""
    if no_target := int(y.isna().sum()):
        notes.append(f"Left out {count(no_target, 'row')} with no {y.name}.")
        X, y = X[y.notna()], y.dropna()

    gaps = X.isna()
    if (sparse := X.columns[gaps.mean() > 0.5]).size:
        notes.append(f"Left out {count(sparse.size, 'candidate')} with gaps in most rows: {some(sparse)}.")
        X, gaps = X.drop(columns=sparse), gaps.drop(columns=sparse)
    if (incomplete := gaps.any(axis=1)).any():
        worst = gaps.sum().sort_values(ascending=False, kind="stable")
        where = some([f"{name} ({number:,})" for name, number in worst[worst > 0].items()], most=3)
        notes.append(
            f"Left out {count(int(incomplete.sum()), 'row')} with a gap in {where}. Nothing was filled in."
        )
        X, y = X[~incomplete], y[~incomplete]

    if len(y) < MIN_ROWS:
        _refuse(f"Only {count(len(y), 'row')} can be used, and at least {MIN_ROWS} are needed.", notes)
    if y.min() == y.max():
        _refuse(f"{y.name} never varies, so no input can explain it.", notes)
    if (constant := X.columns[X.min() == X.max()]).size:
        notes.append(f"Left out {count(constant.size, 'constant candidate')}: {some(constant)}.")
        X = X.drop(columns=constant)
    if X.columns.empty:
        _refuse(f"There is no candidate for {y.name}. To use its own past, pass --lags 1-5.", notes)
    return Candidates(X, y, notes)


def _refuse(cause: str, notes: list[str]) -> None:
    raise InputError("\n".join([*notes, cause]))
