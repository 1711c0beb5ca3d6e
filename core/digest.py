"""Short keys for arrays, by their contents."""

import hashlib

import numpy as np

from core.arrays import Inputs


def digest(*parts: str | Inputs) -> bytes:
    """Equal parts give equal digests, whatever an array's layout in memory."""
    total = hashlib.sha256()
    for part in parts:
        kind, contents = ("text", _encoded(part)) if isinstance(part, str) else _spelt_out(part)
        total.update(f"{kind} {len(contents)}:".encode())  # so that no two lists of parts run together
        total.update(contents)
    return total.digest()


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def _spelt_out(array: Inputs) -> tuple[str, bytes]:
    if array.dtype.kind in "OU":
        return f"strings {array.shape}", digest(*array.ravel())
    if array.dtype == bool:
        return f"mask {array.shape}", array.tobytes()
    contents = np.asarray(array, float).tobytes()
    # Bounds and starts are mostly one number repeated, and comparing is far quicker than hashing.
    if contents.startswith(memoryview(contents)[8:]):
        return f"constant {array.shape}", contents[:8]
    return f"numbers {array.shape}", contents
