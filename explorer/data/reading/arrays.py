"""Tables from arrays: those in memory, and those in NumPy's and MATLAB's files."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.errors import InputError, as_input_error
from explorer.data.reading.decimals import Cells
from explorer.data.reading.isolated import isolated, mat_as_npz
from explorer.data.reading.limits import MAX_BYTES, check_bytes, check_shape, damage_refused
from explorer.data.reading.numerals import cell_text
from explorer.data.reading.packing import unpacked
from explorer.data.reading.table import Table, table_of_columns
from explorer.data.reading.wording import counted, listed, named, quoted

_MATRIX = re.compile(r"(tr(ain)?_?)?(x|data|features?|fea|inputs?|images)(_?tr(ain)?)?", re.I)
_LABELS = re.compile(r"(tr(ain)?_?)?(y|t|gnd|labels?|targets?|class(es)?)(_?tr(ain)?)?", re.I)


def table_from_arrays(X: Any, labels: Any, column_names: Sequence[str] | None = None) -> Table:
    """One row of `X` for each label. The labels become the last column, "class"."""
    if hasattr(X, "toarray"):
        check_shape(*X.shape)
    with as_input_error("X and the labels must have rows of equal length."):
        matrix, y = np.asarray(X.toarray() if hasattr(X, "toarray") else X), np.asarray(labels)
    if matrix.ndim not in (1, 2) or not matrix.size or y.shape not in ((len(matrix),), (len(matrix), 1)):
        raise InputError(f"X must have a row for each of the {y.size:,} labels; its shape is {matrix.shape}.")
    columns = matrix.reshape(len(y), -1).T
    names = column_names or getattr(X, "columns", [f"x{j + 1}" for j in range(len(columns))])
    table = table_of_named([*zip(map(str, names), columns, strict=True), ("class", y.ravel())], [])
    return replace(table, given_label=table.names[-1])


def read_arrays(data: bytes, parts: dict[str, bytes]) -> Table:
    if "format.npy" in parts or "indptr.npy" in parts:
        raise InputError("The file holds a sparse matrix and no labels; save both in LIBSVM's format.")
    if any(b"'|O'" in file[:2000].partition(b"\n")[0] for file in parts.values() or [data]):
        raise InputError("The file holds pickled objects, which could run code; save numbers or strings.")
    with damage_refused("file"):
        files, arrays = parts or {"": data}, {}
        if data.startswith(b"MATLAB"):
            npz = isolated(mat_as_npz, data)
            check_bytes(len(npz) if npz else MAX_BYTES + 1, "Unpacked, the file")
            files = unpacked(npz)[1] if npz and b"NUMPY" in npz else {}
        for title, file in files.items():
            own = np.load(io.BytesIO(file))
            for name in own.dtype.names or [title.removesuffix(".npy").strip()]:
                arrays[name] = own[name] if own.dtype.names else own
        return table_among(arrays, [])


def table_among(arrays: dict[str, np.ndarray], notices: list[str]) -> Table:
    """Find the matrix and the labels by their names, or else by their shapes."""
    arrays = {name: own.squeeze() for name, own in arrays.items() if own.size > 1}
    if not arrays:
        raise InputError("The file holds no table; it needs a matrix X and its labels y.")
    x = max(arrays, key=lambda own: (arrays[own].ndim > 1, bool(_MATRIX.fullmatch(own)), arrays[own].size))
    X, sizes = arrays[x], arrays[x].shape[: 1 + (arrays[x].ndim == 2)]
    labels = sorted(set(filter(_LABELS.fullmatch, arrays)) - {x}, key=lambda name: (name in "tT", name))
    arrays |= {name: max(arrays[name], arrays[name].T, key=len) for name in labels}
    # What fits only the columns may be their names or their means. Labels repeat.
    fitting = [name for name, own in arrays.items() if len(own) in sizes and own.ndim == 1 and name != x]
    fitting = [own for own in fitting if len(y := arrays[own]) == len(X) or len({*y}) < len(y) - 1]
    ys = [name for name in labels if len(arrays[name]) in sizes][:1] or fitting
    if X.ndim == 1:
        used = {name: own for name, own in arrays.items() if name == x or name in fitting}
    elif len(ys) == 1:
        y = arrays[ys[0]]
        is_one_hot = y.ndim == 2 and ((y == 1).sum(axis=1) == 1).all()
        used = {x: X if len(X) == len(y) else X.T, ys[0]: y.argmax(axis=1) if is_one_hot else y}
    elif ys or labels:
        shapes = listed([f"{quoted(name)} ({'×'.join(map(str, own.shape))})" for name, own in arrays.items()])
        raise InputError(f"The file holds {shapes}; it needs a matrix X, and a y with a label for each row.")
    else:
        used = {x: X}
    if others := [name for name in arrays if name not in used]:
        left_out = f"left out {counted(len(others), 'array')}: {named(others)}"
        notices.append(f"Read {named(list(used))}, and {left_out}.")
    if X.ndim == 1:
        return table_of_named([*used.items()], notices)
    table = table_of_named([*used.items()] if ys else [("", X)], notices)
    return replace(table, has_header=False, given_label=table.names[-1] if ys else "")


def table_of_named(arrays: list[tuple[str, np.ndarray]], notices: list[str]) -> Table:
    """A matrix gives numbered columns."""
    flat, rows = [], len(arrays[0][1])
    check_shape(rows, sum(own.size for _, own in arrays) // rows)
    for name, own in arrays:
        parts = enumerate(own.reshape(rows, -1).T, 1)
        flat += [(name and f"{name}{j}", part) for j, part in parts] if own.ndim > 1 else [(name, own)]
    columns = ((name, _cells(own, is_label=j == len(flat))) for j, (name, own) in enumerate(flat, 1))
    return table_of_columns(columns, np.arange(1, rows + 1), "", None, notices)


def _cells(values: np.ndarray, is_label: bool) -> Cells:
    """True and False are the names of classes, but as features they are 1 and 0."""
    if values.dtype.kind in ("iuf" if is_label else "iufb"):
        return values.astype(np.float64)
    return [cell_text(int(own) if isinstance(own, bool) and not is_label else own) for own in values.tolist()]
