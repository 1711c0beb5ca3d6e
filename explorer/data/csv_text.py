"""Writes rows as the text of a CSV file, which a spreadsheet program can open safely."""

import csv
import io
from collections.abc import Iterable
from typing import Any

_BYTE_ORDER_MARK = "\ufeff"  # It makes Excel read the file as UTF-8.
_FORMULA_STARTS = ("=", "+", "-", "@")


def escape_csv_text(text: str) -> str:
    """Return the text with an apostrophe in front if a spreadsheet program would run it as a formula."""
    if text.lstrip().startswith(_FORMULA_STARTS) and not _is_plain_number(text):
        return f"'{text}"
    return text


def _is_plain_number(text: str) -> bool:
    """Tell whether the text is only digits, with at most one sign and one decimal point."""
    unsigned = text[1:] if text.startswith(("+", "-")) else text
    return unsigned.replace(".", "", 1).isdecimal()


def format_csv(rows: Iterable[Iterable[Any]]) -> str:
    """Return the content of a CSV file with these rows."""
    output = io.StringIO()
    # All texts are quoted. Otherwise a program with another separator could split a formula off a text.
    csv.writer(output, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return _BYTE_ORDER_MARK + output.getvalue()
