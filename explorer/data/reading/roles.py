"""What a column is for, judged by its name and its values."""

import re
import unicodedata

import numpy as np

from explorer.data.reading.column import Column

_LABEL = "class|label|target|species|category|outcome|diagnosis|survived|klasse|classe|clase"
LABEL_NAME = re.compile(rf"(\w+[ _])?({_LABEL})(e?s|[ _]name)?", re.IGNORECASE)
TEXT_NAME = re.compile(r"(word|text|string|sequence|message|sentence|document|name)s?", re.IGNORECASE)
_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.-])?id|unnamed: [\d.]+|level_\d|\.{3}\d|#|row[ _.]?names?"
    r"|(row|sample|case|record|serial|subject|patient)[ _.]?(number|num|no\.?|nr\.?|id))|\w*[a-z]I[dD]"
)
_MAYBE_IDENTIFIER = re.compile(r"index|idx|row|no\.?|nr\.?|number|obs|sample|case", re.IGNORECASE)
_COORDINATE = re.compile(r"[xyz]_?\d*", re.IGNORECASE)


def key(name: str) -> str:
    """What is left of a name without its letter case, spaces and punctuation."""
    return re.sub(r"[\s_.()\[\]]", "", unicodedata.normalize("NFKC", name).casefold())


def numbers_rows(name: str, column: Column, is_first: bool, is_unnamed: bool, numeric_columns: int) -> bool:
    """Whether a column identifies the rows rather than measures them."""
    if not column.is_whole:
        return False
    if _IDENTIFIER.fullmatch(name):
        return True
    numbers = column.values
    if _MAYBE_IDENTIFIER.fullmatch(name) or (is_first and is_unnamed):
        return len(np.unique(numbers)) > max(2, len(numbers) - 1) or (is_unnamed and numbers[0] == 0)
    counts_up = is_first and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all()
    # In a few typed points, 1, 2, 3 is more likely a coordinate.
    is_no_accident = len(numbers) >= 12 or (len(numbers) >= 4 and numeric_columns > 2)
    return bool(counts_up and is_no_accident and not _COORDINATE.fullmatch(name))


def looks_like_serials(column: Column) -> bool:
    """Whole numbers that hardly repeat, where measurements of their size would."""
    if not column.is_whole or len(numbers := column.values) < 10 or not numbers.min() >= 0:
        return False
    is_telling = len(numbers) >= 50 or np.median(numbers) >= 1000 or np.ptp(numbers) < 1.2 * len(numbers)
    return bool(is_telling and len(np.unique(numbers)) >= 0.8 * len(numbers))


def label_rank(name: str, column: Column, is_first: bool, is_last: bool) -> tuple[bool, ...] | None:
    """A key that sorts the likeliest label column first, or None if the column holds no classes."""
    is_named, is_text = bool(LABEL_NAME.fullmatch(name)), column.numbers is None
    most = 300 if is_named else 30
    if column.numbers is not None and len(np.unique(column.numbers[:5000])) > most + 1:
        return None
    count, labelled = len(column.classes), sum(size for _, size in column.classes)
    repeats = count <= most and (is_named or 2 * count <= labelled) and (is_text or column.is_whole)
    if count < 2 or not (count == 2 or repeats):
        return None
    is_sparse = 2 * labelled < len(column.labels)
    return (not is_named, is_sparse, not (is_last and count == 2), not is_text, not is_last, not is_first)


def looks_continuous(column: Column) -> bool:
    """Whether a column holds measurements, not classes."""
    distinct, rows = len(np.unique(column.values[np.isfinite(column.values)])), len(column.values)
    if column.is_whole:
        return distinct > 10 and rows < (5 if distinct > 30 else 2) * distinct
    return distinct > 10 or (distinct > 2 and rows < 2 * distinct)
