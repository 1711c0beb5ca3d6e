"""Generates the two further kinds of exercise: one with a soft margin, and one with a quadratic feature map.

Each has three support vectors on the margin. Their three equations f(x) = y give w and b, and the three
equations of stationarity give their α. A candidate counts only if it meets the KKT conditions exactly.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product

from core.analysis.exercise import BOARD, NORMAL_LENGTHS, Exercise, Point, generate_exercise

QUADRATIC_BOARD: list[Point] = list(product(range(-3, 4), range(-3, 4)))
"""The positions that a point of a quadratic exercise can have."""

_COSTS = tuple(Fraction(1, denominator) for denominator in (1, 2, 4, 5, 10, 20))
_MIN_SLACK = Fraction(1, 4)  # so that the violation can be seen in the figure
_MIN_FUNCTIONAL_MARGIN = Fraction(13, 10)  # of a point that is no support vector
_TRIES_FOR_EACH_LINE = 10
_SOFT_WIDTHS = (2, 3, 4, 5)  # of the band between the margin lines
# `generate_exercise` favours two margins. They are kept less often, so that guessing does not pay.
_CHANCE_TO_KEEP_MARGIN = {Fraction(1): 0.2, Fraction(5, 2): 0.45}

Matrix = Sequence[Sequence[Fraction | int]]


def _determinant(matrix: Matrix) -> Fraction:
    (a, b, c), (d, e, f), (g, h, i) = matrix
    return Fraction(a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g))


def _solve(matrix: Matrix, right_side: Sequence[Fraction | int]) -> list[Fraction]:
    """Solve three equations by Cramer's rule. The matrix must be invertible."""
    solution = []
    for column in range(3):
        replaced = [
            [*row[:column], value, *row[column + 1 :]] for row, value in zip(matrix, right_side, strict=True)
        ]
        solution.append(_determinant(replaced) / _determinant(matrix))
    return solution


def _free_multipliers(features: list[Point], y: list[int], remainder: Sequence[Fraction]) -> list[Fraction]:
    """Return the three α for which Σ αᵢyᵢ·(φ₁, φ₂, 1) over these points is `remainder`."""
    columns = [(label * phi[0], label * phi[1], label) for phi, label in zip(features, y, strict=True)]
    return _solve(list(zip(*columns, strict=True)), remainder)


def _sorted_by_class(exercise: Exercise) -> Exercise:
    """Return the exercise with the class −1 first, so that a point's number does not tell its role."""
    y, X, alpha = zip(*sorted(zip(exercise.y, exercise.X, exercise.alpha, strict=True)), strict=True)
    return replace(exercise, X=X, y=y, alpha=alpha)


def generate_hard_exercise(seed: int) -> Exercise:
    """Return this seed's hard-margin exercise, for a homework or an exam. No margin is much more common."""
    rng = random.Random(f"hard {seed}")
    while True:
        exercise = generate_exercise(rng.getrandbits(32))
        if rng.random() < _CHANCE_TO_KEEP_MARGIN.get(exercise.margin or Fraction(0), 1):
            return exercise


def _random_band(rng: random.Random, width: int) -> Exercise | None:
    """Return three points on the edges of a band of this width, and two points beyond each. Their α are 0."""
    normal, length = rng.choice(list(NORMAL_LENGTHS.items()))
    levels = {x: normal[0] * x[0] + normal[1] * x[1] for x in BOARD}
    low = levels[rng.choice(BOARD)]
    high = low + width * length
    clearance = float(_MIN_FUNCTIONAL_MARGIN - 1) * (high - low) / 2
    low_count = rng.choice((1, 2))
    groups = [  # each with its label, its number of points, and their possible positions
        (-1, low_count, [x for x in BOARD if levels[x] == low]),
        (1, 3 - low_count, [x for x in BOARD if levels[x] == high]),
        (-1, 2, [x for x in BOARD if levels[x] < low - clearance]),
        (1, 2, [x for x in BOARD if levels[x] > high + clearance]),
    ]
    if any(len(positions) < count for _, count, positions in groups):
        return None
    sign = rng.choice((-1, 1))  # This chooses the side of the class +1.
    X = [x for _, count, positions in groups for x in rng.sample(positions, count)]
    y = [sign * label for label, count, _ in groups for _ in range(count)]
    scale = Fraction(2 * sign, high - low)
    w = (scale * normal[0], scale * normal[1])
    return Exercise(
        tuple(X), tuple(y), w, -scale * (high + low) / 2, Fraction(width, 2), (Fraction(0),) * len(X)
    )


def generate_soft_exercise(seed: int) -> Exercise:
    """Return this seed's soft-margin exercise, in which exactly one point violates the margin."""
    rng = random.Random(f"soft {seed}")
    width = rng.choice(_SOFT_WIDTHS)
    while True:
        band = _random_band(rng, width)
        if band is None:
            continue
        for _ in range(_TRIES_FOR_EACH_LINE):
            x = rng.choice([position for position in BOARD if position not in band.X])
            label = rng.choice((-1, 1))
            candidate = _with_violator(band, x, label, C=rng.choice(_COSTS))
            slack = candidate.slacks[-1]
            is_clear = _MIN_SLACK <= slack < 2 and slack != 1  # With ξ = 1, it would lie on the boundary.
            are_free = all(0 < alpha < candidate.alpha[-1] for alpha in candidate.alpha[:3])
            if are_free and is_clear and candidate.is_simple and candidate.is_optimal:
                return _sorted_by_class(candidate)


def _with_violator(band: Exercise, x: Point, label: int, C: Fraction) -> Exercise:
    """Add a point with α = C as the last, and give the first three points the α that keep w and b."""
    remainder = (band.w[0] - C * label * x[0], band.w[1] - C * label * x[1], -C * label)
    free_alpha = _free_multipliers(list(band.X[:3]), list(band.y[:3]), remainder)
    return replace(band, X=(*band.X, x), y=(*band.y, label), alpha=(*free_alpha, *band.alpha[3:], C), C=C)


def generate_quadratic_exercise(seed: int) -> Exercise:
    """Return this seed's hard-margin exercise on φ(x) = (x₁², x₂²). Its boundary is an ellipse."""
    rng = random.Random(f"quadratic {seed}")
    while True:
        candidate = _random_quadratic_exercise(rng)
        if candidate is not None and candidate.is_simple and candidate.is_optimal:
            return _sorted_by_class(candidate)


def _random_quadratic_exercise(rng: random.Random) -> Exercise | None:
    X = rng.sample(QUADRATIC_BOARD, 3)
    y = [-1, 1, rng.choice((-1, 1))]
    features = [(x1**2, x2**2) for x1, x2 in X]
    equations = [(*phi, 1) for phi in features]
    if _determinant(equations) == 0:
        return None
    w1, w2, b = _solve(equations, y)
    if w1 * w2 <= 0:
        return None
    alpha = _free_multipliers(features, y, remainder=(w1, w2, Fraction(0)))

    for label in (-1, 1):
        beyond_margin = [
            x
            for x in QUADRATIC_BOARD
            if label * (w1 * x[0] ** 2 + w2 * x[1] ** 2 + b) > _MIN_FUNCTIONAL_MARGIN
        ]
        if len(beyond_margin) < 2:
            return None
        X += rng.sample(beyond_margin, 2)
        y += [label, label]
        alpha += [Fraction(0), Fraction(0)]
    return Exercise(tuple(X), tuple(y), (w1, w2), b, margin=None, alpha=tuple(alpha), is_quadratic=True)


EXERCISE_GENERATORS: dict[str, Callable[[int], Exercise]] = {
    "hard": generate_hard_exercise,
    "soft": generate_soft_exercise,
    "quadratic": generate_quadratic_exercise,
}
"""For each kind of exercise, the function that makes one from a seed."""
