"""The account of one upload: what is wrong, what was reinterpreted, and how much has been read."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from math import inf
from typing import NamedTuple, NoReturn

from benchmark_core.problems import InputError, Problem
from benchmark_core.tables.limits import MAX_MEMBERS, MAX_NAME, MAX_NOTES, MAX_PROBLEMS, Limits

type Row = tuple[int, list[str]]  # its line, and its cells
MAX_COMPARISONS = 2_000_000  # of characters, for all the hints of one upload


class Place(NamedTuple):
    file: str | None = None
    line: int | None = None
    unit: str = "line"  # JSON has records instead

    def at(self, line: int) -> Place:
        return Place(self.file, line, self.unit)

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.file, f"{self.unit} {self.line}" if self.line else None]))


NOWHERE = Place()


@dataclass(frozen=True)
class Sheet:
    """A text file, a worksheet or a JSON document, as rows that can be read once. None is empty."""

    place: Place
    rows: Iterator[Row]
    separator: str | None = None  # of a text file
    text: Sequence[str] = ()  # and its lines


class Absent(str):
    """The cell of a key that a JSON record lacks. It reads as blank."""


ABSENT = Absent()


def printable(text: str) -> str:
    """Text that is safe in a terminal and in PostgreSQL: no control character, no lone surrogate."""
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def clipped(text: str, length: int) -> str:
    return printable(text if len(text) <= length else text[: length - 1] + "…")


def quoted(text: str) -> str:
    """A user's text as a message shows it."""
    return f"“{clipped(text, 70)}”"


def listed(texts: Iterable[str], most: int = 6) -> str:
    every = list(texts)
    rest = f" and {len(every) - most} more" if len(every) > most else ""
    return ", ".join(map(quoted, every[:most])) + rest


class Reading:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._problems: dict[Problem, None] = {}
        self._examples: dict[str, str] = {}
        self._counts: Counter[str] = Counter()
        self._allowances = {
            "inflated": (limits.inflated, "bytes once unpacked"),
            "text": (limits.inflated, "characters in the cells of a workbook"),
            "members": (MAX_MEMBERS, "ZIP members"),
            "rows": (limits.rows, "rows"),
            "cells": (limits.cells, "cells and names"),
            "elements": (limits.elements, "elements of JSON or XLSX (CSV has more room)"),
        }
        self._spent = dict.fromkeys([*self._allowances, "comparisons"], 0)

    def problem(self, message: str, place: Place = NOWHERE) -> None:
        """Record a problem and read on, so that the user learns of all of them at once."""
        if len(self._problems) == MAX_PROBLEMS:
            raise self._error(Problem(f"Reading stopped after {MAX_PROBLEMS} problems."))
        if place.line and place.unit != "line":
            message, place = f"{place.unit.capitalize()} {place.line}: {message}", Place(place.file)
        self._problems[Problem(printable(message), place.line, place.file)] = None

    def refuse(self, message: str, place: Place = NOWHERE) -> NoReturn:
        """Record a problem past which nothing can be read."""
        self.problem(message, place)
        raise self._error()

    def check(self) -> None:
        if self._problems:
            raise self._error()

    def _error(self, *last: Problem) -> InputError:
        files = list(dict.fromkeys(problem.file for problem in self._problems))
        in_order = sorted(
            self._problems, key=lambda problem: (files.index(problem.file), problem.line or inf)
        )
        return InputError([*in_order, *last])

    def note(self, message: str, place: Place = NOWHERE, example: str = "", count: int = 1) -> None:
        """Record a reinterpretation. Repeats of a message are counted, and the first is its example."""
        if message not in self._examples:
            self._examples[message] = ": ".join(filter(None, [str(place), example]))
        self._counts[message] += count

    @property
    def notes(self) -> list[str]:
        notes = []
        for message, example in islice(self._examples.items(), MAX_NOTES):
            if (count := self._counts[message]) > 1:
                example = f"{count:,} times, first at {example}" if example else f"{count:,} times"
            notes.append(printable(f"{message} ({example})." if example else f"{message}."))
        if len(self._examples) > MAX_NOTES:
            notes.append(f"{len(self._examples) - MAX_NOTES:,} more notes are not shown.")
        return notes

    def left(self, what: str) -> int:
        return self._allowances[what][0] - self._spent[what]

    def spend(self, what: str, amount: int, place: Place) -> None:
        """Count towards one of the upload's limits, before the work that it bounds is done."""
        limit, noun = self._allowances[what]
        self._spent[what] += amount
        if self._spent[what] > limit:
            self.refuse(f"The upload is over the limit of {limit:,} {noun}.", place)

    def hint(self, text: str, names: Iterable[str]) -> str:
        """A sentence that suggests the nearest name, while the upload's allowance of comparisons lasts."""
        if len(text) > MAX_NAME or self._spent["comparisons"] >= MAX_COMPARISONS:
            return ""
        known = {name.casefold(): name for name in names}
        self._spent["comparisons"] += len(text) * sum(map(len, known))
        nearest = get_close_matches(text.casefold(), known, n=1, cutoff=0.5)
        return f" Did you mean {quoted(known[nearest[0]])}?" if nearest else ""
