"""Scenes as files and as links. A link holds the whole scene, so nothing is stored on the server."""

import base64
import json
import zlib
from urllib.parse import unquote

from core.errors import InputError
from explorer.data.reading.limits import MAX_BYTES
from explorer.scene.value import Scene, read_scene

MAX_LINK = 16_000  # characters; browsers take more, but mail and chat programs cut long links
MAX_VALUES = 500_000  # twice what the largest scene holds
_DAMAGED = (
    "This link is damaged, perhaps cut short when it was copied. Ask for it again, or for the scene file."
)


def looks_like_scene(data: bytes) -> bool:
    return data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").startswith(b"{")


def scene_from_file(data: bytes) -> Scene:
    if len(data) > MAX_BYTES:
        raise InputError("The scene is larger than the limit of 20 MB.")
    # Every value becomes a Python object, so 20 MB of tiny ones would take a gigabyte.
    if sum(map(data.count, (b"[", b"{", b","))) > MAX_VALUES:
        raise InputError("This is not an SVM Explorer scene: it has far too many parts.")
    try:
        return read_scene(json.loads(data))
    except json.JSONDecodeError as error:
        raise InputError(f"The scene file is damaged at line {error.lineno}, column {error.colno}.") from None
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("The scene file is damaged: it is not JSON text.") from None


def link_code(scene: Scene) -> str:
    packed = zlib.compress(json.dumps(scene.as_json(), separators=(",", ":")).encode(), 9)
    code = base64.urlsafe_b64encode(packed).decode().rstrip("=")
    if len(code) > MAX_LINK:
        raise InputError(
            f"This scene is too large for a link ({len(code):,} characters; the limit is {MAX_LINK:,}). "
            "Save it as a file instead."
        )
    return code


def scene_from_link(code: str) -> Scene:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(unquote(code).rstrip("=") + "=="), MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise InputError(_DAMAGED) from None
    if len(data) <= MAX_BYTES and not unpacker.eof:
        raise InputError(_DAMAGED)
    return scene_from_file(data)
