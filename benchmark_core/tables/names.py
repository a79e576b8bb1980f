"""Names as users write them back: in any letter case, as R and MATLAB rewrite them, several to a cell."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property

from benchmark_core.tables.limits import MAX_NAME

# What R, Python and MATLAB print for an empty list or a missing value.
NOTHING = frozenset(
    {"na", "n/a", "nan", "none", "null", "<na>", "<missing>", "character(0)", "na_character_", "set()", "-"}
)

_R_WORDS = frozenset({"if", "else", "repeat", "while", "function", "for", "in", "next", "break"})
_MATLAB_WORDS = frozenset({"case", "catch", "end", "global", "return", "switch", "try"}) | _R_WORDS
_QUOTES = "'\"‘’“”`"
_QUOTED = re.compile(f"[{_QUOTES}]([^{_QUOTES}]*)[{_QUOTES}]")
_DTYPE = re.compile(r",\s{0,40}dtype=[\w'<>\[\]]{1,30}(, name=\w+)?(?=\)$)")
_SYNTAX = re.compile(r"\b(?:np\.str_|array|Index|list|c)\(|[\[\](){}]")
_WRAPPED = re.compile(r"(?:array\(|Index\()?\[(.*)\]\)?|\{(.*)\}|(?:list)?\((.*)\)|c\((\s*)\)", re.DOTALL)


def fold(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def spellings(name: str) -> set[str]:
    """A name, and what R's `make.names` and MATLAB's `makeValidName` turn it into, all folded.

    >>> sorted(spellings("x.t-1"))
    ['x.t-1', 'x.t.1', 'x_t_1']
    """
    in_r = re.sub(r"[^\w.]", ".", name if re.match(r"[^\W\d_]|\.(?!\d)", name) else f"X{name}")
    in_matlab = re.sub(r"\W", "_", name if re.match("[A-Za-z]", name) else f"x{name}", flags=re.ASCII)
    in_r += "." * (name in _R_WORDS)
    in_matlab = "x" * (name in _MATLAB_WORDS) + in_matlab
    return {fold(name), fold(in_r), fold(in_matlab[:MAX_NAME])}


class Names:
    """Finds which of some names a user's spelling stands for."""

    def __init__(self, names: Iterable[str]) -> None:
        self.exact = dict.fromkeys(names)

    @cached_property
    def _by_spelling(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.exact:
            for spelling in spellings(name):
                found.setdefault(spelling, []).append(name)
        return found

    def find(self, text: str) -> str | None:
        """The name, unless the text stands for none or for several."""
        if text in self.exact:
            return text
        names = self._by_spelling.get(fold(text), [])
        return names[0] if len(names) == 1 else None

    def clashes(self) -> list[tuple[str, ...]]:
        """The groups of names that some program would make equal."""
        return list(dict.fromkeys(tuple(names) for names in self._by_spelling.values() if len(names) > 1))


def split_plain(cell: str) -> list[str]:
    return cell.replace(",", " ").replace(";", " ").replace("|", " ").split()


def split_names(cell: str) -> list[str]:
    """The names in a cell, which may hold a list as Python, NumPy, R or MATLAB prints it.

    >>> split_names("['a', 'b']") == split_names('c("a", "b")') == split_names("a;b") == ["a", "b"]
    True
    """
    cell = _DTYPE.sub("", cell.strip())
    parts = _QUOTED.split(cell)
    if len(parts) > 1:  # brackets are syntax between the quotes, and part of a name inside them
        parts[::2] = [_SYNTAX.sub(" ", between) for between in parts[::2]]
        return split_plain(" ".join(parts))
    if wrapped := _WRAPPED.fullmatch(cell):
        cell = wrapped[wrapped.lastindex or 0]
    return split_plain(cell.removeprefix("'"))  # the apostrophe that keeps a spreadsheet's cell text
