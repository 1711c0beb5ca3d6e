"""Reads the files that students hand in for a homework, one by one or packed in zip files."""

import io
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath

from core.errors import InputError, as_input_error
from explorer.data.reading.wording import printable
from explorer.scene.base_types import MAX_NAME_LENGTH
from explorer.scene.protocol.homework import MAX_MARKED_FILES, HandIn, Submission
from explorer.scene.validation import validated

_MAX_FILE_BYTES = 2**18
_FORMAT_FIELD = re.compile(rb'"format"\s*:\s*"svm-explorer homework')
_ZIP_SIGNATURE = b"PK"
_DAMAGED_ZIP = "This zip file is damaged or encrypted."


def holds_homework(content: bytes) -> bool:
    """Tell whether a file says that it is a student's homework, or is a zip file with such a file in it."""
    if content.startswith(_ZIP_SIGNATURE):
        with suppress(InputError):
            members = _open_zip(content)
            entries = [entry for entry in _entries(members) if entry.filename.lower().endswith(".json")]
            return any(_says_homework(_read_entry(members, entry)) for entry in entries[:MAX_MARKED_FILES])
        return False
    return _says_homework(content)


def _says_homework(content: bytes) -> bool:
    # Without its zero bytes, ASCII text that was saved as UTF-16 matches too.
    return _FORMAT_FIELD.search(content[:_MAX_FILE_BYTES].replace(b"\0", b"")) is not None


def read_submissions(files: Iterable[tuple[str, bytes]]) -> tuple[list[Submission], list[str]]:
    """Return what each named file holds, and a sentence for each file that cannot be used."""
    submissions: list[Submission] = []
    problems: list[str] = []
    for count, (name, content) in enumerate(_unpacked(files), 1):
        if count > MAX_MARKED_FILES:
            raise InputError(f"At most {MAX_MARKED_FILES:,} files can be marked at once. Mark them in parts.")
        short_name = printable(name)[-MAX_NAME_LENGTH:]
        try:
            submissions.append(Submission(file=short_name, hand_in=_read_hand_in(content)))
        except InputError as error:
            problems.append(f"{short_name}: {error}")
    return submissions, problems


def _unpacked(files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes | InputError]]:
    """Yield each file, or each file in a zip file, with its content or the reason why that cannot be read."""
    for name, content in files:
        if not content.startswith(_ZIP_SIGNATURE):
            yield name, content
            continue
        try:
            archive = _open_zip(content)
        except InputError as error:
            yield name, error
            continue
        for entry in _entries(archive):
            try:
                yield entry.filename, _read_entry(archive, entry)
            except InputError as error:
                yield entry.filename, error


@as_input_error(_DAMAGED_ZIP, Exception)
def _open_zip(content: bytes) -> zipfile.ZipFile:
    return zipfile.ZipFile(io.BytesIO(content))


def _entries(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Return the files in the archive, without the hidden ones that macOS adds."""
    return [
        entry
        for entry in archive.infolist()
        if not entry.is_dir() and not PurePosixPath(entry.filename).name.startswith(".")
    ]


@as_input_error(_DAMAGED_ZIP, Exception)
def _read_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(_MAX_FILE_BYTES)  # A longer one is no homework, and will be found damaged.


def _read_hand_in(content: bytes | InputError) -> HandIn:
    if isinstance(content, InputError):
        raise content
    if not _says_homework(content):
        raise InputError("This is no homework file. Students get theirs from “Save the file to hand in”.")
    try:
        parsed = json.loads(content[:_MAX_FILE_BYTES])
    except (ValueError, RecursionError):
        raise InputError("The file is damaged: it is not JSON text.") from None
    try:
        return validated(HandIn, parsed)
    except InputError as error:
        raise InputError(f"The file is damaged. {error}") from None
