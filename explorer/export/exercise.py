"""Presents an exercise as a scene, as the text of a question, and as the text of a worked solution.

An exercise is a small problem that a student can solve by hand. In the texts, @w and @b are
placeholders, which `in_notation` replaces by the symbols of the user's chosen notation.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from core.analysis.exercise import BOARD, Exercise, generate_exercise
from core.analysis.exercise_kinds import EXERCISE_GENERATORS, QUADRATIC_BOARD
from explorer.scene.panel import Layer, Panel
from explorer.scene.points import Points
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui.notation import in_notation
from explorer.ui.options import ChoiceOption, NumberOption

SEED_COUNT = 2**32
SEED = NumberOption("exercise-seed", default=1, low=0, high=SEED_COUNT - 1)

KIND = ChoiceOption(
    "exercise-kind",
    choices={"hard": "Hard margin", "soft": "Soft margin", "quadratic": "Quadratic feature map"},
)

_LAYERS: tuple[Layer, ...] = ("points", "boundary", "margins", "support", "grid", "labels")
_WINDOW_PADDING = 0.7  # around the positions that a point can have
_TO_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Step(NamedTuple):
    """One paragraph of a question or a solution: some words, and the formulas that are listed below them."""

    text: str
    formulas: list[str]


def read_seed(scene: Scene) -> int:
    """Return the seed that the user has chosen in the exercise dialog."""
    return int(SEED.read(scene))


def chosen_exercise(scene: Scene) -> Exercise:
    """Return the exercise that the user has chosen in the exercise dialog."""
    # A seed must keep its hard-margin exercise, since printed pages and saved scenes name it.
    generators = EXERCISE_GENERATORS | {"hard": generate_exercise}
    return generators[KIND.read(scene)](read_seed(scene))


def solved_scene(exercise: Exercise) -> Scene:
    """Return a scene that shows the exercise's points on a grid, with their SVM."""
    board = QUADRATIC_BOARD if exercise.is_quadratic else BOARD
    (least_x, least_y), (largest_x, largest_y) = board[0], board[-1]
    kernel = "mapped(linear, [x1^2, x2^2])" if exercise.is_quadratic else "linear"
    return Scene(
        points=Points.from_arrays(np.array(exercise.X, float), np.array(exercise.y)),
        panels=(Panel(kernel=kernel, C="inf" if exercise.C is None else float(exercise.C), layers=_LAYERS),),
        window=Window(
            x=(least_x - _WINDOW_PADDING, largest_x + _WINDOW_PADDING),
            y=(least_y - _WINDOW_PADDING, largest_y + _WINDOW_PADDING),
        ),
    )


def question_steps(exercise: Exercise) -> list[Step]:
    """Return the text of the question, which lists the points of each class."""
    problem = "Find the hard-margin SVM f(x) = ⟨@w, x⟩ + @b for these points."
    task = "Name the support vectors, and find @w, @b, the margin 1/‖@w‖ and each multiplier α."
    if exercise.is_quadratic:
        problem = (
            "With @phi(x) = (x₁², x₂²), find the hard-margin SVM f(x) = ⟨@w, @phi(x)⟩ + @b for these points."
        )
    if exercise.C is not None:
        problem = f"Find the soft-margin SVM f(x) = ⟨@w, x⟩ + @b with C = {exercise.C} for these points."
        task = (
            f"The points {_list_numbers(_on_margin(exercise))} are on the margin. "
            "Find @w, @b, the margin 1/‖@w‖, each slack ξ and each multiplier α."
        )
    class_lines = [_list_class(exercise, -1, "−1"), _list_class(exercise, 1, "+1")]
    return [_step_in_notation(step) for step in (Step(problem, class_lines), Step(task, []))]


def _on_margin(exercise: Exercise) -> list[int]:
    """Return the indices of the support vectors that have no slack."""
    return [i for i in exercise.support if exercise.slacks[i] == 0]


def _list_numbers(indices: list[int]) -> str:
    *first_numbers, last_number = (str(i + 1) for i in indices)
    return f"{', '.join(first_numbers)} and {last_number}"


def answer_lines(exercise: Exercise) -> list[str]:
    """Return the answer without its working, for an answer key."""
    multipliers = [f"{_alpha_symbol(i)} = {exercise.alpha[i]}" for i in exercise.support]
    line = f"@w = {_format_vector(exercise.w)},  @b = {_format_number(exercise.b)}"
    lines = [
        f"{line},  margin {_margin_text(exercise)}",
        ",  ".join([*multipliers, *_slack_formulas(exercise)]),
        f"The support vectors are {_list_numbers(exercise.support)}. All other numbers are 0.",
    ]
    return [in_notation(line) for line in lines]


def _slack_formulas(exercise: Exercise) -> list[str]:
    return [f"ξ{_subscript(i)} = {slack}" for i, slack in enumerate(exercise.slacks) if slack > 0]


def _margin_text(exercise: Exercise) -> str:
    if exercise.margin is not None:
        return str(exercise.margin)
    return f"√({1 / exercise.squared_norm}) ≈ {float(exercise.squared_norm) ** -0.5:.3f}"


def _list_class(exercise: Exercise, label: int, label_text: str) -> str:
    """Return a line such as "y = +1: point 2 at (3, 4), 5 at (6, 1)". Points are numbered from 1."""
    points = [f"{i + 1} at {_format_vector(x)}" for i, x in enumerate(exercise.X) if exercise.y[i] == label]
    return f"y = {label_text}: point {', '.join(points)}"


def solution_steps(exercise: Exercise) -> list[Step]:
    """Return the worked solution: guess the support vectors, find w and b, find α, and check the guess."""
    steps = [
        _guess_support_vectors(exercise),
        _solve_for_w_and_b(exercise),
        _solve_for_multipliers(exercise),
        _check_kkt_conditions(exercise),
    ]
    return [_step_in_notation(step) for step in steps]


def _guess_support_vectors(exercise: Exercise) -> Step:
    """Return the step that names the support vectors, and sets up three equations for w₁, w₂ and b."""
    equations = []
    for i in _on_margin(exercise):
        x1, x2 = exercise.features[i]
        f = _format_sum([(x1, "@w₁"), (x2, "@w₂"), (1, "@b")])
        equations.append(f"{f} = {_format_number(exercise.y[i])}")
    if len(exercise.support) == 2:
        equations.append(_direction_equation(exercise))

    numbers = _list_numbers(_on_margin(exercise))
    if exercise.C is not None:
        return Step(f"The points {numbers} are on the margin, so each has f(x) = y.", equations)
    hulls = "Among the mapped points, the classes'" if exercise.is_quadratic else "The classes'"
    return Step(
        f"{hulls} convex hulls come closest between the points {numbers}. "
        "Take these for the support vectors, and put each on its margin line, f(x) = y.",
        equations,
    )


def _direction_equation(exercise: Exercise) -> str:
    """Return the equation which says that w is parallel to the difference of the only two support vectors."""
    first, second = (exercise.X[i] for i in exercise.support)
    dx = second[0] - first[0]
    dy = second[1] - first[1]
    if dx == 0:
        terms = [(1, "@w₁")]
    elif dy == 0:
        terms = [(1, "@w₂")]
    else:
        slope = Fraction(dy, dx)  # This equals w₂ / w₁.
        terms = [(slope.numerator, "@w₁"), (-slope.denominator, "@w₂")]
    return f"{_format_sum(terms)} = 0, since @w is parallel to their difference {_format_vector((dx, dy))}"


def _solve_for_w_and_b(exercise: Exercise) -> Step:
    norm = f"‖@w‖² = {exercise.squared_norm}" if exercise.margin is None else f"‖@w‖ = {1 / exercise.margin}"
    violations = [f"{slack}, so that point has α = C" for slack in _slack_formulas(exercise)]
    return Step(
        "Solve these equations.",
        [
            f"@w = {_format_vector(exercise.w)},  @b = {_format_number(exercise.b)}",
            f"{norm}, so the margin is {_margin_text(exercise)}",
            *violations,
        ],
    )


def _solve_for_multipliers(exercise: Exercise) -> Step:
    X, y = exercise.features, exercise.y
    support = exercise.support
    formulas = []
    for axis in (0, 1):
        if all(X[i][axis] == 0 for i in support):
            continue  # The equation would be 0 = 0.
        w_component = _format_sum((y[i] * X[i][axis], _alpha_symbol(i)) for i in support)
        formulas.append(f"{w_component} = {_format_number(exercise.w[axis])}")

    signed_sum = _format_sum((y[i], _alpha_symbol(i)) for i in support)
    formulas.append(f"{signed_sum} = 0")
    multipliers = ",  ".join(f"{_alpha_symbol(i)} = {exercise.alpha[i]}" for i in support)
    formulas.append(f"{multipliers}, and the others are 0")
    feature = "@phi(xᵢ)" if exercise.is_quadratic else "xᵢ"
    return Step(f"The multipliers follow from @w = Σ αᵢyᵢ{feature} and Σ αᵢyᵢ = 0.", formulas)


def _check_kkt_conditions(exercise: Exercise) -> Step:
    conditions = "Check the guess. No α is negative, and y·f(x) is at least 1 at every point."
    if exercise.C is not None:
        conditions = "Each α is between 0 and C, and y·f(x) is below 1 only where α = C."
    return Step(
        f"{conditions} So the KKT conditions hold, and this is the optimum.",
        [f"y·f(x) = {', '.join(map(_format_number, exercise.functional_margins))}"],
    )


def _step_in_notation(step: Step) -> Step:
    return Step(in_notation(step.text), [in_notation(formula) for formula in step.formulas])


def _format_number(number: Fraction | int) -> str:
    """Return a text such as "−3/4", with a true minus sign."""
    return str(number).replace("-", "−")


def _format_vector(components: Iterable[Fraction | int]) -> str:
    return f"({', '.join(map(_format_number, components))})"


def _format_sum(terms: Iterable[tuple[int, str]]) -> str:
    """Return a sum such as "−2w₁ + w₂", given each term's coefficient and symbol. Zero terms are left out."""
    text = ""
    for coefficient, symbol in terms:
        if coefficient == 0:
            continue
        if text:
            text += " − " if coefficient < 0 else " + "
        elif coefficient < 0:
            text += "−"
        if abs(coefficient) != 1:
            text += str(abs(coefficient))
        text += symbol
    return text or "0"


def _alpha_symbol(index: int) -> str:
    """Return the symbol of a point's multiplier, such as "α₁" for the index 0."""
    return f"α{_subscript(index)}"


def _subscript(index: int) -> str:
    return str(index + 1).translate(_TO_SUBSCRIPT)
