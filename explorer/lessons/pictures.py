"""Finds and checks the pictures that a lesson's texts show, as in ![A margin](margin.png).

A picture is either in the lesson's table [pictures], in Base64, or a file beside the lesson. It reaches a
page only as the address of an <img>, so a script in an SVG picture never runs.
"""

import base64
import binascii
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from core.errors import InputError
from explorer.data.uploads import file_digest
from explorer.lessons.step_scene import ReadFile

MAX_PICTURE_BYTES = 5 * 2**20
MAX_BYTES_OF_ALL_PICTURES = 20 * 2**20

_SIGNATURES = {
    "image/png": re.compile(rb"\x89PNG\r\n"),
    "image/jpeg": re.compile(rb"\xff\xd8\xff"),
    "image/webp": re.compile(rb"RIFF....WEBP", re.S),
    "image/svg+xml": re.compile(rb"(\xef\xbb\xbf)?\s*(<[?!].{0,2000}?)?<svg[\s>]", re.S),
}
_HAS_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:|//")


def media_type(content: bytes) -> str | None:
    """Return the type of a picture, such as "image/png", or None if a lesson cannot show it."""
    return next((name for name, signature in _SIGNATURES.items() if signature.match(content)), None)


@dataclass(frozen=True, eq=False)
class LessonPicture:
    content: bytes

    @cached_property
    def digest(self) -> str:
        return file_digest(self.content)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.content).decode()

    @property
    def data_url(self) -> str:
        return f"data:{media_type(self.content)};base64,{self.base64}"


def checked_picture(name: str, content: bytes) -> LessonPicture:
    """Return the picture, or raise an InputError if it is too large or of another type."""
    if media_type(content) is None:
        raise InputError(f"The picture {name[:60]} is not a PNG, JPEG, WebP or SVG file.")
    if len(content) > MAX_PICTURE_BYTES:
        raise InputError(f"The picture {name[:60]} is larger than the limit of 5 MB.")
    return LessonPicture(content)


@dataclass
class PictureCollector:
    """Loads each picture of one lesson when a text first names it."""

    embedded: Mapping[str, str]  # the lesson's table [pictures]
    read_file: ReadFile
    pictures: dict[str, LessonPicture] = field(default_factory=dict)

    def load(self, name: str) -> None:
        """Add the picture to `pictures`, or raise an InputError that says why it cannot be shown."""
        if name in self.pictures:
            return
        if _HAS_SCHEME.match(name):
            raise InputError(f"The picture {name[:60]} must be a file beside the lesson, and not an address.")
        picture = checked_picture(name, self._read(name))
        total = len(picture.content) + sum(len(other.content) for other in self.pictures.values())
        if total > MAX_BYTES_OF_ALL_PICTURES:
            raise InputError(f"With {name[:60]}, the pictures are larger than the limit of 20 MB in all.")
        self.pictures[name] = picture

    def _read(self, name: str) -> bytes:
        try:
            return base64.b64decode(self.embedded[name]) if name in self.embedded else self.read_file(name)
        except (InputError, binascii.Error, ValueError):
            raise InputError(
                f"The picture {name[:60]} is missing. Keep it beside the lesson, and open the two together."
            ) from None
