"""Tables from data that is already in memory: lists, NumPy arrays and data frames."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

import numpy as np

from core.errors import InputError
from explorer.data.reading.column import Column
from explorer.data.reading.decimals import read_columns
from explorer.data.reading.limits import check_shape
from explorer.data.reading.numerals import Stored
from explorer.data.reading.table import Table, unique_names
from explorer.data.reading.wording import counted


def table_from_arrays(
    X: Any, labels: Any, column_names: Sequence[str] | None = None, label_name: str = "class"
) -> Table:
    """One row of `X` for each label. The labels become the last column."""
    if column_names is None and hasattr(X, "columns"):
        column_names = list(X.columns)
    features, y = _matrix(X, "X"), _matrix(labels, "The labels")
    rows, width = features.shape
    if y.shape != (rows, 1):
        raise InputError(
            f"X has {counted(rows, 'row')} but there are {y.size:,} labels; give one for each row."
        )
    if column_names is None:
        column_names = [f"x{j + 1}" for j in range(width)]
    if len(column_names) != width:
        raise InputError(f"X has {counted(width, 'column')} but {counted(len(column_names), 'column name')}.")
    notices: list[str] = []
    names = unique_names([*map(str, column_names), label_name], notices)
    lines = np.arange(1, rows + 1)
    columns = {}
    for name, values in zip(names, [*features.T, y[:, 0]], strict=True):
        is_flag = values.dtype.kind == "b" and name == names[-1]
        if values.dtype.kind in "biuf" and not is_flag:
            columns[name] = Column(values.astype(np.float64))
        else:
            cells = [_text(value, name == names[-1]) for value in values.tolist()]
            columns |= read_columns({name: cells}, lines, None, None, notices)
    return Table(columns, lines, notices=tuple(notices), given_label=names[-1])


def _matrix(data: Any, what: str) -> np.ndarray:
    if hasattr(data, "toarray"):
        check_shape(*data.shape)
        data = data.toarray()
    try:
        matrix = np.asarray(data)
    except (TypeError, ValueError):
        raise InputError(f"{what} must have rows of equal length.") from None
    if matrix.ndim not in (1, 2) or matrix.size == 0:
        raise InputError(f"{what} must be a list or table with a row for each point.")
    return matrix.reshape(len(matrix), -1)


def _text(value: object, is_label: bool) -> str:
    if isinstance(value, bool) and not is_label:
        return str(int(value))
    if value is None or (isinstance(value, Real) and value != value):
        return ""
    if isinstance(value, float):
        return Stored(value)
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value).strip()
