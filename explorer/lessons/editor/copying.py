"""Brings things into the draft: a copy of a whole lesson, a step of another lesson, or the present scene."""

from core.errors import InputError
from explorer.lessons.course import Course
from explorer.lessons.editor.document import Document, StepText, without_pictures_table
from explorer.lessons.editor.draft import OpenDraft
from explorer.lessons.editor.files import name_by_content, picture_names_in, with_more_pictures
from explorer.lessons.editor.scene_keys import is_same_scene
from explorer.lessons.editor.steps import (
    MovableStep,
    as_written,
    movable_steps,
    spelled_out,
    step_for_scene,
    with_new_build,
    with_scene,
)
from explorer.lessons.lesson import Lesson
from explorer.scene.files_and_links import encode_scene, scene_from_file
from explorer.scene.protocol.lessons import Files, LessonPosition
from explorer.scene.protocol.messages import EditLessonRequest
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene

NEW_STEP_TITLE = "A new step"


def start_editing(course: Course, request: EditLessonRequest) -> Reaction:
    """Answer one of the ways into the editor."""
    draft = OpenDraft(request.draft, request.place)
    place = request.place
    is_other_lesson = place is not None and not place.draft_text
    if request.what in ("copy", "step") and place:
        _refuse_teachers_homework(course, place)
    if request.what == "copy" and place and is_other_lesson:
        return _copy_lesson(draft, course, place, request.pictures)
    if request.what == "step" and place and is_other_lesson:
        step = _step_on_screen(course, place, request.scene)
        return add_step(draft, step, request.pictures)
    if request.what == "step":
        return add_step(draft, _step_for_present_scene(draft, request.scene))
    if request.what == "try":
        return draft.go_to(0)
    return draft.go_to(draft.version.step, draft.version.build)


def _refuse_teachers_homework(course: Course, place: LessonPosition) -> None:
    """Keep the file of a homework that is served to students, with its answers, from being copied."""
    if not place.is_from_page and place.name in course.lessons and course.lessons[place.name].is_homework:
        raise InputError("To edit this homework, drop its TOML file on the page first.")


def _step_for_present_scene(draft: OpenDraft, scene: Scene) -> MovableStep:
    """Return a new step. If the scene has the slide's points, which may be a student's, it shares them."""
    step = step_for_scene(scene, NEW_STEP_TITLE)
    if not draft.is_on_screen or scene.points != draft.shown_builds()[0].scene.points:
        return step
    written = as_written(scene, shown=draft.shown_builds()[0].scene, written=draft.step.start.scene)
    return step._replace(start=step.start._replace(scene=written), data=draft.step.data)


def document_of(lesson: Lesson) -> Document:
    """Return a lesson's text in a form that needs no other file but its pictures."""
    document = Document.parse(without_pictures_table(lesson.extras.text))
    for index, step in enumerate(document.steps):
        for build in range(len(step.parts)):
            table = step.table(build)
            if table.get("scene"):
                scene = scene_from_file(lesson.extras.scene_files[str(table["scene"])])
                link = table.get("link") or f"#scene={encode_scene(scene)}"  # A link overrides a file.
                step = step.with_changes(build, {"scene": None, "link": link})
        document = document.with_step(index, step)
    return document


def _copy_lesson(draft: OpenDraft, course: Course, place: LessonPosition, pictures: Files) -> Reaction:
    document = document_of(course.lesson_at(place))
    reaction = draft.change(document, place.step - 1, course.build_at(place).written_index, pictures=pictures)
    if not draft.document.steps:
        return reaction
    message = "This copy replaces the lesson that you were writing. Undo in the editor brings that back."
    return reaction.model_copy(update={"message": message})


def step_of(lesson: Lesson, number: int) -> MovableStep:
    """Return a lesson's step with all its builds and questions. Steps count from 1."""
    return spelled_out(movable_steps(document_of(lesson))[number - 1])


def _step_on_screen(course: Course, place: LessonPosition, scene: Scene) -> MovableStep:
    """Return the step that is open. If the user has changed its scene, a last build shows theirs."""
    step = step_of(course.lesson_at(place), place.step)
    lesson_scene = course.build_at(place).scene
    if is_same_scene(scene.with_changes(window=lesson_scene.window), lesson_scene):
        return step
    last_scene = course.step_at(place).builds[-1].scene_for_next
    position = len(step.text.parts)
    return with_scene(with_new_build(step, position), position, scene, shown=last_scene, before=last_scene)


def add_step(draft: OpenDraft, step: MovableStep, pictures: Files = ()) -> Reaction:
    """Put the step after the one that is being edited. It brings those of the pictures that it shows."""
    position = min(draft.version.step + 1, len(draft.steps))
    taken_names = {picture.name for picture in draft.version.pictures}
    shown_names = picture_names_in(step.text)
    new_pictures = []
    for picture in pictures:
        if picture.name not in shown_names:
            continue
        name = picture.name
        if name in taken_names and picture not in draft.version.pictures:
            name = name_by_content(picture)
            step = _with_picture_renamed(step, picture.name, name)
        new_pictures.append(picture.model_copy(update={"name": name}))
    steps = [*draft.steps[:position], step, *draft.steps[position:]]
    return draft.change_steps(steps, position, with_more_pictures(draft, new_pictures))


def _with_picture_renamed(step: MovableStep, old_name: str, new_name: str) -> MovableStep:
    """Return the step with ![…](new_name) wherever its Markdown has ![…](old_name)."""
    parts = (part.replace(f"]({old_name}", f"]({new_name}") for part in step.text.parts)
    return step._replace(text=StepText(tuple(parts)))
