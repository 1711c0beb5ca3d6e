"""Reads a data file, given by its path or its bytes, into a table of typed columns.

This is the entry to the file reader. A file that cannot be read is refused, which means that an InputError is
raised with a message for the user.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from core.errors import InputError
from explorer.data.reading.choosing.label import label_candidates
from explorer.data.reading.columns.conversion import table_from_cells
from explorer.data.reading.columns.table import Table
from explorer.data.reading.formats.arrays import cells_from_examples
from explorer.data.reading.formats.cells import CellTable, ReadingOptions
from explorer.data.reading.limits import MAX_BYTES, check_bytes
from explorer.data.reading.wording import printable

_FEWEST_ROWS_OF_DATA = 4  # A sheet with fewer rows is taken for notes.


def read_table(
    data: bytes, name: str = "", *, decimal: str | None = None, header: bool | None = None, sheet: str = ""
) -> Table:
    """Read a file's bytes. Its `name` is used only to begin an error message.

    `decimal` ("point" or "comma") settles numbers such as 1,234, `header` says whether a row names the
    columns, and `sheet` picks a workbook's sheet.
    """
    # The import is late, so that the page starts without the modules of all the formats.
    from explorer.data.reading.formats.detection import read_cells

    with errors_named_after_file(name):
        check_bytes(len(data))
        if not data:
            raise InputError("The file is empty.")
        return _best_table(read_cells(data, ReadingOptions(decimal, header, sheet)), decimal)


class _SheetResult(NamedTuple):
    row_count: int
    table_or_error: Table | InputError


def _best_table(sheets: Iterator[CellTable], decimal: str | None) -> Table:
    """Return the first sheet that holds labelled numbers, or else the longest. Most files have only one."""
    results: list[_SheetResult] = []
    for cells in sheets:
        try:
            table = table_from_cells(cells, decimal)
        except InputError as error:
            results.append(_SheetResult(len(cells.lines), error))
            continue
        if not cells.has_other_sheets or _holds_labelled_numbers(table):
            return table
        results.append(_SheetResult(table.rows, table))

    longest = max(results, key=lambda result: result.row_count).table_or_error
    if isinstance(longest, InputError):
        raise longest
    return longest


def _holds_labelled_numbers(table: Table) -> bool:
    labels = label_candidates(table)
    has_features = bool(labels) and any(name != labels[0] for name in table.numeric)
    return has_features and table.rows >= _FEWEST_ROWS_OF_DATA


def table_from_arrays(X: Any, labels: Any, column_names: Sequence[str] | None = None) -> Table:
    """Make a table with one row of `X` for each label. The labels become the last column, "class"."""
    return table_from_cells(cells_from_examples(X, labels, column_names))


def read_path(path: str | os.PathLike[str], **options: Any) -> Table:
    """Read the file at this path, with the options of `read_table`."""
    return read_table(read_bytes(path), os.path.basename(path), **options)


def read_bytes(path: str | os.PathLike[str], limit: int = MAX_BYTES) -> bytes:
    """Return a file's content, cut one byte past the limit so that its size can be refused."""
    with errors_named_after_file(os.fspath(path)):
        if os.path.isdir(path):
            raise InputError("This is a folder; name a data file in it.")
        try:
            with open(path, "rb") as file:
                return file.read(limit + 1)
        except FileNotFoundError:
            raise InputError("There is no such file; check the name and the folder.") from None
        except (OSError, ValueError) as error:
            raise InputError(f"The file cannot be opened ({getattr(error, 'strerror', error)}).") from None


@contextmanager
def errors_named_after_file(name: str) -> Iterator[None]:
    """Put the file's name before the message of any InputError in this context. The error keeps its type."""
    try:
        yield
    except InputError as refusal:
        if name:
            refusal.args = (f"{printable(name)}: {refusal}",)
        raise
