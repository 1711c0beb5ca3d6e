"""Prepares scenes for a public site: it removes what they tell of private files, and checks their size.

A scene never holds the file that its points were read from. But it holds the file's name and hash, and may
name columns that the plane does not show. Students do not have the file, so none of that is of use to them.
A scene also keeps the strings of the string kernels' view after that has been closed.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import tomlkit

from core.errors import InputError
from explorer.lessons.editor.document import without_pictures_table
from explorer.lessons.static_checks import shown_picture_names
from explorer.lessons.step_scene import linked_scene
from explorer.scene.files_and_links import encode_scene, scene_from_file, scene_from_link
from explorer.scene.scene import Scene
from explorer.scene.strings_page import StringsPage
from explorer.site.contents import LessonSource, require_few_points
from explorer.views.strings.prediction import NEW_STRING
from explorer.views.tuning.slice_controls import HELD_VALUE_PREFIX

_SCENE_LINK = re.compile(r"(?<=#scene=)[\w-]+")


def public_scene(scene: Scene) -> Scene:
    """Return the scene with only the data that it shows, or raise an `InputError` if it is too large."""
    require_few_points(scene)
    return _without_private_data(scene, shown_strings=_shown_strings([scene]))


def public_lesson(source: LessonSource) -> LessonSource:
    """Return the lesson with only the data that it shows, in its links and in its scene files."""
    # Each picture that the lesson shows is among its `picture_files`, so the text need not carry any.
    text_without_pictures = without_pictures_table(source.content.decode("utf-8-sig"))
    source = source.model_copy(update={"content": text_without_pictures.encode()})

    shown_strings = _shown_strings([build.scene for step in source.read_steps() for build in step.builds])
    make_public = partial(_without_private_data, shown_strings=shown_strings)

    scene_files = {}
    for path, content in source.scene_files.items():
        scene_files[path] = make_public(scene_from_file(content)).model_dump_json().encode()

    document = tomlkit.parse(text_without_pictures)
    for step in document.get("step", []):
        for table in [step, *step.get("build", [])]:
            if table.get("link"):
                table["link"] = f"#scene={encode_scene(make_public(linked_scene(table['link'])))}"
    picture_files = source.picture_files
    if document.get("homework"):
        homework = _without_answers(document.unwrap())
        picture_files = _shown_pictures(homework, picture_files)
        text = tomlkit.dumps(homework)  # This has none of the comments.
    else:
        text = tomlkit.dumps(document)
    # A text or a comment may hold a link too.
    text = _SCENE_LINK.sub(partial(_public_link_code, make_public), text)
    return source.model_copy(
        update={"content": text.encode(), "scene_files": scene_files, "picture_files": picture_files}
    )


def _without_answers(homework: dict[str, Any]) -> dict[str, Any]:
    """Remove a homework's right choices and explanations."""
    for step in homework["step"]:
        for table in [step, *step.get("build", [])]:
            for key in ("answer", "because"):
                table.get("question", {}).pop(key, None)
    return homework


def _shown_pictures(lesson: dict[str, Any], pictures: dict[str, bytes]) -> dict[str, bytes]:
    """Return those of the pictures that one of the lesson's texts shows."""
    tables = [table for step in lesson["step"] for table in [step, *step.get("build", [])]]
    names = shown_picture_names(tables)
    return {name: content for name, content in pictures.items() if name in names}


def _public_link_code(make_public: Callable[[Scene], Scene], code: re.Match[str]) -> str:
    try:
        scene = scene_from_link(code[0])
    except InputError:
        return code[0]  # It only looks like a link.
    return encode_scene(make_public(scene))


def _shown_strings(scenes: list[Scene]) -> list[StringsPage]:
    """Return the strings of those scenes that have the string kernels' view open."""
    return [scene.strings for scene in scenes if scene.view == "strings"]


def _without_private_data(scene: Scene, shown_strings: list[StringsPage]) -> Scene:
    """Return the scene without the details of files, and without its strings unless those are shown."""
    scene = _without_file_details(scene)
    if scene.strings in shown_strings:
        return scene
    options = {name: value for name, value in scene.options.items() if name != NEW_STRING.name}
    return scene.with_changes(strings=StringsPage(), options=options)


def _without_file_details(scene: Scene) -> Scene:
    """Return the scene without its record of the user's table, and without the options named by columns."""
    table = scene.table
    if table and table.bundled and table.test_file is None:
        return scene
    options = {name: value for name, value in scene.options.items() if not name.startswith(HELD_VALUE_PREFIX)}
    return scene.with_changes(table=None, options=options)
