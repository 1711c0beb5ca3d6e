"""Mistakes that show only when a lesson is run. That takes fits, so opening a lesson does not wait for it."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files

from core.errors import InputError
from explorer.lessons.lesson import Build, Lesson, Step
from explorer.lessons.questions import solution
from explorer.scene.protocol.blocks import Choice, Control, controls_in
from explorer.ui.style import FORMULA
from explorer.views import VIEWS
from explorer.views.context import Context

# It names these only to fetch them from files that Dash does not have.
NOT_LOADED = {"color", "textcolor", "colorbox", "bbox", "boldsymbol", "cancel", "class", "href", "style"}


def _controls(build: Build) -> Iterator[Control]:
    view = VIEWS.get(build.scene.view or "")
    if view and view.need and not view.need.met(build.scene):
        raise InputError(view.need.reason)
    return controls_in(view.blocks(Context(build.scene)) if view else ())


@cache
def _commands() -> set[str]:
    """Every key in the source of Dash's MathJax, and so all of its commands."""
    source = (files("dash") / "dcc" / "async-mathjax.js").read_text(encoding="utf-8")
    return {*re.findall(r'[{,\\]([A-Za-z]+)"?:', source), "hl"} - NOT_LOADED


def _unknown_commands(step: Step, build: Build) -> Iterator[str]:
    line, question = build.line, build.question
    texts = [step.task, build.text, build.say or "", *([f"${line.formula}$", line.why] if line else [])]
    for text in texts + ([question.text, question.because] if question else []):
        for command in re.findall(r"\\([A-Za-z]+|.)", " ".join(FORMULA.findall(text))):
            if command.isalpha() and command not in _commands():
                yield f"A formula has the unknown command \\{command[:30]}."


def _in_step(step: Step) -> Iterator[str]:
    names, kept = set[str](), {name for build in step.builds for name in build.keep or ()}
    for build in step.builds:
        yield from _unknown_commands(step, build)
        try:
            for control in _controls(build):
                names.add(control.name)
                value = build.scene.options.get(control.name)
                if isinstance(control, Choice) and isinstance(value, str) and value != control.value:
                    yield f"The option {control.name} must be one of {', '.join(dict(control.choices))}."
            if build.question and build.asks:
                solution(build.question, build.scene)
        except InputError as refusal:
            yield str(refusal)
    yield from (f"Its view has no control {name[:40]} to keep." for name in sorted(kept - names))


def rehearsed(lesson: Lesson) -> Iterator[str]:
    for number, step in enumerate(lesson.steps, 1):
        yield from (f"step {number}: {mistake}" for mistake in dict.fromkeys(_in_step(step)))
