"""Files that the page has sent. The browser keeps its copy, and sends it again if it is asked to."""

import hashlib
from typing import Any

from core.errors import InputError
from explorer.cache import Cache
from explorer.data.reading import Table, read_table
from explorer.scene.value import Name, Value

_contents: Cache[bytes] = Cache(64 * 2**20, lambda data: len(data) + 1000)
_tables: Cache[Table] = Cache(2_000_000, lambda table: 20_000 + table.rows * len(table.names))


class Forgotten(Exception):
    """This process does not hold the file: it was restarted, or another worker received it."""


class Upload(Value):
    name: Name
    digest: Name

    def table(self, **options: Any) -> Table:
        def read() -> Table:
            if (data := _contents.get(self.digest)) is None:
                raise Forgotten
            try:
                return read_table(data, self.name, **options)
            except InputError as refusal:
                raise InputError(in_page_words(str(refusal))) from None

        return _tables.remember((self.digest, *options.items()), read)


def keep(data: bytes) -> str:
    digest = hashlib.sha256(data).hexdigest()
    _contents.put(digest, data)
    return digest


def in_page_words(message: str) -> str:
    """The reader names the command line's flags; the page has controls for the same."""
    message = message.replace("(--decimal point or --decimal comma)", "under “Decimal mark”")
    return message.replace("--no-header", "“Header row: no”")
