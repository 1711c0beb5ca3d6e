"""Reads the lessons and scenes that are named after `svm-explorer site`."""

from collections.abc import Callable
from pathlib import Path

import tomlkit

from core.errors import InputError
from explorer.data.reading.files import errors_named_after_file, read_bytes
from explorer.data.reading.wording import printable
from explorer.lessons.file_reader import looks_like_lesson, read_lesson
from explorer.scene.base_types import MAX_LESSON_BYTES, MAX_NAME_LENGTH
from explorer.scene.files_and_links import looks_like_scene, scene_from_file
from explorer.scene.scene import Scene
from explorer.site.contents import LessonSource, SiteContents, read_lesson_source
from explorer.site.public_scenes import public_lesson, public_scene

_SCENE_STEP_TEXT = "Move the points, and change the settings. **Reset** brings this scene back."


def read_site_contents(paths: list[Path], warn: Callable[[str], None]) -> SiteContents:
    """Return a site's contents, which open on the first of these files. `warn` gets a lesson's mistakes.

    A single scene takes the place of the app's example. Several become the steps of one lesson.
    """
    lessons: dict[Path, LessonSource] = {}
    scenes: dict[Path, Scene] = {}
    for path in paths:
        content = read_bytes(path, MAX_LESSON_BYTES)  # A scene's own, lower limit is checked when it is read.
        if looks_like_lesson(path.name, content):
            lessons[path] = _read_lesson(path, content, warn)
        else:
            scenes[path] = _read_scene(path, content)

    only_scene = None
    if len(scenes) == 1:
        (only_scene,) = scenes.values()
    elif len(scenes) > 1:
        first_scene_path = next(iter(scenes))
        lessons[first_scene_path] = _lesson_of_scenes(scenes)

    ordered_lessons = tuple(lessons[path] for path in dict.fromkeys(paths) if path in lessons)
    _require_distinct_names(ordered_lessons)
    first_lesson = lessons[paths[0]].name if paths and paths[0] in lessons else None
    return SiteContents(lessons=ordered_lessons, scene=only_scene, first_lesson=first_lesson)


def _read_lesson(path: Path, content: bytes, warn: Callable[[str], None]) -> LessonSource:
    for warning in read_lesson(path).warnings:
        warn(warning)
    source = read_lesson_source(printable(path.name), content, lambda name: read_bytes(path.parent / name))
    return public_lesson(source)


def _read_scene(path: Path, content: bytes) -> Scene:
    with errors_named_after_file(path.name):
        if not looks_like_scene(content):
            raise InputError(
                "This is neither a lesson nor a scene. To publish data, open it in the app, "
                "and choose Share › Save as a file."
            )
        return public_scene(scene_from_file(content))


def _lesson_of_scenes(scenes: dict[Path, Scene]) -> LessonSource:
    """Return a lesson that has a step for each scene, with the file's name as its title."""
    steps = []
    scene_files = {}
    for number, (path, scene) in enumerate(scenes.items(), 1):
        file_name = f"{number}.json"  # The site must not tell where the lecturer keeps the files.
        scene_files[file_name] = scene.model_dump_json().encode()
        steps.append(
            {"title": printable(path.stem)[:MAX_NAME_LENGTH], "text": _SCENE_STEP_TEXT, "scene": file_name}
        )
    content = tomlkit.dumps({"title": "Scenes", "step": steps}).encode()
    return read_lesson_source("scenes.toml", content, scene_files.__getitem__)


def _require_distinct_names(lessons: tuple[LessonSource, ...]) -> None:
    """Raise an InputError if two lessons would have the same name in links."""
    file_names: dict[str, str] = {}
    for lesson in lessons:
        if lesson.name in file_names:
            raise InputError(
                f"{file_names[lesson.name]} and {lesson.file_name} would both have the link "
                f"#lesson={lesson.name}. Rename one of them, with the letters a to z."
            )
        file_names[lesson.name] = lesson.file_name
