"""The card that shows a lesson step, and checks a prediction against the fit."""

import math
from functools import partial

import numpy as np

from core.arrays import has_both_classes
from core.errors import InputError
from explorer.data.reading.wording import counted
from explorer.lessons.course import Course
from explorer.lessons.format import Question
from explorer.lessons.quantities import filled_in, locate, measure, spelt
from explorer.plane.models import model_of
from explorer.scene.edits import SetCost, SetKernel
from explorer.scene.protocol.blocks import StepTitle
from explorer.scene.protocol.messages import Place
from explorer.scene.protocol.reactions import Reaction, Verdict
from explorer.ui.blocks import Blocks, NextColumn, note, row, text
from explorer.ui.controls import action_button, button
from explorer.ui.style import format_number, in_notation
from explorer.views.context import Context

ON_OWN_DATA = "On your data: the numbers are yours, but the words describe the lesson's own points."
TRENDS = {"rises": "It rises", "stays": "It stays", "falls": "It falls"}


def judge_trend(question: Question, guess: str, context: Context) -> tuple[bool, str]:
    assert question.quantity and question.change
    scene = context.scene
    before, after = (measure(question.quantity, state) for state in (scene, question.change.made_in(scene)))
    title = in_notation(locate(question.quantity, scene)[1].title)
    if math.isnan(before + after):
        raise InputError(f"With these points {title} is not known, so there is nothing to check.")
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
    whole, picked = context.fit, np.isin(context.scene.points.ids, context.scene.selected)
    if not picked.any():
        raise InputError("Click some points on the plane first.")
    supports, others = int((picked & (whole.alpha > 0)).sum()), int((picked & (whole.alpha == 0)).sum())
    if question.pick == "support":
        right = supports == len(whole.support) and not others
        found = f"you found {supports} of the {len(whole.support)} support vectors"
        return right, found + (f", and picked {counted(others, 'other point')}." if others else ".")
    if not has_both_classes(whole.y[~picked]):
        return False, "without these points a whole class is gone, and the boundary with it."
    rest = model_of(context.svm.subset(~picked))
    shift = float(np.abs(rest.decision(whole.X) - whole.f).max())
    without = f"fitted without the {counted(supports + others, 'point')} that you picked"
    if shift > 1e-6:
        return (
            False,
            f"{without} ({counted(supports, 'support vector')}), f moves by up to {format_number(shift, 2)}.",
        )
    return True, f"{without}, f is the same."


def _answer(question: Question, guess: str, context: Context) -> Reaction:
    """The verdict, and the change that the question asked about."""
    right, reason = judge_pick(question, context) if question.pick else judge_trend(question, guess, context)
    state = context.state_with(verdict=Verdict(right=right, reason=reason))
    if question.change:
        index, panel = context.scene.active, question.change.made_in(context.scene).panel
        return Reaction(
            edits=(SetKernel(panel=index, kernel=panel.kernel), SetCost(panel=index, C=panel.C)), state=state
        )
    return Reaction(state=state)


def _question(question: Question, place: Place, context: Context) -> Blocks:
    if verdict := context.state.verdict:
        word, look = ("Right", "verdict right") if verdict.right else ("Not quite", "verdict")
        yield note(f"{word}: {verdict.reason}", look)
        yield None if place.own or not question.because else text(filled_in(question.because, context.scene))
        return
    yield text("**Predict.** " + filled_in(question.text, context.scene))
    answers = {"picked": "Check my points"} if question.pick else TRENDS
    yield row(
        *(
            button(label, on_press=partial(_answer, question, guess, context), look="primary")
            for guess, label in answers.items()
        )
    )


def card(course: Course, place: Place, context: Context) -> Blocks:
    lesson, step, verdict = course.lesson_at(place), course.step_at(place), context.state.verdict
    yield StepTitle(
        text=in_notation(step.title), whereabouts=f"{lesson.title} · {place.step} of {len(lesson.steps)}"
    )
    yield text(filled_in(step.text, context.scene))
    yield note(ON_OWN_DATA if place.own else "", "quiet")
    yield NextColumn()
    yield row(
        action_button("Back", "step", "-1", disabled=course.neighbour(place, -1) is None),
        action_button("Next", "step", "1", "primary", disabled=course.neighbour(place, 1) is None),
        action_button("Reset", "step", "0"),
        action_button("Lesson's data" if place.own else "My data", "own-data"),
        action_button("Leave", "leave-lesson"),
        look="steps",
    )
    if step.question:
        yield from _question(step.question, place, context)
    if step.task and (verdict or not step.question):
        yield text("**Try.** " + filled_in(step.task, context.scene))
