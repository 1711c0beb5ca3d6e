"""Mistakes that show only when a lesson is run. That takes fits, so opening a lesson does not wait for it."""

from collections.abc import Iterator

from core.errors import InputError
from explorer.lessons.grading import solve_question
from explorer.lessons.homework.clarity import require_clear_questions
from explorer.lessons.homework.marking import require_markable
from explorer.lessons.lesson import Build, Lesson, Step
from explorer.lessons.live_numbers import PLACEHOLDER
from explorer.lessons.text_blocks import LessonMacros, markdown_texts
from explorer.scene.protocol.blocks import Choice, Control, find_controls
from explorer.ui.notation import in_notation, using_symbols
from explorer.ui.typesetting.markdown import render_markdown
from explorer.ui.typesetting.preamble import definitions_in
from explorer.views import VIEWS
from explorer.views.context import Context

TRIAL_STUDENTS = 20
ANY_NUMBER = "1"  # It stands in for each live number, whose value makes no formula right or wrong.


def _controls(build: Build) -> Iterator[Control]:
    """Return the controls of the build's view. Raise an InputError if the view cannot show its scene."""
    view = VIEWS.get(build.scene.view or "")
    if view and view.requirement and not view.requirement.is_met(build.scene):
        raise InputError(view.requirement.reason)
    return find_controls(view.blocks(Context(build.scene)) if view else ())


def _typesetting_mistakes(step: Step, number: int, macros: LessonMacros) -> Iterator[str]:
    """Render the texts of the step with this number as the page does, and yield a sentence for each fault."""
    for index, build in enumerate(step.builds):
        for text in markdown_texts(step, build):
            if any(PLACEHOLDER.search(definition.tex) for definition in definitions_in(text)):
                yield "A macro cannot hold a live number. Pass the number to it as an argument."
            markdown = in_notation(PLACEHOLDER.sub(ANY_NUMBER, text)).strip()
            yield from render_markdown(macros.complete(markdown, number, index)).mistakes


def _scene_mistakes(step: Step) -> Iterator[str]:
    """Open each build's view and solve its question, and yield a sentence for each fault."""
    names: set[str] = set()
    kept = {name for build in step.builds for name in build.keep or ()}
    for build in step.builds:
        try:
            for control in _controls(build):
                names.add(control.name)
                value = build.scene.options.get(control.name)
                if isinstance(control, Choice) and isinstance(value, str) and value != control.value:
                    yield f"The option {control.name} must be one of {', '.join(dict(control.choices))}."
            if build.question and build.asks and build.question.kind != "choice":
                solve_question(build.question, build.scene)
        except InputError as refusal:
            yield str(refusal)
    yield from (f"Its view has no control {name[:40]} to keep." for name in sorted(kept - names))


def find_typesetting_mistakes(lesson: Lesson) -> Iterator[str]:
    """Yield a sentence for each formula that cannot be typeset. This needs no fit."""
    macros = LessonMacros.of(lesson)
    for number, step in enumerate(lesson.steps, 1):
        with using_symbols(lesson.extras.symbols):
            mistakes = dict.fromkeys(_typesetting_mistakes(step, number, macros))
        yield from (f"step {number}: {mistake}" for mistake in mistakes)


def _clarity_mistakes(step: Step) -> list[str]:
    try:
        require_clear_questions(step)
    except InputError as error:
        return [str(error)]
    return []


def _homework_mistakes(lesson: Lesson) -> Iterator[str]:
    """Yield a sentence if the homework cannot be marked, or if one of some students gets no clear variant."""
    try:
        require_markable(lesson)
        for number in range(TRIAL_STUDENTS):
            _ = lesson.for_student(f"TRIAL{number}").steps
    except InputError as error:
        yield str(error)


def find_runtime_mistakes(lesson: Lesson) -> Iterator[str]:
    """Yield a sentence for each mistake, with the number of its step."""
    macros = LessonMacros.of(lesson)
    for number, step in enumerate(lesson.steps, 1):
        with using_symbols(lesson.extras.symbols):
            mistakes = list(_typesetting_mistakes(step, number, macros))
        mistakes += _scene_mistakes(step)
        if lesson.is_homework:
            mistakes += _clarity_mistakes(step)
        yield from (f"step {number}: {mistake}" for mistake in dict.fromkeys(mistakes))
    if lesson.is_homework:
        yield from _homework_mistakes(lesson)
