"""A step's words up to a build: all of them for a reader, and the newest for a slide."""

from core.errors import InputError
from explorer.lessons.asking import Asking
from explorer.lessons.lesson import Build, Lesson
from explorer.lessons.words import derived, prose
from explorer.lessons.written import Change
from explorer.scene.protocol.lessons import Place
from explorer.scene.value import Scene
from explorer.ui.blocks import Blocks
from explorer.views import VIEWS
from explorer.views.context import Context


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
        names = set(VIEWS[scene.view].options if scene.view in VIEWS else ())
        names -= set((asked.question.change or Change()).options or ())  # it asks about these
        known = {name: value for name in names if (value := shown.options.get(name)) is not None}
        scene = scene.changed(
            options=scene.options | known, selected=[id for id in shown.selected if id in scene.points.id]
        )
    return Asking(lesson, place, asked.question, scene, context)


def asking_at(lesson: Lesson, place: Place, context: Context) -> Asking:
    """The question that this build asks or answers."""
    build = lesson.steps[place.step - 1].builds[place.build]
    if not build.question:
        raise InputError("This slide has no question. Has the lesson's file changed?")
    return _asking(lesson, place, place.build - build.answers, context)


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
            yield derived(build.line, context if build.line in builds[-1].board else own, own)
        if build.answers:
            yield from _asking(lesson, place, n - 1, context).revealed(own)
        elif build.asks and n == place.build:
            yield from _asking(lesson, place, n, context).asked()
    if len(builds) == len(step.builds):
        yield prose(step.task, context, "**Try.** ")


def slide(lesson: Lesson, place: Place, context: Context) -> Blocks:
    """The board, and under it only the newest words."""
    step = lesson.steps[place.step - 1]
    build = step.builds[place.build]
    spoken = next((own for own in reversed(step.builds[: place.build + 1]) if own.say is not None), build)
    said = prose(spoken.say or "", context)
    yield said if spoken.line and len(build.board) == 1 else None
    for line in build.board:
        yield derived(line, context, context if line is spoken.line else None)
    yield None if spoken.line and len(build.board) == 1 else said
    if spoken.question:
        index = next(n for n, own in enumerate(step.builds) if own.question is spoken.question)
        asking = _asking(lesson, place, index, context)
        yield from asking.revealed(context) if spoken.answers else asking.asked()
    if build is step.builds[-1] and step.shows_task:
        yield prose(step.task, context, "**Try.** ")
