"""What one cell looks like: a number, a date, a gap or a unit."""

import re
import unicodedata

from benchmark_core.tables.names import NOTHING

GAPS = NOTHING | {"", "--", "---", "–", "—", "?", ".", "n.a.", "nd", "n.d.", "missing", "nat", "-nan", "\\n"}
GAPS |= {"#n/a", "#na", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!", "#nv"}
TRUTHS = {"true": "1", "false": "0"}

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"\d{1,2}:\d\d(?::\d\d(?:[.,]\d{1,9})?)?(?:[ ]?[ap]m)?"
TIME = re.compile(_TIME, re.IGNORECASE)
DATE = re.compile(
    rf"""(?P<day>\d{{4}}([-/.])\d\d?\2\d\d? | \d\d?([-/.])\d\d?\3\d\d(?:\d\d)?
        | \d{{4}}[-/]\d\d | \d\d?/\d{{4}}
        | (?:\d\d?[-/.\ ]{{0,2}})?{_MONTH}[-/\ ]?\d\d(?:\d\d)? | {_MONTH}\ \d\d?,?\ \d{{4}})
        (?:(?:,?\ |T)(?P<time>{_TIME})\ ?(?P<zone>Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?)?""",
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)
# Digits with any marks between them, and what people put around them: a sign, brackets, a unit.
NUMBER = re.compile(
    r"""(?P<open>\()?(?P<sign>[-+])?(?P<currency>[$€£]\ ?)?
        (?P<digits>\d{1,3}(?:[\ ']\d{3}){1,9}(?:[.,]\d+)? | [.,]?\d[\d.,]{0,60}+)
        (?P<exponent>[eEdD][-+]?\d{1,4})?(?P<minus>-)?
        (?:\ ?(?P<unit>[%‰$€£]|[°A-Za-zμ][A-Za-zμ°/^\d·-]{0,11}))?(?(open)\))""",
    re.VERBOSE | re.ASCII,
)
_UNIT = re.compile(
    r"""[\[(].*[\])] | -+ | units? | %|‰ | (deg|°)\ ?[cfk]? | [yYmMdDhHsS/:.\ -]{6,} | \d+[sdn]
        | [kcmμuhMG]?(m|g|l|s|pa|w|j)[23]?([/\ .·*][\w^/\ .·*-]+)? | cfs|cumecs?|ft|in|ppm|ppt|psu|ntu|mbar
        | yr|mo|dy|hr|mn | sec|secs|seconds|min|h|hours?|d|days?|k|c|f|ec|ph
        | celsius|degrees|percent|met(re|er)s""",
    re.IGNORECASE | re.VERBOSE,
)
_SUMMARY = re.compile(r"(grand |sub)?totals?|sum|mean|average|avg|overall|median|min|max|count|sd|std")
_RULE = re.compile(r"[-=_*+:| ]*[-=_*]{3}[-=_*+:| ]*")
_COMMENT = re.compile(r"#(?!\d)|% |//|```")


def plain(cell: str) -> str:
    """The cell without padding, and with ordinary digits, spaces and minus signs."""
    if cell.isascii():
        return cell.strip()
    return unicodedata.normalize("NFKC", cell).strip().replace("−", "-").replace("–", "-").replace("’", "'")


def pointed(number: str) -> str:
    """A decimal number in a form that no reader takes for thousands: 1.234 becomes 1.2340."""
    return number + "0" if number[-4:-3] == "." and number[-3:].isdigit() else number


def typed(value: object) -> str:
    """A value of a workbook or of JSON as a cell."""
    return pointed(str(value)) if isinstance(value, float) else str(value)


def is_gap(cell: str) -> bool:
    return plain(cell).casefold() in GAPS


def is_value(cell: str) -> bool:
    """Whether the cell is a number or a date, rather than a name."""
    text = plain(cell)
    number = NUMBER.fullmatch(text)
    if number and (not number["unit"] or is_unit(number["unit"]) or f" {number['unit']}" in text):
        return True
    return bool(DATE.fullmatch(text)) or text.lower().lstrip("+-") in ("true", "false", "inf", "infinity")


def is_unit(cell: str) -> bool:
    return len(cell) < 40 and bool(_UNIT.fullmatch(plain(cell)))


def aside(cells: list[str]) -> str | None:
    """What a row is if it plainly is not data: a comment, a ruled line or a summary."""
    first = next(filter(None, map(str.strip, cells)), "")[:200]
    if _COMMENT.match(first) and not is_gap(first):
        return "a comment"
    if _RULE.fullmatch(first) and not any(map(str.isalnum, "".join(cells))):
        return "a ruled line"
    return "a summary row" if _SUMMARY.fullmatch(first.casefold().rstrip(":")) else None
