"""Text as LaTeX and BibTeX read it."""

import re

# Braces become commands because BibTeX counts even escaped ones. After a row's \\, LaTeX takes
# [ and * for options.
_SPECIALS = str.maketrans(
    {char: f"\\{char}" for char in "&%$#_"}
    | {char: f"{{{char}}}" for char in "[]*"}
    | {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)


def escape(text: str) -> str:
    r"""One line of LaTeX that prints `text`.

    >>> print(escape("50% of\nx_1"))
    50\% of x\_1
    """
    printable = "".join(char if char.isprintable() else " " for char in text)
    return printable.translate(_SPECIALS)


def bibtex(key: str, *, title: str, author: str, year: int, url: str, note: str) -> str:
    """A @misc record. Double braces keep the title's capitals, and keep the author in one piece."""
    fields = {
        "author": f"{{{escape(author)}}}",
        "title": f"{{{escape(title)}}}",
        "year": year,
        "howpublished": "IVS Bench",
        "note": escape(note),
        "url": url,
    }
    lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
    return f"@misc{{{re.sub(r'[^A-Za-z0-9_-]', '-', key)},\n{lines}}}\n"
