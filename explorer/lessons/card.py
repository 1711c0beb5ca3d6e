"""The card that shows a lesson step, and checks a prediction against the fit."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from dash import html

from core.errors import InputError
from core.fitting import fit
from core.model import Status
from explorer.fits import FULL_SECONDS
from explorer.lessons.format import Lesson, Question
from explorer.lessons.quantities import filled_in, locate, measure, spelt
from explorer.scene import Name, Value
from explorer.style import number, say
from explorer.views.blocks import NEXT_COLUMN, Block, button, note, row, text
from explorer.views.context import Context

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
    context.edit = {"panel": changed.panel.model_dump(mode="json")}
    before, after = (measure(question.quantity, state, context.client) for state in (scene, changed))
    title = say(locate(question.quantity, scene)[1].title)
    if math.isnan(before + after):
        return False, f"With these points, {title} is not known, so there is nothing to check."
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
    return guess == trend, f"{'Right' if guess == trend else 'Not quite'}: {title} {trend} {numbers}."


def judge_pick(question: Question, context: Context) -> tuple[bool, str]:
    whole, picked = context.fit, np.isin(np.arange(len(context.scene.points)), context.scene.selected)
    if not picked.any():
        raise InputError("Click some points on the plane first.")
    if question.pick == "support":
        found, extra = int((picked & (whole.alpha > 0)).sum()), int((picked & (whole.alpha == 0)).sum())
        right = found == len(whole.support) and not extra
        return (
            right,
            f"{'Right' if right else 'Not quite'}: you found {found} of the {len(whole.support)} support "
            "vectors"
            + (f", and picked {extra} that {'is' if extra == 1 else 'are'} none." if extra else "."),
        )
    if abs(whole.y[~picked].sum()) == (~picked).sum():
        return False, "Not quite: without these points a whole class is gone, and the boundary with it."
    rest = fit(whole.X[~picked], whole.y[~picked], whole.kernel, whole.C, FULL_SECONDS)
    shift = (
        float(np.abs(rest.decision(whole.X) - whole.f).max())
        if rest.status != Status.NOT_SEPARABLE
        else math.inf
    )
    if shift > 1e-6:
        return (
            False,
            f"Not quite: fitted without your {picked.sum()}, f moves by up to {number(shift, 2)}. "
            f"{(picked & (whole.alpha > 0)).sum()} of them had α > 0.",
        )
    return (
        True,
        f"Right: fitted without your {picked.sum()}, f is the same. "
        f"{len(whole.y) - len(whole.support)} points have α = 0.",
    )


def _question(question: Question, context: Context) -> Iterator[Block]:
    problem = ""
    if "answer" in context.changed:
        try:
            context.memo = (
                judge_pick(question, context)
                if question.pick
                else judge_trend(question, context.changed["answer"], context)
            )
        except InputError as refusal:
            problem = str(refusal)
    if context.memo:
        right, verdict = context.memo
        yield note(verdict, "verdict right" if right else "verdict")
        yield text(filled_in(question.because, context.scene, context.client))
        return
    yield text("**Predict.** " + filled_in(question.text, context.scene, context.client))
    answers = {"picked": "Check my points"} if question.pick else TRENDS
    yield row(
        *(button(label, kind="primary", action="answer", value=key) for key, label in answers.items()),
        note(problem, "problem"),
    )


def card(lessons: dict[str, Lesson], place: Place | None, context: Context) -> Iterator[Block]:
    if (
        place is None
        or place.lesson not in lessons
        or not 1 <= place.step <= len(lessons[place.lesson].steps)
    ):
        raise InputError("This lesson is no longer there. Leave it, or choose another under Lessons.")
    lesson = lessons[place.lesson]
    step, at_end = lesson.steps[place.step - 1], place.step == len(lesson.steps)
    is_last = at_end and place.lesson == list(lessons)[-1]
    yield html.Div(
        [html.P(f"{lesson.title} · {place.step} of {len(lesson.steps)}"), html.H2(say(step.title))],
        className="step-title",
    )
    yield text(filled_in(step.text, context.scene, context.client))
    yield NEXT_COLUMN
    yield row(
        button(
            "Back", action="step", value=-1, disabled=place.step == 1 and place.lesson == next(iter(lessons))
        ),
        button("Next lesson" if at_end else "Next", kind="primary", action="step", value=1, disabled=is_last),
        button("Reset", action="step", value=0),
        button("Lesson's data" if place.own else "My data", action="own-data"),
        button("Leave", action="leave-lesson"),
        kind="steps",
    )
    if step.question:
        yield from _question(step.question, context)
    if step.task and (context.memo or not step.question):
        yield text("**Try.** " + filled_in(step.task, context.scene, context.client))
