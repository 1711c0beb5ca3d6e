"""The ways in which people write one number, or the lack of one."""

import re
from typing import NamedTuple

from explorer.data.reading.decoding import tidy

NO_LABEL = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "<na>", "null", "?", "\\n"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#nv", "#wert!"}
)
NO_NUMBER = NO_LABEL | {"none", "missing", "-nan", ".", "..", "-", "--", "–", "—"}
"""A class may well be called "none" or "-", so these mean nothing only among numbers."""

UNIT = r"%|°[CF]?|[$€£¥]|[kcmµμn]?m[²³23]?|[kmµμ]?g|[mµμn]?s|m?[lL]|k?Hz|min|h|in|ft|lbs?|px"

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAIN = _FULL_WIDTH | str.maketrans("−–\xa0\u202f\u2009’", "--   '")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<sign>[-+]?)(?P<currency>[$€£¥]?) ?(?=[{decimal}]?[0-9])"
        rf"(?P<whole>[1-9][0-9]{{0,2}}(?:[{thousands} '][0-9]{{3}})+|[0-9]*+)"
        rf"(?:[{decimal}](?P<fraction>[0-9]*+))?(?:(?:[eE]|D(?=[-+]))(?P<exponent>[-+]?[0-9]+))?"
        rf"(?P<minus>-?)(?P<unit> ?(?:{UNIT})| [A-Za-zµμ°][A-Za-z/²³]{{0,5}})?"
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_SIMPLE = re.compile(r"-?[0-9]+(?:[.,][0-9]+)?")  # most cells, told ten times as fast
_GROUP_MARKS = str.maketrans("", "", "., '")


class Stored(str):
    """A cell that its source holds as a number, so that its point is a decimal mark in any locale."""

    __slots__ = ()


class Numeral(NamedTuple):
    value: float
    unit: str


def parse(text: str, decimal: str) -> Numeral | None:
    """The number in `text`, where `decimal` is the decimal mark and the other mark groups thousands."""
    if isinstance(text, Stored):
        decimal = "."
    if not text.isascii():
        text = text.translate(_PLAIN)
    if text.startswith("(") and text.endswith(")"):
        text = "-" + text[1:-1]
    found = _PATTERNS[decimal].fullmatch(text)
    if not found or (found["sign"] and found["minus"]):
        return None
    sign, whole = found["sign"] or found["minus"], found["whole"].translate(_GROUP_MARKS)
    value = float(f"{sign}0{whole}.{found['fraction'] or 0}e{found['exponent'] or 0}")
    return Numeral(value, found["currency"] + (found["unit"] or "").strip())


def cell_text(value: object) -> str:
    """A value from a workbook, an array or JSON, as a cell."""
    if isinstance(value, float):
        return Stored(spell(value))
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return "" if value is None else text and tidy(text).strip()


def is_number(text: str) -> bool:
    return bool(_SIMPLE.fullmatch(text) or parse(text, ".") or parse(text, ","))


def is_missing(text: str) -> bool:
    return text.lower() in NO_NUMBER


def is_word(text: str) -> bool:
    return not is_missing(text) and not is_number(text)


def spell(value: float) -> str:
    """The one name of a number, so that 1, +1 and 1.0 are the same class."""
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)
