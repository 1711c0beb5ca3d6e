"""The way in: a file's content, never its name, decides how it is read."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from core.errors import InputError
from explorer.data.reading import arff, arrays, records, sparse, workbook
from explorer.data.reading.declared import as_exported
from explorer.data.reading.decoding import decode
from explorer.data.reading.layout import build_table
from explorer.data.reading.limits import MAX_BYTES, check_bytes
from explorer.data.reading.packing import unpacked
from explorer.data.reading.table import Table
from explorer.data.reading.wording import printable

_UNREAD = {
    rb"PAR1\x15": "in Parquet; save it as CSV, in pandas with read_parquet(…).to_csv(…)",
    rb"Octave-1|(#.*\n)*?# name: \w+\r?\n# type: (\w+ )?(matrix|scalar|string|struct|cell|bool|\w*range)": (
        "in Octave's own format; save it with save -v7, or as CSV"
    ),
    rb"MATLAB 7\.3|\x89HDF": "in HDF5 or MATLAB 7.3; save it with save -v7, or as CSV",
    rb"\x80[\2-\5]": "a Python pickle, which could run code; save the table as CSV or with numpy.savez",
    rb"(?s).{257}ustar *\0": "a tar archive; unpack it, and open the table",
    rb"\x89PNG|\xff\xd8\xff": "an image; save the table as CSV",
    rb"%PDF|\{\\rtf": "a PDF or rich-text document; save the table as CSV",
    rb"(?i)\W{0,20}<(\?xml|!doctype|html|table)": "HTML or XML; save the table as CSV",
}


def read_table(
    data: bytes, name: str = "", *, decimal: str | None = None, header: bool | None = None, sheet: str = ""
) -> Table:
    """`name` only introduces a refusal. `decimal` ("point" or "comma") settles numbers such as 1,234,
    `header` says whether a row names the columns, and `sheet` picks a workbook's sheet."""
    with naming(name):
        check_bytes(len(data))
        data, parts = unpacked(data)
        if kind := next((kind for start, kind in _UNREAD.items() if re.match(start, data[:999])), None):
            raise InputError(f"The file is {kind}.")
        if next(iter(parts.values()), data).startswith((b"\x93NUMPY", b"MATLAB 5")):
            return arrays.read_arrays(data, parts)
        if parts or data.startswith(b"\xd0\xcf\x11\xe0"):
            workbook.check_parts(parts)
            return as_exported(workbook.read_workbook(data, sheet, decimal, header))
        notices: list[str] = []
        text = decode(data, notices)
        for module in arff, records, sparse:
            if module.recognises(text):
                return module.read(text, notices)
        return as_exported(build_table(text, decimal, header, notices))


def read_path(path: str | os.PathLike[str], **how: Any) -> Table:
    return read_table(read_bytes(path), os.path.basename(path), **how)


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
