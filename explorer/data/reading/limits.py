"""How large a file and the table in it may be."""

from core.errors import InputError
from explorer.scene.base import MAX_BYTES

MAX_COLUMNS = 50_000
MAX_CELLS = 20_000_000
"""Sparse and ragged files can describe a table far larger than themselves."""


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of 20 MB; use a part of the data.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(f"The table has more than the limit of {MAX_COLUMNS:,} columns; use fewer.")
    if rows * columns > MAX_CELLS:
        raise InputError(f"The table has more than the limit of {MAX_CELLS:,} cells; use a part of the data.")
