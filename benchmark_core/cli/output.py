"""What `ivs` prints: results on standard output, everything else on standard error."""

import json
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

lazy from rich.console import Console
lazy from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    """Text from a file or a site, unable to steer the terminal."""
    return CONTROL_CHARACTERS.sub("?", str(text))


def show(text: object = "") -> None:
    print(plain(text))


def say(*lines: object) -> None:
    for line in lines:
        print(plain(line), file=sys.stderr)


def show_json(result: object) -> None:
    print(json.dumps(result, indent=2))


def count(number: int, noun: str) -> str:
    """
    >>> count(1, "row"), count(1200, "row")
    ('1 row', '1,200 rows')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Collection[object], most: int = 5) -> str:
    """
    >>> some("abcd", most=2)
    'a, b and 2 more'
    """
    listed = ", ".join(str(name) for name, _ in zip(names, range(most), strict=False))
    return f"{listed} and {len(names) - most:,} more" if len(names) > most else listed


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns with one line a row, which suits `grep` as well as the eye."""
    body = list(rows)
    columns = []
    for place, title in enumerate(header):
        cells = [plain(title), *(_cell(row[place]) for row in body)]
        align = str.rjust if any(type(row[place]) in (int, float) for row in body) else str.ljust
        width = max(map(len, cells))
        columns.append([align(cell, width) for cell in cells])
    for line in zip(*columns, strict=True):
        print("  ".join(line).rstrip())


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.3f}" if isinstance(value, float) else "" if value is None else plain(value)


def show_scores(report: dict[str, Any]) -> None:
    """Print a score report, of which an open blind round gives only a part."""
    if report["datasets"]:
        keys = ["dataset", "replicates", "sa", "sa_c", "sa_e"]
        rows = ([row[key] for key in keys] for row in report["datasets"])
        show_table(["Dataset", "Replicates", "SA", "SA_c", "SA_e"], rows)
        show()
    if report["sa"] is None:
        show("The file is well formed. Without the round's true inputs, it has no scores here.")
    else:
        sa, sa_c, sa_e = (round(report[key], 3) for key in ("sa", "sa_c", "sa_e"))
        show(f"Overall: SA {sa}, SA_c {sa_c}, SA_e {sa_e}")
    if report.get("complete") is False:
        present, expected = report["replicates"], report["expected_replicates"]
        show(f"The file has {present} of the {expected} replicates that an overall rank needs.")


def tracked[T](items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    """The items, with a progress bar on a terminal, and a line for each tenth of a long job in a log."""
    total = len(items) if isinstance(items, Collection) else total
    if not sys.stderr.isatty():
        for done, item in enumerate(items, 1):
            yield item
            if total and total >= 20 and done * 10 // total > (done - 1) * 10 // total:
                say(f"{label}: {done} of {total}")
        return

    columns = (
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        MofNCompleteColumn(),
        TimeElapsedColumn(),
    )
    # The bar must not catch standard output, which may be a pipe that awaits the result.
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as progress:
        yield from progress.track(items, total, description=label)
