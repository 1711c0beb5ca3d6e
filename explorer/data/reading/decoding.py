"""From bytes to text with plain line ends."""

import re
import unicodedata

from charset_normalizer import from_bytes

from core.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_CONTROL = re.compile("[\x01-\x08\x0e-\x19\x1c-\x1f]")
_CODE_FENCE = re.compile(r"^ {0,3}```\w* *$", re.MULTILINE)


def decode(data: bytes, notices: list[str]) -> str:
    # The library rates text as prose. A table's "mess" reaches 2.8, and that of misread UTF-16 nears 4.
    # Below that the rating says little, and best() can take − for âˆ’, so the usual encodings go first.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=3.5)
    found = max(readings, key=lambda own: (own == "utf_8", own == "cp1252"), default=None)
    text = tidy(str(found))
    if found is None or len(_CONTROL.findall(text[:4096])) > max(2, len(text[:4096]) // 100):
        raise InputError("The file holds neither text nor a format that can be read; save the table as CSV.")
    if not found.encoding.startswith("utf"):
        notices.append("The file is not UTF-8 and was read as Windows-1252.")
    text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    return _CODE_FENCE.sub("", text) if "`" in text else text


def tidy(text: str) -> str:
    """One spelling for texts that look the same: composed accents and no invisible characters."""
    for invisible in ("\0", "\x1a", "\ufeff", "ï»¿", "\u200b"):
        text = text.replace(invisible, "") if invisible in text else text
    return unicodedata.normalize("NFC", text)
