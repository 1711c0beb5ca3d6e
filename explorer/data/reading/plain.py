"""The fast way through a large table of plain numbers and words. Anything odd takes the general way."""

import csv
import io
import re
import warnings

import numpy as np

from explorer.data.reading.column import Column, looks_numeric
from explorer.data.reading.delimited import SPACES, Row
from explorer.data.reading.numerals import NO_NUMBER, is_missing

LARGE = 1_000_000  # characters, from which importing pandas pays
_GAPS = {"NaN", *NO_NUMBER, *map(str.upper, NO_NUMBER)}


def plain_columns(text: str, first: list[Row], width: int, separator: str) -> list[Column] | None:
    """`first` are the first rows of data. Each line from theirs on must be one whole row."""
    import pandas

    mark, body = ",."[separator != ";"], text.split("\n", first[0].line - 1)[-1].rstrip()
    rows, sample = body.count("\n") + 1, list(zip(*(row.cells for row in first), strict=False))
    plain = re.compile(rf"[-+]?(0|[1-9]\d{{0,14}})?([{mark}]\d*)?([eE][-+]?\d+)?")
    numeric = {j: _GAPS for j, own in enumerate(sample) if looks_numeric(own)}
    is_odd = (
        ("#" in body and "\n#" in body) or (separator == "\t" and '"' in body) or rows * width > len(body)
    )
    if is_odd or not numeric or any(len(row.cells) != width for row in first):
        return None
    if not all(
        plain.fullmatch(own) or is_missing(own) for own in {own for j in numeric for own in sample[j]}
    ):
        return None
    try:  # to name each column's type and gaps would cost as much as the reading
        with warnings.catch_warnings(action="ignore"):
            frame = pandas.read_csv(
                io.BytesIO(body.encode()), sep=r"\s+" if separator == SPACES else separator, header=None,
                dtype={j: object for j in range(width) if j not in numeric}, skipinitialspace=" " in body,
                na_values=numeric if width < 100 else _GAPS, keep_default_na=False, decimal=mark,
            )  # fmt: skip
        found = [frame[j].to_numpy() for j in range(width)]
        columns = [
            Column(own.astype(float, "K", "same_kind"))
            if j in numeric
            else Column(written=[*map(str.strip, own)])
            for j, own in enumerate(found)
        ]
    except (ValueError, TypeError):
        return None
    odd = np.isnan(columns[-1].values).any() if width - 1 in numeric else "" in columns[-1].cells()  # short?
    for words in (set(column.written) for column in columns if column.written):
        odd |= max(map(len, words)) > csv.field_size_limit() or looks_numeric(list(words))
    return None if odd or len(frame) != rows else columns
