"""Works out the right answer to a lesson's question, and judges a student's answer.

`Question.kind` lists the kinds of questions. Except for a written choice, the right answer is computed from a
fit. If the question has a change, such as a larger C, that is the fit after the change.

Throughout, `scene` is the question's scene: it has the student's points, but the lesson's kernels and C,
whatever the student has done to those controls since. Sentences here begin in lower case, because the page
puts "Right: " or "Answer: " before them.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Mask, has_both_classes
from core.errors import InputError
from explorer.data.reading.wording import count_phrase
from explorer.data.typed_vectors import parse_typed_fraction
from explorer.lessons.file_schema import Question
from explorer.lessons.live_numbers import measure, resolve_reference
from explorer.lessons.quantity_table import Quantity
from explorer.lessons.question_change import apply_question_change
from explorer.lessons.short_texts import short_text
from explorer.plane.models import solve_cached
from explorer.scene.scene import Scene
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number, format_typed
from explorer.views.context import Context
from explorer.views.optimisation.margin_by_hand import StudentLine

TRENDS = ("rises", "stays", "falls")  # the choices of a question about a trend, in their order
DEFAULT_LINE_TOLERANCE = 0.25  # the share by which a placed line may be worse than the best
MAX_UNCHANGED_F_SHIFT = 1e-6  # If no value of f moves by more, two fits count as the same.
MAX_LISTED_POINTS = 40  # in the record of the points that a student picked
MIN_INVERTIBLE_DISTANCE = 1e-150  # For a smaller d, the square of 1/d could overflow.


class Solution(NamedTuple):
    """The right answer to a question."""

    sentence: str
    choice: int | None = None  # the index of the right choice, if the question has choices


class Verdict(NamedTuple):
    """The judgement of a student's answer."""

    right: bool
    reason: str
    given: str  # the student's answer as text, for the record


class _Judgement(NamedTuple):
    """A verdict that does not yet have the text of the student's answer."""

    is_right: bool
    reason: str


class _Measurement(NamedTuple):
    """The value of the quantity that a question asks about."""

    quantity: Quantity
    title: str  # in the user's notation
    value: float
    formatted: str


# The right answer


def written_choices(question: Question) -> list[str]:
    """Return the question's choices as they are written, or an empty list if it has none."""
    if question.kind == "trend":
        return [f"It {trend}" for trend in TRENDS]
    return list(question.choices or ())


def choice_labels(question: Question, scene: Scene | None = None) -> list[str]:
    """Return the question's choices in plain text, with their live numbers from this scene."""
    return [short_text(choice, scene).plain for choice in written_choices(question)]


def solve_question(question: Question, scene: Scene) -> Solution:
    """Return the right answer. Raise an InputError if the scene gives none."""
    match question.kind:
        case "choice":
            if question.answer is None:
                raise InputError("This homework was published without its answers.")
            index = question.answer - 1
            return Solution(f"“{choice_labels(question, scene)[index]}”.", index)
        case "number":
            measurement = _measure_quantity(question, apply_question_change(question, scene))
            return Solution(f"{measurement.title} is {measurement.formatted}.")
        case "trend":
            return _trend_solution(question, scene)
        case "support":
            support = Context(apply_question_change(question, scene)).solved_model.support
            return Solution(f"the {count_phrase(len(support), 'point')} with a ring.")
        case "removable":
            return Solution("any of the points without a ring.")
        case "line":
            return Solution("the line that has just appeared.")


def _trend_solution(question: Question, scene: Scene) -> Solution:
    """Return whether the question's change makes its quantity rise, stay or fall."""
    before = _measure_quantity(question, scene)
    after = _measure_quantity(question, apply_question_change(question, scene))
    if math.isclose(before.value, after.value, rel_tol=1e-6, abs_tol=1e-9):
        return Solution(f"{before.title} stays at {after.formatted}.", TRENDS.index("stays"))
    trend = "rises" if after.value > before.value else "falls"
    sentence = f"{before.title} {trend} from {before.formatted} to {after.formatted}."
    return Solution(sentence, TRENDS.index(trend))


def right_number_as_typed(question: Question, scene: Scene) -> float:
    """Return the right number in the unit in which a student types it, so a share is in per cent."""
    measurement = _measure_quantity(question, apply_question_change(question, scene))
    if measurement.quantity.is_percentage:
        return 100 * measurement.value
    return measurement.value


def _measure_quantity(question: Question, scene: Scene) -> _Measurement:
    """Measure the question's quantity on this scene. Raise an InputError if it has no value there."""
    reference = question.quantity or ""
    quantity = resolve_reference(reference, scene).quantity
    value = measure(reference, scene)
    title = in_notation(quantity.title)
    if math.isnan(value):
        raise InputError(f"With these points {title} is not known, so there is nothing to check.")
    return _Measurement(quantity, title, value, quantity.format_value(value))


# A student's answer


def judge(question: Question, scene: Scene, student_scene: Scene, response: int | str = "") -> Verdict:
    """Judge a student's answer. Raise an InputError if there is nothing to judge yet.

    `response` is the index of a choice, or the text that was typed for a number. Picked points and a placed
    line are read from `student_scene` instead, which is the scene as the student has it.
    """
    if isinstance(response, int):
        right_answer = solve_question(question, scene)
        is_right = response == right_answer.choice
        return Verdict(is_right, right_answer.sentence, choice_labels(question, scene)[response])
    if question.kind == "number":
        return _judge_number(question, scene, response)
    if question.kind == "line":
        return _judge_line(question, scene, student_scene)
    return _judge_picked_points(question, scene, student_scene)


def _judge_number(question: Question, scene: Scene, typed: str) -> Verdict:
    """Accept a number that is within the tolerance, or that rounds to the digits which the page shows."""
    if not typed.strip():
        raise InputError("Type a number first.")
    measurement = _measure_quantity(question, apply_question_change(question, scene))
    guess, guess_text = read_guess(question, scene, typed)

    allowed_error = (question.tolerance or 0) * abs(measurement.value)
    is_close = abs(guess - measurement.value) <= allowed_error
    is_right = is_close or measurement.quantity.format_value(guess) == measurement.formatted
    reason = f"{solve_question(question, scene).sentence} You said {guess_text}."
    return Verdict(bool(is_right), reason, guess_text)


def read_guess(question: Question, scene: Scene, typed: str) -> tuple[float, str]:
    """Return the value of a typed answer, and its text for the record. A share is typed in per cent."""
    is_percentage = resolve_reference(question.quantity or "", scene).quantity.is_percentage
    number = parse_typed_fraction(typed.strip().removesuffix("%") if is_percentage else typed, "The answer")
    return (number / 100, f"{format_typed(number)}%") if is_percentage else (number, format_typed(number))


def _judge_picked_points(question: Question, scene: Scene, student_scene: Scene) -> Verdict:
    """Judge the points that the student has selected, as support vectors or as points that can go."""
    context = Context(apply_question_change(question, scene))
    is_picked = np.isin(scene.points.ids, student_scene.selected)
    if not is_picked.any():
        raise InputError("Pick some points on the plane first.")
    point_numbers = np.flatnonzero(is_picked)[:MAX_LISTED_POINTS] + 1
    description = "points " + ", ".join(map(str, point_numbers))

    is_picked_in_panel = is_picked[context.scene.rows_in_whole]  # A panel may show only two of many classes.
    alpha = context.solved_model.alpha
    support_count = int((is_picked_in_panel & (alpha > 0)).sum())
    other_count = int((is_picked_in_panel & (alpha == 0)).sum())
    if question.kind == "support":
        judgement = _judge_support_vectors(context, support_count, other_count)
    else:
        judgement = _judge_removal(context, is_picked_in_panel, support_count, other_count)
    return Verdict(judgement.is_right, judgement.reason, description)


def _judge_support_vectors(context: Context, support_count: int, other_count: int) -> _Judgement:
    """Accept a pick of all the support vectors and of no other point. The counts are of picked points."""
    total = len(context.solved_model.support)
    reason = f"you found {support_count} of the {total} support vectors"
    if other_count > 0:
        reason += f", and picked {count_phrase(other_count, 'other point')}"
    return _Judgement(support_count == total and other_count == 0, f"{reason}.")


def _judge_removal(context: Context, is_picked: Mask, support_count: int, other_count: int) -> _Judgement:
    """Accept a pick if f stays a best one without those points. The counts are of picked points."""
    full_fit = context.fit
    if not has_both_classes(full_fit.y[~is_picked]):
        return _Judgement(False, "without these points a whole class is gone, and the boundary with it.")
    refitted = solve_cached(context.svm.subset(~is_picked))
    changes = refitted.decision(full_fit.X) - full_fit.f
    shift = float(np.abs(changes).max())

    opening = f"fitted without the {count_phrase(support_count + other_count, 'point')} that you picked"
    if context.scene.panel.formulation == "nu-svm":
        opening += ", and with the same C"
    if shift <= MAX_UNCHANGED_F_SHIFT:
        return _Judgement(True, f"{opening}, f is the same.")
    # If no support vector is free, the other points help to confine b, and the fit takes the middle value.
    if support_count == 0 and np.ptp(changes) <= MAX_UNCHANGED_F_SHIFT:
        return _Judgement(True, f"{opening}, the same f is still a best one. Other offsets are equally good.")
    support_vectors = count_phrase(support_count, "support vector")
    return _Judgement(False, f"{opening} ({support_vectors}), f moves by up to {format_number(shift, 2)}.")


def _judge_line(question: Question, scene: Scene, student_scene: Scene) -> Verdict:
    """Judge the line that the student has placed, and describe it by two of its points."""
    context = Context(apply_question_change(question, scene))
    line = StudentLine.from_context(Context(student_scene))
    tolerance = DEFAULT_LINE_TOLERANCE if question.tolerance is None else question.tolerance
    judgement = _compare_with_best_line(context, line, tolerance)
    description = f"through {_format_point(line.anchor)} and {_format_point(line.anchor + line.direction)}"
    return Verdict(judgement.is_right, judgement.reason, description)


def _format_point(point: Floats) -> str:
    x, y = point
    return f"({format_number(x, 3)}, {format_number(y, 3)})"


def _compare_with_best_line(context: Context, line: StudentLine, tolerance: float) -> _Judgement:
    """Accept a line whose margin (for C = ∞) or objective (otherwise) is within the tolerance of the SVM's.

    The student places only the line. It gets the margin, and the side for the class +1, that suit it best.
    """
    fit = context.fit
    objective = least_objective(line.distances(fit), fit.bounds)
    if math.isinf(objective):
        return _Judgement(False, "your line leaves a point on the wrong side.")

    if math.isinf(fit.C):
        margin = (2 * objective) ** -0.5  # The objective is ½‖w‖², and the margin is 1/‖w‖.
        best_margin = fit.margin or 0.0
        reason = (
            f"the nearest point is {format_number(margin, 2)} from your line, "
            f"and {format_number(best_margin, 2)} from the best."
        )
        return _Judgement(bool(margin >= (1 - tolerance) * best_margin), reason)

    reason = (
        f"with its best margin, your line has the objective {format_number(objective, 3)}, "
        f"and the best line {format_number(fit.primal, 3)}."
    )
    return _Judgement(bool(objective <= (1 + tolerance) * fit.primal), reason)


def least_objective(distances: Floats, bounds: Floats) -> float:
    """Return the least primal objective that a fixed line can have, over all widths of its margin.

    That is the minimum of s²/2 + Σ Cᵢ·max(0, 1 − s·dᵢ) over all s. Here |s| is ‖w‖, and the sign of s says
    which side is the class +1. `distances` holds each point's signed distance from the line times its label,
    dᵢ, and `bounds` holds its Cᵢ. With C = ∞, the result is infinite unless the line separates the classes.
    """
    if np.isinf(bounds).any():
        margin = max(distances.min(), -distances.max())
        return float(0.5 / margin**2) if margin > 0 else math.inf
    return min(
        math.inf,  # It comes first, so that a NaN from an overflow is never the result.
        _least_objective_for_positive_s(distances, bounds),
        _least_objective_for_positive_s(-distances, bounds),
    )


def _least_objective_for_positive_s(distances: Floats, bounds: Floats) -> float:
    """Return the minimum of s²/2 + Σ Cᵢ·max(0, 1 − s·dᵢ) over s ≥ 0.

    As s grows, each point with dᵢ > 0 loses its slack at the kink s = 1/dᵢ, the farthest point first. Between
    two kinks the objective is the parabola s²/2 + ΣCᵢ − s·ΣCᵢdᵢ, with sums over the points that still have
    slack. So on each such interval the best s is ΣCᵢdᵢ, clipped to the interval.
    """
    farthest_first = np.argsort(-distances)
    sorted_distances = distances[farthest_first]
    sorted_bounds = bounds[farthest_first]
    kinks = 1 / sorted_distances[sorted_distances > MIN_INVERTIBLE_DISTANCE]
    interval_starts = np.append(0, kinks)
    interval_ends = np.append(kinks, np.inf)

    # On the interval with index k, the first k points have no slack.
    interval_count = len(kinks) + 1
    sums_of_C = _suffix_sums(sorted_bounds)[:interval_count]
    sums_of_C_times_d = _suffix_sums(sorted_bounds * sorted_distances)[:interval_count]
    s = sums_of_C_times_d.clip(interval_starts, interval_ends)
    return float((s**2 / 2 + sums_of_C - s * sums_of_C_times_d).min())


def _suffix_sums(values: Floats) -> Floats:
    """Return the sum of values[k:] for each k from 0 to len(values). The last is 0."""
    return np.append(np.cumsum(values[::-1])[::-1], 0)
