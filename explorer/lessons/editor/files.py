"""Adds dropped pictures to the draft, and saves the draft as one TOML file that carries its pictures."""

import re
from pathlib import PurePath

from core.errors import InputError
from explorer.data.uploads import file_content
from explorer.lessons.editor.document import Document
from explorer.lessons.editor.draft import OpenDraft
from explorer.lessons.pictures import LessonPicture, checked_picture
from explorer.lessons.static_checks import shown_picture_names
from explorer.scene.base_types import MAX_BYTES
from explorer.scene.protocol.drafts import DraftVersion
from explorer.scene.protocol.lessons import MAX_FILES, Files
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.sources import FileReference

_DIGEST_CHARACTERS_IN_NAME = 6
_MAX_STEM_LENGTH = 40


def saved_text(version: DraftVersion) -> str:
    """Return the text of the draft's file. A lesson with mistakes can be saved too."""
    document = Document.parse(version.text)
    if not document.steps:
        raise InputError("Your lesson has no steps yet. Add this scene as the first.")
    pictures = {file.name: LessonPicture(file_content(file)).base64 for file in _used_pictures(version)}
    if not pictures:
        return document.text
    return f"{document.text}\n{Document('', ()).with_settings({'pictures': pictures}).header}"


def _used_pictures(version: DraftVersion) -> Files:
    document = Document.parse(version.text)
    tables = [step.table(build) for step in document.steps for build in range(len(step.parts))]
    names = shown_picture_names(tables)
    return tuple(file for file in version.pictures if file.name in names)


def add_pictures(draft: OpenDraft, files: Files) -> Reaction:
    """Show these pictures after the words of the step or the build that is being edited."""
    if not draft.document.steps:
        raise InputError("Add a step first. Then drop its picture on the page.")
    pictures = {file.name: file for file in _used_pictures(draft.version)}
    markdown = ""
    for file in files:
        checked_picture(file.name, file_content(file))
        name = name_by_content(file)
        pictures[name] = FileReference(name=name, digest=file.digest)
        description = re.sub(r"[\W_]+", " ", PurePath(file.name).stem).strip()
        markdown += f"\n\n![{description}]({name})"

    encoded_size = sum(len(file_content(file)) for file in pictures.values()) * 4 / 3
    if encoded_size + len(draft.document.text.encode()) > MAX_BYTES * 0.99 or len(pictures) > MAX_FILES:
        raise InputError(
            f"A saved lesson can have 20 MB and {MAX_FILES} pictures at most. Use smaller pictures."
        )
    table = draft.table
    keys = ["text", "say"] if "say" in table else ["text"]
    changes = {key: (str(table.get(key, "")).rstrip() + markdown).lstrip() for key in keys}
    # A picture whose Markdown has been cut may yet be pasted back, so it stays while there is room.
    unused = [file for file in draft.version.pictures if file.name not in pictures]
    return draft.change_keys(changes, pictures=(*unused, *pictures.values())[-MAX_FILES:])


def name_by_content(file: FileReference) -> str:
    """Return a name that needs no escapes in Markdown, and that differs for each content."""
    path = PurePath(file.name)
    stem = re.sub(r"[^A-Za-z0-9]+", "-", path.stem)[:_MAX_STEM_LENGTH]
    suffix = re.sub(r"[^a-z.]", "", path.suffix.lower())
    return f"{stem}-{file.digest[:_DIGEST_CHARACTERS_IN_NAME]}{suffix}"
