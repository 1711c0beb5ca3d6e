"""Holds the files that browsers have sent to the server, and the tables that were read from them.

A scene names a file only by its name and its digest, which is a hash of its content. The browser keeps the
content, and sends it again if the server asks. So the server may drop a file from its cache at any time.

A file is available only to the client, that is, the browser's page, that sent it. A shared link names the
file too, but gives nobody else the columns that the scene does not hold.
"""

import hashlib

from core.errors import InputError
from explorer.cache import Cache
from explorer.data.reading.columns.table import Table
from explorer.data.reading.files import read_table
from explorer.edition import IS_SITE
from explorer.scene.sources import FileReference
from explorer.ui.current_client import CLIENT

# Each cache counts a fixed overhead for an entry, so that it cannot fill up with countless small ones.
_CACHED_BYTES = 128 * 2**20  # One request may need a lesson's file, its pictures, and those of the draft.
_OVERHEAD_BYTES = 1000
_CACHED_CELLS = 2_000_000
_OVERHEAD_CELLS = 20_000

_contents: Cache[bytes] = Cache(_CACHED_BYTES, lambda content: len(content) + _OVERHEAD_BYTES)
_tables: Cache[Table] = Cache(_CACHED_CELLS, lambda table: table.rows * len(table.names) + _OVERHEAD_CELLS)


class FileNotOnServerError(Exception):
    """The browser holds the file but this process does not, so the browser must send it again.

    That happens after a restart, or if the request has reached another worker.
    """

    def __init__(self, digest: str) -> None:
        self.digest = digest


class FileUnavailableError(InputError):
    """Neither the server nor this browser holds the file, because the scene came from another browser."""


def file_digest(data: bytes) -> str:
    """Return the hash by which a scene and a browser refer to a file with this content."""
    return hashlib.sha256(data).hexdigest()


def store_file(client: str, digest: str, data: bytes) -> None:
    """Store a file's content for the client with this ID."""
    _contents.put((client, digest), data)


def store_upload(client: str, data: bytes) -> str:
    """Store a file that the client with this ID has sent, and return its digest."""
    digest = file_digest(data)
    store_file(client, digest, data)
    return digest


def file_content(file: FileReference) -> bytes:
    """Return the file's content, if the client whose request is being answered has sent it."""
    client = CLIENT.get()
    content = _contents.get((client.id, file.digest))
    if content is not None:
        return content
    if file.digest in client.files:
        raise FileNotOnServerError(file.digest)
    message = f"This browser does not hold {file.name}. Open the file again to choose from it."
    if not IS_SITE:
        message += " If you started the app on this file, open the address that the command printed."
    raise FileUnavailableError(message)


def read_uploaded_table(
    file: FileReference, decimal: str | None = None, header: bool | None = None, sheet: str = ""
) -> Table:
    """Return the table in an uploaded file, read with the options of `read_table`."""
    # All clients share the cache of tables. So this comes first, to check that the client has the file.
    content = file_content(file)
    try:
        return _tables.get_or_compute(
            (file.digest, decimal, header, sheet),
            lambda: read_table(content, file.name, decimal=decimal, header=header, sheet=sheet),
        )
    except InputError as error:
        error.args = (reword_for_page(str(error)),)
        raise


def reword_for_page(message: str) -> str:
    """Replace the command line's flags in a message of the file reader by the page's controls."""
    message = message.replace("(--decimal point or --decimal comma)", "under “Decimal mark”")
    return message.replace("--no-header", "“Header row: no”")
