"""What the answer to a question is, and whether a student's is right.

`scene` is the question's own: its kernels and C, whatever the user has done to those controls since.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Mask, has_both_classes
from core.errors import InputError
from explorer.data.reading.wording import counted
from explorer.data.typed import typed_number
from explorer.lessons.quantities import locate, measure
from explorer.lessons.staging import after_change
from explorer.lessons.written import Question
from explorer.plane.models import model_of
from explorer.scene.value import Scene
from explorer.ui.style import format_number, format_percent, format_typed, in_notation
from explorer.views.context import Context
from explorer.views.optimisation.challenge import Hand

TRENDS = ("rises", "stays", "falls")
LINE_TOLERANCE = 0.25


class Solution(NamedTuple):
    sentence: str
    choice: int | None = None  # the index of the right one


class Verdict(NamedTuple):
    right: bool
    reason: str
    given: str


def choices_of(question: Question) -> list[str]:
    if question.kind == "trend":
        return [f"It {trend}" for trend in TRENDS]
    return [in_notation(choice) for choice in question.choices or ()]


def _measured(question: Question, scene: Scene) -> tuple[str, float, str]:
    """The quantity's title, its value, and that as it is shown."""
    quantity, value = locate(question.quantity or "", scene)[1], measure(question.quantity or "", scene)
    if math.isnan(value):
        raise InputError(
            f"With these points {in_notation(quantity.title)} is not known, so there is nothing to check."
        )
    return in_notation(quantity.title), value, quantity.spell(value)


def solution(question: Question, scene: Scene) -> Solution:
    match question.kind:
        case "choice":
            index = (question.answer or 1) - 1
            return Solution(f"“{choices_of(question)[index]}”.", index)
        case "number":
            title, _, shown = _measured(question, after_change(question, scene))
            return Solution(f"{title} is {shown}.")
        case "trend":
            title, before, old = _measured(question, scene)
            _, after, new = _measured(question, after_change(question, scene))
            if math.isclose(before, after, rel_tol=1e-6, abs_tol=1e-9):
                return Solution(f"{title} stays at {new}.", 1)
            index = 0 if after > before else 2
            return Solution(f"{title} {TRENDS[index]} from {old} to {new}.", index)
        case "support":
            support = Context(after_change(question, scene)).answer.support
            return Solution(f"the {counted(len(support), 'point')} with a ring.")
        case "removable":
            return Solution("any of the points without a ring.")
        case "line":
            return Solution("the line that has just appeared.")


def as_typed(question: Question, scene: Scene) -> float:
    """The answer to a question for a number, in the unit in which it is typed."""
    _, value, _ = _measured(question, after_change(question, scene))
    return 100 * value if locate(question.quantity or "", scene)[1].spell is format_percent else value


def _judge_number(question: Question, scene: Scene, typed: str) -> Verdict:
    """A share is typed in per cent. What rounds to the digits that are shown is always right."""
    if not typed.strip():
        raise InputError("Type a number first.")
    _, value, shown = _measured(question, after_change(question, scene))
    is_share = (spell := locate(question.quantity or "", scene)[1].spell) is format_percent
    given = typed_number(typed.strip().removesuffix("%") if is_share else typed, "The answer")
    number = given / 100 if is_share else given
    right = abs(number - value) <= (question.tolerance or 0) * abs(value) or spell(number) == shown
    said = format_typed(given) + "%" * is_share
    return Verdict(right, f"{solution(question, scene).sentence} You said {said}.", said)


def _judge_pick(question: Question, context: Context, picked: Mask) -> tuple[bool, str]:
    model = context.answer
    supports, others = int((picked & (model.alpha > 0)).sum()), int((picked & (model.alpha == 0)).sum())
    if question.kind == "support":
        right = supports == len(model.support) and not others
        found = f"you found {supports} of the {len(model.support)} support vectors"
        return right, found + (f", and picked {counted(others, 'other point')}." if others else ".")
    whole = context.fit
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


def least_objective(distances: Floats, bounds: Floats) -> float:
    """A line's primal objective at its best margin: the least s²/2 + Σ Cᵢ·max(0, 1 − s·dᵢ) over all s.

    For s > 0 the points lose their slack in the order of their distances, and in between it is a parabola.
    """
    if np.isinf(bounds).any():
        margin = max(distances.min(), -distances.max())
        return float(0.5 / margin**2) if margin > 0 else math.inf
    least = math.inf
    for d in (distances, -distances):
        order = np.argsort(-d)
        cost, pull = (np.append(np.cumsum(own[order][::-1])[::-1], 0) for own in (bounds, bounds * d))
        kinks = 1 / d[order][d[order] > 1e-150]
        s = pull[: len(kinks) + 1].clip(np.append(0, kinks), np.append(kinks, np.inf))
        least = min(least, float((s**2 / 2 + cost[: len(s)] - s * pull[: len(s)]).min()))
    return least


def _judge_line(question: Question, context: Context, hand: Hand) -> tuple[bool, str]:
    """The line counts with the margin, and the side for +1, that suit it best."""
    fit, tolerance = context.fit, LINE_TOLERANCE if question.tolerance is None else question.tolerance
    cost = least_objective(hand.distances(fit), fit.bounds)
    if math.isinf(cost):
        return False, "your line leaves a point on the wrong side."
    if math.isinf(fit.C):
        margin, best = (2 * cost) ** -0.5, fit.margin or 0.0
        reason = "the nearest point is {} from your line, and {} from the best.".format(
            *(format_number(own, 2) for own in (margin, best))
        )
        return bool(margin >= (1 - tolerance) * best), reason
    reason = "at its best margin your line costs {}, and the best line {}.".format(
        *(format_number(own, 3) for own in (cost, fit.primal))
    )
    return bool(cost <= (1 + tolerance) * fit.primal), reason


def judge(question: Question, scene: Scene, shown: Scene, given: int | str = "") -> Verdict:
    """`given` is a choice's index or a typed number. Picked points and a placed line are read off `shown`."""
    if isinstance(given, int):
        known = solution(question, scene)
        return Verdict(given == known.choice, known.sentence, choices_of(question)[given])
    if question.kind == "number":
        return _judge_number(question, scene, given)
    changed = Context(after_change(question, scene))
    if question.kind == "line":
        hand = Hand.of(Context(shown))
        ends = (f"({format_number(x, 3)}, {format_number(y, 3)})" for x, y in (hand.at, hand.at + hand.along))
        return Verdict(*_judge_line(question, changed, hand), f"through {' and '.join(ends)}")
    if not (picked := np.isin(scene.points.ids, shown.selected)).any():
        raise InputError("Pick some points on the plane first.")
    numbers = ", ".join(map(str, np.flatnonzero(picked)[:40] + 1))
    return Verdict(*_judge_pick(question, changed, picked[changed.scene.rows]), f"points {numbers}")
