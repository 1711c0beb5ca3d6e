"""The card that shows a lesson step, and checks a prediction against the fit."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from dash import html

from core.errors import InputError
from core.models.fitting import fit
from explorer.data.reading.wording import counted
from explorer.lessons.format import Lesson, Question, Step
from explorer.lessons.quantities import filled_in, locate, measure, spelt
from explorer.plane.fits import FULL_SECONDS
from explorer.scene.value import Name, Value
from explorer.ui.blocks import NEXT_COLUMN, Block, button, note, row, text
from explorer.ui.style import format_number, in_notation
from explorer.views.context import Context

ON_OWN_DATA = "On your data: the numbers are yours, but the words describe the lesson's own points."
TRENDS = {"rises": "It rises", "stays": "It stays", "falls": "It falls"}


class Place(Value):
    lesson: Name
    step: int
    own: bool = False  # whether it runs on the user's data


def judge_trend(question: Question, guess: str, context: Context) -> tuple[bool, str]:
    assert question.quantity and question.change
    scene = context.scene
    panels: list[Any] = list(scene.panels)
    panels[scene.active] = scene.panel.model_dump() | question.change
    changed = scene.changed(panels=panels)
    before, after = (measure(question.quantity, state, context.client) for state in (scene, changed))
    title = in_notation(locate(question.quantity, scene)[1].title)
    if math.isnan(before + after):
        raise InputError(f"With these points {title} is not known, so there is nothing to check.")
    context.edit = {"panel": changed.panel.model_dump(mode="json")}
    trend = (
        "stays"
        if math.isclose(before, after, rel_tol=1e-6, abs_tol=1e-9)
        else "rises"
        if after > before
        else "falls"
    )
    numbers = (
        f"at {spelt(question.quantity, after)}"
        if trend == "stays"
        else f"from {spelt(question.quantity, before)} to {spelt(question.quantity, after)}"
    )
    return guess == trend, f"{title} {trend} {numbers}."


def judge_pick(question: Question, context: Context) -> tuple[bool, str]:
    whole, picked = context.fit, np.isin(np.arange(len(context.scene.points)), context.scene.selected)
    if not picked.any():
        raise InputError("Click some points on the plane first.")
    supports, others = int((picked & (whole.alpha > 0)).sum()), int((picked & (whole.alpha == 0)).sum())
    if question.pick == "support":
        right = supports == len(whole.support) and not others
        found = f"you found {supports} of the {len(whole.support)} support vectors"
        return right, found + (f", and picked {counted(others, 'other point')}." if others else ".")
    if abs(whole.y[~picked].sum()) == (~picked).sum():
        return False, "without these points a whole class is gone, and the boundary with it."
    rest = fit(whole.X[~picked], whole.y[~picked], whole.kernel, whole.C, FULL_SECONDS)
    shift = float(np.abs(rest.decision(whole.X) - whole.f).max())
    without = f"fitted without the {counted(supports + others, 'point')} that you picked"
    if shift > 1e-6:
        return (
            False,
            f"{without} ({counted(supports, 'support vector')}), f moves by up to {format_number(shift, 2)}.",
        )
    return True, f"{without}, f is the same."


def _answer(step: Step, opening: str, context: Context) -> None:
    """Judge the answer, and keep the step's text as it stood: it speaks of the fit before the change."""
    assert step.question
    guess = context.changed["answer"]
    right, reason = (
        judge_pick(step.question, context) if step.picking else judge_trend(step.question, guess, context)
    )
    context.memo = {
        "right": right,
        "verdict": f"{'Right' if right else 'Not quite'}: {reason}",
        "text": opening,
    }


def _question(question: Question, place: Place, context: Context, problem: str) -> Iterator[Block]:
    if context.memo:
        yield note(context.memo["verdict"], "verdict right" if context.memo["right"] else "verdict")
        yield None if place.own else text(filled_in(question.because, context.scene, context.client))
        return
    yield text("**Predict.** " + filled_in(question.text, context.scene, context.client))
    answers = {"picked": "Check my points"} if question.pick else TRENDS
    buttons = (button(label, kind="primary", action="answer", value=key) for key, label in answers.items())
    yield row(*buttons, note(problem, "problem"))


def card(lessons: dict[str, Lesson], place: Place | None, context: Context) -> Iterator[Block]:
    if (
        place is None
        or place.lesson not in lessons
        or not 1 <= place.step <= len(lessons[place.lesson].steps)
    ):
        raise InputError("This lesson is no longer there. Choose another under Lessons.")
    lesson, names = lessons[place.lesson], list(lessons)
    step, at_end = lesson.steps[place.step - 1], place.step == len(lesson.steps)
    opening = context.memo["text"] if context.memo else filled_in(step.text, context.scene, context.client)
    problem = ""
    if step.question and "answer" in context.changed:
        try:
            _answer(step, opening, context)
        except InputError as refusal:
            problem = str(refusal)
    whereabouts = html.P(f"{lesson.title} · {place.step} of {len(lesson.steps)}")
    yield html.Div([whereabouts, html.H2(in_notation(step.title))], className="step-title")
    yield text(opening)
    yield note(ON_OWN_DATA if place.own else "", "quiet")
    yield NEXT_COLUMN
    yield row(
        button("Back", action="step", value=-1, disabled=place.step == 1 and place.lesson == names[0]),
        button("Next", kind="primary", action="step", value=1, disabled=at_end and place.lesson == names[-1]),
        button("Reset", action="step", value=0),
        button("Lesson's data" if place.own else "My data", action="own-data"),
        button("Leave", action="leave-lesson"),
        kind="steps",
    )
    if step.question:
        yield from _question(step.question, place, context, problem)
    if step.task and (context.memo or not step.question):
        yield text("**Try.** " + filled_in(step.task, context.scene, context.client))
