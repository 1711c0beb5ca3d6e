"""What a column is for, judged by its name and its values."""

import re
import unicodedata

import numpy as np

from explorer.data.reading.column import Column

LABEL_NAME = re.compile(
    r"(\w+[ _])?(class|label|target|species|category|outcome|diagnosis|klasse|classe|clase)(e?s|[ _]name)?",
    re.IGNORECASE,
)
TEXT_NAME = re.compile(r"(word|text|string|sequence|message|sentence|document|name)s?", re.IGNORECASE)

_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|unnamed: \d+|#|row[ _.]?names?"
    r"|(row|sample|case|record|serial|subject|patient)[ _.]?(number|num|no\.?|nr\.?|id))|\w*[a-z]I[dD]"
)
_MAYBE_IDENTIFIER = re.compile(r"index|idx|row|no\.?|nr\.?|number|obs|sample|case", re.IGNORECASE)
_COORDINATE = re.compile(r"[xyz]_?\d*", re.IGNORECASE)
_MOST_CLASSES = 30


def key(name: str) -> str:
    """What is left of a name without its letter case, spaces and punctuation."""
    return re.sub(r"[\s_.()\[\]]", "", unicodedata.normalize("NFKC", name).casefold())


def numbers_rows(name: str, column: Column, is_first: bool, is_unnamed: bool, numeric_columns: int) -> bool:
    """Whether a column identifies the rows rather than measures them."""
    numbers = column.numbers
    if numbers is None or not column.is_whole():
        return False
    if _IDENTIFIER.fullmatch(name):
        return True
    if _MAYBE_IDENTIFIER.fullmatch(name) or (is_first and is_unnamed):
        return len(np.unique(numbers)) > max(2, len(numbers) - 1) or (is_unnamed and numbers[0] == 0)
    counts_up = numbers[0] in (0, 1) and np.array_equal(numbers, numbers[0] + np.arange(len(numbers)))
    # In a few typed points, 1, 2, 3 is more likely a coordinate.
    is_no_accident = len(numbers) >= 12 or (len(numbers) >= 4 and numeric_columns > 2)
    return bool(is_first and counts_up and is_no_accident and not _COORDINATE.fullmatch(name))


def label_rank(name: str, column: Column, is_first: bool, is_last: bool) -> tuple[bool, ...] | None:
    """A key that sorts the likeliest label column first, or None if the column holds no classes."""
    is_named = bool(LABEL_NAME.fullmatch(name))
    most = 10 * _MOST_CLASSES if is_named else _MOST_CLASSES
    if column.numbers is not None and len(np.unique(column.numbers)) > most + 1:
        return None
    count, labelled = len(column.classes), sum(size for _, size in column.classes)
    is_text = column.numbers is None
    repeats = count <= most and (is_named or 2 * count <= labelled) and (is_text or column.is_whole())
    if count < 2 or not (count == 2 or repeats):
        return None
    is_sparse = 2 * labelled < len(column.labels)
    return (not is_named, is_sparse, not (is_last and count == 2), not is_text, not is_last, not is_first)
