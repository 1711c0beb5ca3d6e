"""The fast way through a large table of plain numbers and words. Anything odd takes the general way."""

import csv
import io
import re
import warnings

import numpy as np

from explorer.data.reading.column import looks_numeric
from explorer.data.reading.decimals import Cells, usual_mark
from explorer.data.reading.delimited import SPACES, Row
from explorer.data.reading.numerals import NO_NUMBER, is_missing

LARGE = 1_000_000  # characters, from which importing pandas pays
_GAPS = {"NaN", *NO_NUMBER, *map(str.upper, NO_NUMBER)}


def plain_columns(text: str, first: list[Row], width: int, separator: str) -> list[Cells] | None:
    """`first` are the first rows of data. Each line from theirs on must be one whole row."""
    import pandas

    mark, body = usual_mark(separator), text.split("\n", first[0].line - 1)[-1].rstrip()
    rows, sample = body.count("\n") + 1, list(zip(*(row.cells for row in first), strict=False))
    plain = re.compile(rf"[-+]?(0|[1-9]\d{{0,14}})?([{mark}]\d*)?([eE][-+]?\d+)?")
    numeric = {j: _GAPS for j, own in enumerate(sample) if looks_numeric(own)}
    numerals = {cell for j in numeric for cell in sample[j] if not is_missing(cell)}
    is_ragged = rows * width > len(body) or any(len(row.cells) != width for row in first)
    is_odd = ("#" in body and "\n#" in body) or (separator == "\t" and '"' in body)
    if is_ragged or is_odd or not numerals or not all(map(plain.fullmatch, numerals)):
        return None
    try:  # to name each column's type and gaps would cost as much as the reading
        with warnings.catch_warnings(action="ignore"):
            frame = pandas.read_csv(
                io.BytesIO(body.encode()), sep=r"\s+" if separator == SPACES else separator, header=None,
                dtype={j: object for j in range(width) if j not in numeric}, skipinitialspace=" " in body,
                na_values=numeric if width < 100 else _GAPS, keep_default_na=False, decimal=mark,
            )  # fmt: skip
        columns = [
            own.astype(float, casting="same_kind") if j in numeric else [*map(str.strip, own)]
            for j, own in enumerate(frame[j].to_numpy() for j in range(width))
        ]
    except (ValueError, TypeError):
        return None
    words = {word for own in columns if isinstance(own, list) for word in set(own)}
    may_be_short = np.isnan(columns[-1]).any() if width - 1 in numeric else "" in columns[-1]
    is_too_long = max(map(len, words), default=0) > csv.field_size_limit()
    return None if may_be_short or is_too_long or len(frame) != rows else columns
