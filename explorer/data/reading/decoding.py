"""From bytes to text with plain line ends."""

import codecs
import re
import unicodedata

from core.errors import InputError

_SAVE_AS = "save the table as CSV or xlsx"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old (.xls) or password-protected workbook",
    b"\x1f\x8b": "a gzip archive",
    b"BZh91AY": "a bzip2 archive",
    b"\xfd7zXZ": "an xz archive",
    b"%PDF": "a PDF document",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"{\\rtf": "a rich-text document",
    b"\x93NUMPY": "a NumPy array",
}
# The UTF-32 marks come first because one of them begins like a UTF-16 mark.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_INVISIBLE = re.compile("[\0\x1a\ufeff\u200b]")
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
_CODE_FENCE = re.compile(r"^ {0,3}```\w* *$", re.MULTILINE)
_MARKUP = re.compile(r'\s*(<(\?xml|!doctype|html|table)|\{\s*"|\[\s*[\[{])', re.IGNORECASE)


def decode(data: bytes, notices: list[str]) -> str:
    for start, kind in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise InputError(f"The file is {kind}, which cannot be read; {_SAVE_AS}.")
    text = _characters(data, notices)
    opening = text[:4096]
    if len(_CONTROL.findall(opening)) > max(2, len(opening) // 100):
        raise InputError(f"The file holds neither text nor an xlsx workbook; {_SAVE_AS}.")
    if _MARKUP.match(opening):
        raise InputError(f"The file holds JSON, HTML or XML, which cannot be read; {_SAVE_AS}.")
    return _CODE_FENCE.sub("", tidy(text).replace("\r\n", "\n").replace("\r", "\n"))


def tidy(text: str) -> str:
    """One spelling for texts that look the same: composed accents and no invisible characters."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _characters(data: bytes, notices: list[str]) -> str:
    if encoding := _wide_encoding(data):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            raise InputError(f"The file is damaged {encoding.upper()} text; {_SAVE_AS} again.") from None
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        notices.append("The file is not UTF-8 and was read as Windows-1252.")
        # Escapes keep the five bytes that Windows-1252 leaves undefined apart from each other.
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="backslashreplace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero byte beside every digit and separator.
    even, odd = data[0:4096:2].count(0), data[1:4096:2].count(0)
    if max(even, odd) > min(len(data), 4096) / 8 and min(even, odd) <= max(even, odd) / 8:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
