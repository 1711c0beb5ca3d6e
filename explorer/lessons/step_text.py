"""Produces the text of a lesson's step, as far as the user has got, as blocks for the page to show.

A step is a list of builds, and each press of Next opens one more. A `LessonPosition` names the open build.
There are two forms of the text: `reader_blocks` gives everything so far, for someone who reads alone, and
`slide_blocks` gives only the newest words, for presenter mode. A build may add a line of a derivation. Its
*board* is the list of the latest such lines.

Texts contain live numbers, such as {{margin}}. Each is measured on the scene of the `Context` with which its
block is made. The `context` that these functions are given has the scene that is on the screen.
"""

from collections.abc import Sequence

from core.errors import InputError
from explorer.lessons.card_question import CardQuestion
from explorer.lessons.earlier_scenes import scene_for_question, scene_for_text, with_user_selection
from explorer.lessons.homework.card import HomeworkCardQuestion
from explorer.lessons.lesson import Build, Lesson
from explorer.lessons.text_blocks import derivation_block, prose_block
from explorer.scene.protocol.lessons import LessonPosition
from explorer.ui.blocks import Blocks
from explorer.views.context import Context

TASK_PREFIX = "**Try.** "


def reader_blocks(
    lesson: Lesson, place: LessonPosition, context: Context, first_build: int = 0, is_printed: bool = False
) -> Blocks:
    """Yield the text of all the step's builds up to the open one, and after the last build the step's task.

    The newest words quote the scene on the screen. Older words quote the scenes of their own builds.
    The text begins at the build with the index `first_build`. In print it has no controls to answer.
    """
    step = lesson.steps[place.step - 1]
    builds = step.builds[: place.build + 1]
    open_build = builds[-1]
    newest_index = _last_index_with_words(builds)
    for index, build in list(enumerate(builds))[first_build:]:
        is_open = index == place.build and not is_printed
        if lesson.is_homework:  # Numbers that followed the student's sliders would give answers away.
            build_context = Context(build.scene)
        elif index >= newest_index:
            build_context = context
        else:
            scene = scene_for_text(build, open_build, context.scene, on_user_data=place.own)
            build_context = Context(scene, interactive=context.interactive)

        yield prose_block(build.text, build_context)
        if build.line:
            # A line's value follows the screen while the line is on the board, and later still the selection.
            if lesson.is_homework:
                line_context = build_context
            elif build.line in open_build.board or build_context is context:
                line_context = context
            else:
                scene = with_user_selection(build_context.scene, build, open_build, context.scene)
                line_context = Context(scene, interactive=context.interactive)
            yield derivation_block(build.line, line_context, build_context)
        if lesson.is_homework and build.question:
            question = HomeworkCardQuestion.at(lesson, place.student, build, context)
            yield from question.blocks(is_open)
        elif build.shows_answer:
            yield from _card_question(lesson, place, index - 1, context).reveal(build_context)
        elif build.asks and is_open:
            yield from _card_question(lesson, place, index, context).ask()
    if len(builds) == len(step.builds):
        yield prose_block(step.task, build_context, TASK_PREFIX)


def _last_index_with_words(builds: Sequence[Build]) -> int:
    """Return the index of the last build that adds words, a line, a question or an answer, or else 0."""
    indices = [index for index, build in enumerate(builds) if build.text or build.line or build.question]
    return max(indices, default=0)


def slide_blocks(lesson: Lesson, place: LessonPosition, context: Context) -> Blocks:
    """Yield the open build's slide: the board, the newest words, and any question that came with them."""
    step = lesson.steps[place.step - 1]
    open_build = step.builds[place.build]
    speaking_build = _last_build_with_slide_words(step.builds[: place.build + 1])
    words = prose_block(speaking_build.say or "", context)

    # Words that come with the board's only line introduce it, so they stand above it.
    words_come_first = speaking_build.line is not None and len(open_build.board) == 1
    if words_come_first:
        yield words
    for line in open_build.board:
        # Only the line that came with the newest words has its highlight and its reason.
        reason_context = context if line is speaking_build.line else None
        yield derivation_block(line, context, reason_context)
    if not words_come_first:
        yield words

    if speaking_build.question:
        # Two builds hold the question, and the first of them asks it.
        asking_index = next(
            index for index, build in enumerate(step.builds) if build.question is speaking_build.question
        )
        question = _card_question(lesson, place, asking_index, context)
        if speaking_build.shows_answer:
            yield from question.reveal(context)
        else:
            yield from question.ask()
    if open_build is step.builds[-1] and step.shows_task_on_slide:
        yield prose_block(step.task, context, TASK_PREFIX)


def _last_build_with_slide_words(builds: Sequence[Build]) -> Build:
    """Return the last build that sets or clears the words on the slide, or the last of all if none does."""
    for build in reversed(builds):
        if build.say is not None:
            return build
    return builds[-1]


def question_at(lesson: Lesson, place: LessonPosition, context: Context) -> CardQuestion:
    """Return the question that the open build asks or answers. Raise an InputError if it has none."""
    build = lesson.steps[place.step - 1].builds[place.build]
    if not build.question or lesson.is_homework:
        raise InputError("This slide has no question. Has the lesson's file changed?")
    asking_index = place.build - 1 if build.shows_answer else place.build
    return _card_question(lesson, place, asking_index, context)


def _card_question(
    lesson: Lesson, place: LessonPosition, asking_index: int, context: Context
) -> CardQuestion:
    """Return the question that the step's build at this index asks, while the build at `place` is open."""
    builds = lesson.steps[place.step - 1].builds
    asking_build = builds[asking_index]
    open_build = builds[place.build]
    assert asking_build.question is not None
    scene = scene_for_question(asking_build, open_build, context.scene, on_user_data=place.own)
    lesson_changed_points = not place.own and asking_build.scene.points != open_build.scene.points
    return CardQuestion(lesson, place, asking_build.question, scene, context, lesson_changed_points)
