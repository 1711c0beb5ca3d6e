"""The way in: a file's content, never its name, decides how it is read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from core.errors import InputError
from explorer.data.reading.decimals import MARKS
from explorer.data.reading.decoding import decode
from explorer.data.reading.delimited import split_text
from explorer.data.reading.layout import build_table
from explorer.data.reading.limits import MAX_BYTES, check_bytes
from explorer.data.reading.sparse import is_sparse, read_sparse
from explorer.data.reading.table import Table
from explorer.data.reading.wording import printable
from explorer.data.reading.workbook import read_workbook


def read_table(
    data: bytes,
    name: str = "",
    *,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Table:
    """Read delimited text, an xlsx workbook or LIBSVM's sparse format.

    `name` only introduces a refusal. `decimal` ("point" or "comma") settles numbers such as 1,234,
    `header` says whether a row names the columns, and `sheet` picks a workbook's sheet.
    """
    if decimal is not None and decimal not in MARKS:
        raise InputError('The decimal mark must be "point" or "comma".')
    with naming(name):
        check_bytes(len(data))
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            return read_workbook(data, sheet, decimal, header)
        notices: list[str] = []
        text = decode(data, notices)
        if is_sparse(text):
            return read_sparse(text, notices)
        rows, separator = split_text(text)
        return build_table(rows, separator, notices, decimal, header)


def read_path(
    path: str | os.PathLike[str],
    *,
    decimal: str | None = None,
    header: bool | None = None,
    sheet: str | None = None,
) -> Table:
    return read_table(read_bytes(path), os.path.basename(path), decimal=decimal, header=header, sheet=sheet)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """A file's content, cut one byte past the limit."""
    with naming(os.fspath(path)):
        if os.path.isdir(path):
            raise InputError("This is a folder; name a data file in it.")
        try:
            with open(path, "rb") as file:
                return file.read(MAX_BYTES + 1)
        except FileNotFoundError:
            raise InputError("There is no such file; check the name and the folder.") from None
        except (OSError, ValueError) as error:
            raise InputError(f"The file cannot be opened ({getattr(error, 'strerror', error)}).") from None


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Begin any refusal with the name of the file that it is about."""
    try:
        yield
    except InputError as refusal:
        raise InputError(f"{printable(name)}: {refusal}" if name else str(refusal)) from None
