"""LIBSVM's sparse format: a label, then index:value for each feature that is not zero."""

import re
from array import array
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from core.errors import InputError
from explorer.data.reading.limits import MAX_CELLS, MAX_COLUMNS, check_shape
from explorer.data.reading.numerals import is_missing, is_number, parse
from explorer.data.reading.table import Table, table_of_columns
from explorer.data.reading.wording import quoted

_PAIR = re.compile(r"([0-9]{1,18}):([^:]+)")


def recognises(text: str) -> bool:
    """Whether most lines that hold more than a label hold nothing but pairs after it."""
    telling = (words for _, words in _lines(text) if len(words) > 1 or not is_number(words[0]))
    votes = [all(map(_is_pair, words[1:50] or words)) for words in islice(telling, 50 * (":" in text))]
    return 2 * sum(votes) > len(votes)


def read(text: str, notices: list[str]) -> Table:
    labels, lines, rows, indices, values = list[str](), list[int](), array("q"), array("q"), array("d")
    for line, words in _lines(text):
        labels.append("" if ":" in words[0] else words.pop(0))
        features = _features(words, line)
        rows.extend([len(lines)] * len(features))
        indices.extend(features)
        values.extend(features.values())
        lines.append(line)
    present, largest = np.unique(indices), max(indices, default=0)
    if largest < MAX_COLUMNS and len(lines) * (largest + 1) <= MAX_CELLS:  # all indices, as LIBSVM has it
        present = np.arange(present.min(initial=1), largest + 1)
    else:
        notices.append(f"Kept the {len(present):,} features that occur; the others up to {largest:,} are 0.")
    check_shape(len(lines), len(present))
    X = np.zeros((len(present), len(lines)))
    X[np.searchsorted(present, indices), np.array(rows)] = values
    if 0 in present and 2 < len(lines) == len(np.intersect1d(X[0], present[1:])):
        fault = "The file is a precomputed kernel, with row numbers as feature 0 and then a Gram matrix"
        raise InputError(f'{fault}; give the features themselves, or use core.SVM("precomputed") in Python.')
    columns = zip(map("feature {}".format, present), X, strict=True)
    table = table_of_columns([*columns, ("label", labels)], np.array(lines), " ", "point", notices)
    return replace(table, has_header=False, is_sparse=True, given_label="label")


def _lines(text: str) -> Iterator[tuple[int, list[str]]]:
    for line, content in enumerate(re.finditer(r".*\n|.+", text), start=1):
        if words := content[0].partition("#")[0].split(maxsplit=MAX_COLUMNS + 2):
            check_shape(1, len(words) - 1)
            yield line, words


def _is_pair(word: str) -> bool:
    pair = _PAIR.fullmatch(word.replace("qid:", "0:"))
    return bool(pair and (is_number(pair[2]) or is_missing(pair[2])))


def _features(words: list[str], line: int) -> dict[int, float]:
    features: dict[int, float] = {}
    for word in (word for word in words if not word.startswith("qid:")):
        pair = _PAIR.fullmatch(word)
        # The format knows no thousands separators, so a comma can only be a decimal mark.
        numeral = parse(pair[2].replace(",", "."), ".") if pair else None
        if pair is None or not (not numeral.unit if numeral else is_missing(pair[2])):
            raise InputError(f"Line {line}: {quoted(word)} is not LIBSVM's index:value, such as 3:0.25.")
        if (index := int(pair[1])) in features:
            raise InputError(f"Line {line} gives feature {index} twice; remove one of them.")
        features[index] = numeral.value if numeral else np.nan
    return features
