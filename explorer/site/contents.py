"""What a lecturer adds to a static site: their own lessons, and what the site opens on.

A site always has the built-in lessons too. The build stores the contents in the site as JSON. Both the build
and the site's Python then turn them into the same start-up settings.
"""

from functools import partial
from pathlib import Path

from pydantic import ConfigDict, Field

from core.errors import InputError
from explorer import lessons
from explorer.data.reading.files import errors_named_after_file
from explorer.lessons.dropped_lessons import read_dropped_file
from explorer.lessons.file_reader import parse_lesson
from explorer.lessons.lesson import Lesson, Step
from explorer.lessons.step_scene import ReadFile
from explorer.scene.base_types import MAX_POINTS_IN_SITE, ValueObject
from explorer.scene.scene import Scene
from explorer.service.startup_settings import StartupSettings


class LessonSource(ValueObject):
    """A lesson's file, with the scene files and the pictures that it names."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    file_name: str
    title: str
    content: bytes
    scene_files: dict[str, bytes]  # by their paths, as the lesson writes them
    picture_files: dict[str, bytes] = Field(default_factory=dict)  # likewise

    @property
    def name(self) -> str:
        """The lesson's name in links."""
        return lessons.own_lesson_name(Path(self.file_name))

    def read(self) -> Lesson:
        read_file = partial(read_dropped_file, self.scene_files | self.picture_files)
        return parse_lesson(self.content, self.file_name, read_file)

    def read_steps(self) -> tuple[Step, ...]:
        return self.read().steps


class SiteContents(ValueObject):
    """The lecturer's part of a site. The defaults give a site that opens as the installed app does."""

    lessons: tuple[LessonSource, ...] = ()  # They come before the built-in ones.
    scene: Scene | None = None  # the first scene, or None for the app's example
    first_lesson: str | None = None  # the name of a lesson that opens at once, which may be a built-in one

    def startup_settings(self) -> StartupSettings:
        """Return the settings of a service that offers these contents."""
        own_lessons = {source.name: Lesson.lazy(source.title, source.read) for source in self.lessons}
        settings = StartupSettings(lessons=own_lessons | lessons.built_in(), lesson=self.first_lesson)
        if self.scene is not None:
            settings.scene = self.scene
        return settings

    def check_limits(self) -> None:
        """Raise an InputError if any of the scenes has more points than a site can show."""
        if self.scene is not None:
            require_few_points(self.scene)
        for source in self.lessons:
            for number, step in enumerate(source.read_steps(), 1):
                with errors_named_after_file(f"{source.file_name}: step {number}"):
                    for build in step.builds:
                        require_few_points(build.scene)


def require_few_points(scene: Scene) -> None:
    """Raise an InputError if the scene has more points than a site can show."""
    point_count = max(len(scene.points), len(scene.test))
    if point_count > MAX_POINTS_IN_SITE:
        raise InputError(
            f"The scene has {point_count:,} points, and a site can show {MAX_POINTS_IN_SITE:,} at most."
        )


def read_lesson_source(file_name: str, content: bytes, read_file: ReadFile) -> LessonSource:
    """Check a lesson, and collect the files that it names. `read_file` gives such a file's content.

    A lesson that cannot be opened raises an `InputError`.
    """
    lesson = parse_lesson(content, file_name, read_file)
    return LessonSource(
        file_name=file_name,
        title=lesson.title,
        content=content,
        scene_files=lesson.extras.scene_files,
        picture_files={name: picture.content for name, picture in lesson.extras.pictures.items()},
    )
