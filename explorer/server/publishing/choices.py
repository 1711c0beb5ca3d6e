"""Lists what the lecturer can choose for a site, and turns those choices into the site's contents."""

from pathlib import Path

from core.errors import InputError
from explorer.scene.protocol.publishing import (
    BuildSiteRequest,
    OpeningOption,
    OwnLessonOption,
    SiteOptions,
    SiteOptionsRequest,
)
from explorer.scene.scene import Scene
from explorer.server.publishing.own_lessons import OwnLesson, find_own_lessons
from explorer.service.startup_settings import StartupSettings
from explorer.site.contents import LessonSource, SiteContents
from explorer.site.public_scenes import public_scene


def list_options(start: StartupSettings, request: SiteOptionsRequest) -> SiteOptions:
    """Return what a site could open on, and which lessons it could have. Each says if it cannot be chosen."""
    lessons = [_lesson_option(lesson) for lesson in find_own_lessons(start, request)]
    openings = [OpeningOption(opening="example", title="The app's example"), _scene_option(request.scene)]

    open_own_lesson = next((lesson for lesson in lessons if lesson.is_open), None)
    if open_own_lesson:
        openings.append(_lesson_opening(open_own_lesson.title, open_own_lesson.problem))
    elif request.place:
        openings.append(_lesson_opening(start.course.lesson_at(request.place).title))
    return SiteOptions(openings=tuple(openings), lessons=tuple(lessons))


def _scene_option(scene: Scene) -> OpeningOption:
    problem = ""
    try:
        public_scene(scene)
    except InputError as error:
        problem = str(error)
    return OpeningOption(opening="scene", title="The present scene", problem=problem)


def _lesson_opening(lesson_title: str, problem: str = "") -> OpeningOption:
    return OpeningOption(opening="lesson", title=f"The lesson “{lesson_title}”", problem=problem)


def _lesson_option(lesson: OwnLesson) -> OwnLessonOption:
    title = lesson.label
    problem = ""
    try:
        title = lesson.read().title
    except InputError as error:
        problem = str(error)
    return OwnLessonOption(origin=lesson.origin, title=title, is_open=lesson.is_open, problem=problem)


def choose_contents(start: StartupSettings, request: BuildSiteRequest) -> SiteContents:
    """Return the contents that the lecturer has chosen, or raise an `InputError` that says what cannot go in.

    Nothing else of the page or of the server gets into a site. That includes the data file that the server
    was started on, students' answers, and the record of a live class.
    """
    sources: list[LessonSource] = []
    first_lesson = None
    for lesson in find_own_lessons(start, request):
        is_first = lesson.is_open and request.opening == "lesson"
        if lesson.origin in request.lessons or is_first:
            source = _with_unused_name(lesson.read(), sources)
            sources.append(source)
            if is_first:
                first_lesson = source.name

    if request.opening == "lesson" and first_lesson is None:
        if request.place is None or request.place.name not in start.course.by_name:
            raise InputError("No lesson is open, so the site cannot open on one.")
        first_lesson = request.place.name

    scene = public_scene(request.scene) if request.opening == "scene" else None
    return SiteContents(lessons=tuple(sources), scene=scene, first_lesson=first_lesson)


def _with_unused_name(source: LessonSource, earlier: list[LessonSource]) -> LessonSource:
    """Return the lesson, with a number in its file's name if an earlier one has the same name in links."""
    used_names = {other.name for other in earlier}
    stem = Path(source.file_name).stem
    number = 1
    while source.name in used_names:
        number += 1
        source = source.model_copy(update={"file_name": f"{stem} {number}.toml"})
    return source
