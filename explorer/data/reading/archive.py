"""Unpacking a workbook within limits, before a library that trusts it gets to see it."""

import io
import zipfile
from xml.parsers import expat

from core.errors import InputError
from explorer.data.reading.limits import MAX_BYTES, check_bytes

_MAX_PARTS = 2_000
_MAX_ELEMENTS = 200_000
"""XML elements that openpyxl may have to hold at once: all but the rows and strings that it streams."""
_STREAMED = {"worksheet": "row", "sst": "si"}
_UNPACKED = "Unpacked, the workbook"


def unpack(data: bytes) -> io.BytesIO:
    """An uncompressed copy of the parts that hold cells, so that no declared size has to be believed."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if "[Content_Types].xml" not in parts:
            raise InputError("The file is a zip archive but no xlsx workbook; save the table as CSV or xlsx.")
        if len(parts) > _MAX_PARTS:
            raise InputError(f"The workbook has more than the limit of {_MAX_PARTS:,} parts; save it as CSV.")
        check_bytes(sum(part.file_size for part in parts.values()), _UNPACKED)
        budget = _MAX_ELEMENTS
        for name, part in parts.items():
            if (
                not name.endswith((".xml", ".rels"))
                or name.endswith("calcChain.xml")
                or "pivotCache/" in name
            ):
                continue
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("only deflate can be unpacked a bounded amount at a time")
            with source.open(part) as stream:
                content = stream.read(min(part.file_size, MAX_BYTES))
            budget -= _Census(budget).count(content)
            target.writestr(name, content)
    return copy


class _Census:
    """Counts the elements of one XML part that are in memory together, and stops at the budget."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.root = ""
        self.held = self.most = 0

    def count(self, content: bytes) -> int:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._element
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(content, True)
        return self.most

    def _element(self, tag: str, _attributes: object) -> None:
        name = tag.rpartition(":")[2]
        self.root = self.root or name
        self.held = 1 if name == _STREAMED.get(self.root) else self.held + 1
        if self.held > self.most:
            self.most = self.held
            if self.most > self.budget:
                raise InputError(
                    f"The workbook has more than the limit of {_MAX_ELEMENTS:,} XML elements "
                    "in one row or in its formatting; save it as CSV."
                )

    def _doctype(self, *_declaration: object) -> None:
        raise InputError("The workbook declares XML entities, which no spreadsheet writes; save it as CSV.")
