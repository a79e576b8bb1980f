"""The options that several commands share, and the small notations that they use."""

import json
import re
from ast import literal_eval
from collections.abc import Collection, Iterable
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from benchmark_core.cli.output import some
from benchmark_core.problems import InputError
from benchmark_core.tables.names import Names


class Track(StrEnum):
    OPEN = "open"
    BLIND = "blind"
    SHARED = "shared"


AsJson = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Server = Annotated[str | None, Option("--server", envvar="IVS_SERVER", metavar="URL", help="The site.")]
Token = Annotated[str | None, Option("--token", envvar="IVS_TOKEN", metavar="TOKEN", help="Your API token.")]
OnTrack = Annotated[Track, Option("--track", help="Blind means the site's current round.")]
InCollection = Annotated[
    str | None, Option("--collection", metavar="SLUG", help="One of the site's collections, such as R1.")
]
Data = Annotated[
    Path | None, Option("--data", help="Use a dataset's ZIP, or a folder of them, in place of the suite.")
]
Gamma = Annotated[float, Option("--gamma", help="The weight of SA_c in SA, from 0 to 1.")]
Parameters = Annotated[
    list[str] | None,
    Option("--param", "-p", metavar="NAME=VALUE", help="A setting of the algorithm. May be repeated."),
]


def parse_parameters(pairs: Iterable[str] | None) -> dict[str, Any]:
    """
    >>> parse_parameters(["stop=r2", "tol=.02", "max_inputs=5", "refit=False", "sizes=[1, 2]"])
    {'stop': 'r2', 'tol': 0.02, 'max_inputs': 5, 'refit': False, 'sizes': [1, 2]}
    """
    parameters = {}
    for pair in pairs or ():
        name, equals, text = pair.partition("=")
        if not (name and equals):
            raise InputError(f"Write a parameter as NAME=VALUE, unlike {pair!r}.")
        parameters[name.strip()] = _value(text.strip())
    return parameters


def _value(text: str) -> Any:
    for parse in (literal_eval, json.loads):
        try:
            return parse(text)
        except ValueError, SyntaxError:
            continue
    return text


def parse_numbers(text: str, what: str, largest: int) -> list[int]:
    """
    >>> parse_numbers("7,1-3", "lags", 100)
    [1, 2, 3, 7]
    """
    numbers: set[int] = set()
    for part in text.split(","):
        match = re.fullmatch(r"\s*(\d{1,18})\s*(?:-\s*(\d{1,18})\s*)?", part)
        if not match or (first := int(match[1])) > (last := int(match[2] or first)):
            raise InputError(
                f"Write the {what} as numbers and rising ranges, like 1-3,7 and unlike {text!r}."
            )
        if last > largest:
            raise InputError(f"The {what} go up to {largest} here, not {last}.")
        numbers.update(range(first, last + 1))
    return sorted(numbers)


def find_name(name: str, known: Collection[str], kind: str) -> str:
    """The known name that the user means, in any letter case or as R or MATLAB respells it.

    >>> find_name("ar1", ["AR1", "TAR1"], "dataset")
    'AR1'
    """
    if found := Names(known).find(name.strip()):
        return found
    if nearest := get_close_matches(name, known, n=1):
        raise InputError(f"There is no {kind} named {name!r}. Did you mean {nearest[0]}?")
    raise InputError(f"There is no {kind} named {name!r}. Choose from: {some(known, most=30)}")


def split_names(values: Iterable[str] | None) -> list[str]:
    """
    >>> split_names(["AR1,TAR1", "Miller", "AR1"])
    ['AR1', 'TAR1', 'Miller']
    """
    return list(dict.fromkeys(name for value in values or () for name in value.replace(",", " ").split()))


def check_gamma(gamma: float) -> None:
    if not 0 <= gamma <= 1:
        raise InputError(f"--gamma must be between 0 and 1, not {gamma}.")
