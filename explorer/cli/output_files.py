"""Writes the file that a subcommand's flag -o names."""

from pathlib import Path

from core.errors import InputError
from explorer.data.reading.wording import printable


def write_output(path: Path, content: bytes) -> None:
    """Write the file, or raise an InputError that says why that is not possible."""
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"{printable(str(path))} cannot be written: {error.strerror}.") from None
