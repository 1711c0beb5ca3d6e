"""A step's card: its title, its words so far, and the way on. In presenter mode it is a slide."""

from explorer.lessons.asking import Asking, key_of
from explorer.lessons.course import Course
from explorer.lessons.lesson import Build, Lesson, Step
from explorer.lessons.words import derived, prose
from explorer.scene.base import MAX_NAME
from explorer.scene.protocol.blocks import Chapter, Outline, OutlinedStep, StepTitle
from explorer.scene.protocol.lessons import Answers, Place
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.value import Scene
from explorer.ui.blocks import Blocks, NextColumn, note, row
from explorer.ui.client import CLIENT
from explorer.ui.controls import action_button, field
from explorer.ui.style import in_notation
from explorer.views import VIEWS
from explorer.views.context import Context

ON_OWN_DATA = "On your data: the numbers are yours, but the words describe the lesson's own points."


def _own_scene(build: Build, standing: Build, place: Place, shown: Scene) -> Scene:
    """The build's settings, on the points as the user has them at another build of its step."""
    if place.own:
        return build.scene_on(shown.data)
    if build.scene.points != standing.scene.points:
        return build.scene
    ids = [id for id in build.scene.selected if id in shown.points.id]
    return build.scene.with_data(shown.data).changed(selected=ids)


def _asking(lesson: Lesson, place: Place, index: int, context: Context) -> Asking:
    """For the build that asks. An open question follows the probe and the selection too."""
    builds, shown = lesson.steps[place.step - 1].builds, context.scene
    asked = builds[index]
    assert asked.question
    scene = _own_scene(asked, builds[place.build], place, shown)
    if builds[place.build].question is asked.question:
        names = VIEWS[scene.view].options if scene.view in VIEWS else ()
        known = {name: value for name in names if (value := shown.options.get(name)) is not None}
        scene = scene.changed(
            options=scene.options | known, selected=[id for id in shown.selected if id in scene.points.id]
        )
    return Asking(lesson, place, asked.question, scene, context)


def reading(lesson: Lesson, place: Place, context: Context) -> Blocks:
    """All that has been said so far. The newest words follow the scene, and older ones keep to their own."""
    step = lesson.steps[place.step - 1]
    builds = step.builds[: place.build + 1]
    newest = max(
        (n for n, build in enumerate(builds) if build.text or build.line or build.asks),
        default=0,
    )
    for n, build in enumerate(builds):
        own = (
            context
            if n >= newest
            else Context(_own_scene(build, builds[-1], place, context.scene), hurried=context.hurried)
        )
        yield prose(build.text, own)
        if build.line:
            yield derived(build.line, context if build.line in builds[-1].board else own, True, True)
        if build.answers:
            yield from _asking(lesson, place, n - 1, context).revealed(own)
        elif build.asks and n == place.build:
            yield from _asking(lesson, place, n, context).asked()
    if len(builds) == len(step.builds):
        yield prose(step.task, context, "**Try.** ")


def _slide(lesson: Lesson, place: Place, context: Context) -> Blocks:
    """The board, and under it only the newest words."""
    step = lesson.steps[place.step - 1]
    build = step.builds[place.build]
    spoken = next((own for own in reversed(step.builds[: place.build + 1]) if own.say is not None), build)
    said = prose(spoken.say or "", context)
    yield said if spoken.line and len(build.board) == 1 else None
    for line in build.board:
        yield derived(line, context, line is spoken.line, line is spoken.line)
    yield None if spoken.line and len(build.board) == 1 else said
    if spoken.question:
        index = next(n for n, own in enumerate(step.builds) if own.question is spoken.question)
        asking = _asking(lesson, place, index, context)
        yield from asking.revealed(context) if spoken.answers else asking.asked()
    if build is step.builds[-1] and step.shows_task:
        yield prose(step.task, context, "**Try.** ")


def _outlined(lesson: Lesson, number: int, step: Step, answers: Answers) -> OutlinedStep:
    given = [
        answers.given.get(key_of(lesson, number, own.question))
        for own in step.builds
        if own.question and own.asks
    ]
    marks = "".join("?" if answer is None else "✓" if answer.right else "✗" for answer in given)
    return OutlinedStep(title=in_notation(step.title), marks=marks)


def _outline(course: Course, place: Place, context: Context) -> Outline:
    lessons, answers = (
        {place.name: course.lesson_at(place)} if place.files else course.lessons,
        context.answers,
    )
    chapters = [
        Chapter(
            name=name,
            title=lesson.title,
            steps=[_outlined(lesson, number, step, answers) for number, step in enumerate(lesson.steps, 1)],
        )
        for name, lesson in lessons.items()
    ]
    student = field(
        "student",
        "Your name",
        answers.student,
        lambda name: Reaction(answers=answers.model_copy(update={"student": name})),
        most=MAX_NAME,
    )
    tools = row(
        action_button("Print this lesson", "print-notes"),
        student,
        action_button("Save my answers", "save-answers", disabled=not answers.given),
        action_button("Forget them", "forget-answers", disabled=not answers.given),
    )
    return Outline(chapters=chapters, name=place.name, step=place.step, items=[tools])


def card(course: Course, place: Place, context: Context) -> Blocks:
    place, lesson, step = course.settled(place), course.lesson_at(place), course.step_at(place)
    is_slide = CLIENT.get().style.presenting
    yield StepTitle(
        text=in_notation(step.title),
        whereabouts=f"{lesson.title} · {place.step} of {len(lesson.steps)}",
        build=place.build,
        builds=len(step.builds),
    )
    yield NextColumn()
    yield row(
        action_button("Back", "step", "-1", disabled=course.neighbour(place, -1) is None),
        action_button("Next", "step", "1", "primary", disabled=course.neighbour(place, 1) is None),
        action_button("Reset", "step", "0"),
        None if is_slide else action_button("Lesson's data" if place.own else "My data", "own-data"),
        None if is_slide else action_button("Present", "present"),
        action_button("Leave", "leave-lesson"),
        look="steps",
    )
    yield _outline(course, place, context)
    yield NextColumn()
    yield note(ON_OWN_DATA if place.own else "", "quiet")
    yield from (_slide if is_slide else reading)(lesson, place, context)
