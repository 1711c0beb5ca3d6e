"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import io
import re
from array import array
from collections.abc import Iterator
from itertools import islice

import numpy as np

from core.arrays import Ints
from core.errors import InputError
from explorer.data.reading.column import Column
from explorer.data.reading.decimals import read_columns
from explorer.data.reading.limits import MAX_CELLS, MAX_COLUMNS, check_shape
from explorer.data.reading.numerals import is_missing, is_number, parse
from explorer.data.reading.table import Table
from explorer.data.reading.wording import quoted

_PAIR = re.compile(r"([0-9]{1,18}):([^:]+)")


def feature_name(index: int) -> str:
    return f"feature {index}"


def is_sparse(text: str) -> bool:
    """Whether most lines that hold more than a label hold nothing but pairs after it."""
    if ":" not in text:
        return False
    telling = (words for _, words in _lines(text) if len(words) > 1 or not is_number(words[0]))
    votes = [_are_pairs(words[1:50] or words) for words in islice(telling, 50)]
    return 2 * sum(votes) > len(votes)


def read_sparse(text: str, notices: list[str]) -> Table:
    labels: list[str] = []
    lines, rows, indices, values = array("q"), array("q"), array("q"), array("d")
    for line, words in _lines(text):
        label = "" if ":" in words[0] else words.pop(0)
        features = _features(words, line)
        rows.extend([len(labels)] * len(features))
        indices.extend(features)
        values.extend(features.values())
        labels.append(label)
        lines.append(line)
    present = _indices(np.array(indices, dtype=np.int64), len(labels), notices)
    check_shape(len(labels), len(present))
    X = np.zeros((len(present), len(labels)))
    X[np.searchsorted(present, indices), np.array(rows, dtype=np.int64)] = values
    line_numbers = np.array(lines, dtype=np.int64)
    columns = {feature_name(index): Column(X[j]) for j, index in enumerate(present.tolist())}
    columns |= read_columns({"label": labels}, line_numbers, " ", "point", notices)
    return Table(
        columns, line_numbers, notices=tuple(notices), has_header=False, is_sparse=True, given_label="label"
    )


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(io.StringIO(text), start=1):
        if words := content.partition("#")[0].split(maxsplit=MAX_COLUMNS + 2):
            check_shape(1, len(words) - 1)
            yield line, words


def _are_pairs(words: list[str]) -> bool:
    pairs = [
        _PAIR.fullmatch(word.removeprefix("qid:") + ":0" if word[:4] == "qid:" else word) for word in words
    ]
    return all(pair and (is_number(pair[2]) or is_missing(pair[2])) for pair in pairs)


def _features(words: list[str], line: int) -> dict[int, float]:
    features: dict[int, float] = {}
    for word in words:
        if word.startswith("qid:"):
            continue
        pair = _PAIR.fullmatch(word)
        value = _value(pair[2]) if pair else None
        if pair is None or value is None:
            raise InputError(
                f"Line {line}: {quoted(word)} is not LIBSVM's index:value; write it like 3:0.25."
            )
        if (index := int(pair[1])) in features:
            raise InputError(f"Line {line} gives feature {index} twice; remove one of them.")
        features[index] = value
    return features


def _value(text: str) -> float | None:
    if is_missing(text):
        return np.nan
    # The format knows no thousands separators, so a comma can only be a decimal mark.
    numeral = parse(text.replace(",", "."), ".")
    return numeral.value if numeral and not numeral.unit else None


def _indices(used: Ints, rows: int, notices: list[str]) -> Ints:
    """Every index up to the largest, as LIBSVM has it, or only those in use where that is too many."""
    present = np.unique(used)
    largest = int(present.max(initial=0))
    if largest < MAX_COLUMNS and rows * (largest + 1) <= MAX_CELLS:
        return np.arange(present.min(initial=1), largest + 1)
    notices.append(
        f"Kept the {len(present):,} features that occur; the others up to {largest:,} are all zero."
    )
    return present
