"""Adds dropped pictures to the draft, and saves the draft as one TOML file that carries its pictures."""

import re
from pathlib import PurePath

from core.errors import InputError
from explorer.data.uploads import file_content
from explorer.lessons.editor.document import Document, StepText
from explorer.lessons.editor.draft import OpenDraft
from explorer.lessons.pictures import MAX_BYTES_OF_ALL_PICTURES, LessonPicture, checked_picture
from explorer.lessons.static_checks import shown_picture_names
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
    used_pictures = _used_pictures(document, version.pictures)
    pictures = {file.name: LessonPicture(file_content(file)).base64 for file in used_pictures}
    if not pictures:
        return document.text
    return f"{document.text}\n{Document('', ()).with_settings({'pictures': pictures}).header}"


def _used_pictures(document: Document, pictures: Files) -> list[FileReference]:
    names = {name for step in document.steps for name in picture_names_in(step)}
    return [file for file in pictures if file.name in names]


def picture_names_in(step: StepText) -> set[str]:
    return shown_picture_names([step.table(build) for build in range(len(step.parts))])


def add_pictures(draft: OpenDraft, files: Files) -> Reaction:
    """Show these pictures after the words of the step or the build that is being edited."""
    if not draft.document.steps:
        raise InputError("Add a step first. Then drop its picture on the page.")
    new_pictures = []
    markdown = ""
    for file in files:
        checked_picture(file.name, file_content(file))
        name = name_by_content(file)
        new_pictures.append(FileReference(name=name, digest=file.digest))
        description = re.sub(r"[\W_]+", " ", PurePath(file.name).stem).strip()
        markdown += f"\n\n![{description}]({name})"

    table = draft.table
    keys = ["text", "say"] if "say" in table else ["text"]
    changes = {key: (str(table.get(key, "")).rstrip() + markdown).lstrip() for key in keys}
    return draft.change_keys(changes, pictures=with_more_pictures(draft, new_pictures))


def with_more_pictures(draft: OpenDraft, new_pictures: list[FileReference]) -> Files:
    """Return the draft's pictures together with these, or raise an InputError if a lesson has no room."""
    old_pictures = draft.version.pictures
    if not new_pictures:
        return old_pictures
    needed = {file.name: file for file in (*_used_pictures(draft.document, old_pictures), *new_pictures)}
    # A picture whose Markdown has been cut may yet be pasted back, so it stays while there is room.
    unused = [file for file in old_pictures if file.name not in needed]
    while not _fit_in_a_lesson([*unused, *needed.values()]):
        if not unused:
            raise InputError(
                f"The lesson has no more room for pictures. It can have {MAX_FILES}, with 20 MB in all. "
                "Remove one, or use smaller ones."
            )
        del unused[0]
    return (*unused, *needed.values())


def _fit_in_a_lesson(pictures: list[FileReference]) -> bool:
    total_bytes = sum(len(file_content(file)) for file in pictures)
    return len(pictures) <= MAX_FILES and total_bytes <= MAX_BYTES_OF_ALL_PICTURES


def name_by_content(file: FileReference) -> str:
    """Return a name that needs no escapes in Markdown, and that differs for each content."""
    path = PurePath(file.name)
    stem = re.sub(r"[^A-Za-z0-9]+", "-", path.stem)[:_MAX_STEM_LENGTH]
    suffix = re.sub(r"[^a-z.]", "", path.suffix.lower())
    return f"{stem}-{file.digest[:_DIGEST_CHARACTERS_IN_NAME]}{suffix}"
