"""Compressed files, unpacked within the limits."""

import bz2
import gzip
import io
import lzma
import re
import zipfile

from core.errors import InputError
from explorer.data.reading.limits import MAX_BYTES, check_bytes, check_limit, damage_refused
from explorer.data.reading.wording import named

_STREAMS = {rb"\x1f\x8b": gzip, rb"BZh\d1AY": bz2, rb"\xfd7zXZ": lzma}
_HIDDEN = re.compile(r"(^|/)(\.|__MACOSX|$)")
_NOTES = re.compile(r"(^|/)(readme|licen[cs]e|index$)|\.(names|info|md|pdf|html?|docx?|png|jpg)$", re.I)
_DOCUMENTS = {"[Content_Types].xml", "content.xml"}  # Microsoft's and OpenDocument's


def unpacked(data: bytes, layers: int = 3) -> tuple[bytes, dict[str, bytes]]:
    """The file inside any packing, and its parts if it is a zip itself, as a workbook or an npz is."""
    with damage_refused("archive"):
        if module := next((module for start, module in _STREAMS.items() if re.match(start, data)), None):
            data = module.open(io.BytesIO(data)).read(MAX_BYTES + 1)
        elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            parts = _parts(zipfile.ZipFile(io.BytesIO(data)))
            if _DOCUMENTS & set(parts) or (parts and all(own[:6] == b"\x93NUMPY" for own in parts.values())):
                return data, parts
            names = [name for name in parts if not _NOTES.search(name)] or list(parts)
            if len(names) != 1:
                raise InputError(f"The zip archive holds {named(names) or 'nothing'}; open one table of it.")
            data = parts[names[0]]
        else:
            return data, {}
    check_bytes(len(data), "Unpacked, the file")
    return unpacked(data, layers - 1) if layers > 1 else (data, {})


def _parts(archive: zipfile.ZipFile) -> dict[str, bytes]:
    parts = archive.infolist()
    check_limit(len(parts), 2_000, "parts")
    check_bytes(sum(part.file_size for part in parts), "Unpacked, the file")
    if any(part.compress_type > zipfile.ZIP_DEFLATED for part in parts):  # which zipfile unpacks unbounded
        raise InputError("The zip archive uses an unusual compression; unpack it, and open the table.")
    shown = (part for part in parts if not _HIDDEN.search(part.filename))
    return {part.filename: archive.open(part).read(part.file_size + 1) for part in shown}
