"""Generates small hard-margin problems that students can solve by hand, together with their exact solutions.

All points have whole coordinates, and all numbers of the solution are simple fractions. The margin 1/‖w‖ is a
fraction only if ‖w‖ is, so w lies along an axis or along the hypotenuse of a 3-4-5 triangle.

An exercise is built backwards: first the support vectors, which fix w and b, and then the other points.
"""

import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import NamedTuple

Point = tuple[int, int]
Vector = tuple[Fraction, Fraction]

BOARD: list[Point] = list(product(range(9), range(8)))
"""The positions that a point can have, from (0, 0) to (8, 7)."""

# The directions that w can have, each with its length.
NORMAL_LENGTHS = {(1, 0): 1, (0, 1): 1, (3, 4): 5, (4, 3): 5, (3, -4): 5, (4, -3): 5}
_MAX_DENOMINATOR = 25
_MAX_SOFT_DENOMINATOR = 100  # With 25, nearly all soft margins would be 1.
_CHANCE_OF_THREE_SUPPORT_VECTORS = 0.6
_MIN_WIDTH, _MAX_WIDTH = 2, 5  # of the band between the two margin lines
_MIN_FUNCTIONAL_MARGIN = 1.3  # Points other than the support vectors have a y·f above this.
_MIN_FREE_POSITIONS = 5  # Each class needs this many positions to choose those points from.


def _dot(a: Vector | Point, b: Vector | Point) -> Fraction:
    return Fraction(a[0] * b[0] + a[1] * b[1])


@dataclass(frozen=True)
class Exercise:
    """Points X with labels y = ±1, and their SVM f(x) = ⟨w, φ(x)⟩ + b. By default φ(x) is x itself."""

    X: tuple[Point, ...]
    y: tuple[int, ...]
    w: Vector
    b: Fraction
    margin: Fraction | None  # None where it need not be a fraction
    alpha: tuple[Fraction, ...]
    C: Fraction | None = None  # None for a hard margin
    is_quadratic: bool = False  # whether φ(x) is (x₁², x₂²)

    @property
    def features(self) -> tuple[Point, ...]:
        return tuple((x1**2, x2**2) for x1, x2 in self.X) if self.is_quadratic else self.X

    @property
    def squared_norm(self) -> Fraction:
        return _dot(self.w, self.w)

    @property
    def slacks(self) -> list[Fraction]:
        return [max(1 - functional_margin, Fraction(0)) for functional_margin in self.functional_margins]

    @property
    def support(self) -> list[int]:
        """The indices of the support vectors."""
        return [i for i, alpha in enumerate(self.alpha) if alpha != 0]

    @property
    def functional_margins(self) -> list[Fraction]:
        """Each point's functional margin, yᵢf(xᵢ)."""
        return [y * (_dot(self.w, x) + self.b) for x, y in zip(self.features, self.y, strict=True)]

    @property
    def is_optimal(self) -> bool:
        """Whether the KKT conditions hold exactly, and only the support vectors touch a margin line."""
        for alpha, functional_margin in zip(self.alpha, self.functional_margins, strict=True):
            is_on_margin = alpha > 0 and (self.C is None or alpha < self.C) and functional_margin == 1
            is_violating = alpha == self.C and functional_margin < 1
            is_outside_margin = alpha == 0 and functional_margin > 1
            if not (is_on_margin or is_violating or is_outside_margin):
                return False

        coefficients = [alpha * y for alpha, y in zip(self.alpha, self.y, strict=True)]
        w1 = sum(coefficient * x[0] for coefficient, x in zip(coefficients, self.features, strict=True))
        w2 = sum(coefficient * x[1] for coefficient, x in zip(coefficients, self.features, strict=True))
        has_right_margin = self.margin is None or self.margin**2 * self.squared_norm == 1
        return (w1, w2) == self.w and sum(coefficients) == 0 and has_right_margin

    @property
    def is_simple(self) -> bool:
        """Whether every number of the solution has a small denominator."""
        numbers = [*self.w, self.b, self.margin or Fraction(0), *self.alpha]
        limit = _MAX_DENOMINATOR if self.C is None else _MAX_SOFT_DENOMINATOR
        return all(number.denominator <= limit for number in numbers)


def generate_exercise(seed: int) -> Exercise:
    """Return this seed's exercise. It has four to eight points, of which two or three are support vectors."""
    rng = random.Random(seed)
    normal = rng.choice(list(NORMAL_LENGTHS))
    has_three_support_vectors = rng.random() < _CHANCE_OF_THREE_SUPPORT_VECTORS
    while True:
        candidate = _random_exercise(rng, normal, has_three_support_vectors)
        if candidate is not None and candidate.is_simple and candidate.is_optimal:
            return candidate


class _SupportVectors(NamedTuple):
    """One point on one margin line, and a segment on the other line that holds the point's projection."""

    single: Point
    start: Point
    end: Point  # the same as `start` if there are only two support vectors
    projection: Fraction  # where the projection lies on the segment: 0 at its start, and 1 at its end


def _random_support_vectors(rng: random.Random, normal: Point, has_three: bool) -> _SupportVectors | None:
    """Pick points for margin lines with this normal. Return None if they cannot be the support vectors."""
    single, start = rng.sample(BOARD, 2)
    end = start
    if has_three:
        margin_line = [x for x in BOARD if _dot(normal, x) == _dot(normal, start)]
        end = rng.choice(margin_line)

    tangent = (-normal[1], normal[0])
    distance_to_projection = _dot(tangent, single) - _dot(tangent, start)
    distance_to_end = _dot(tangent, end) - _dot(tangent, start)
    if has_three and 0 < distance_to_projection < distance_to_end:
        return _SupportVectors(single, start, end, distance_to_projection / distance_to_end)
    if not has_three and distance_to_projection == 0:
        return _SupportVectors(single, start, end, Fraction(0))
    return None


def _random_exercise(rng: random.Random, normal: Point, has_three_support_vectors: bool) -> Exercise | None:
    """Try once to build an exercise whose w is parallel to `normal`. Most attempts fail, and return None."""
    support_vectors = _random_support_vectors(rng, normal, has_three_support_vectors)
    if support_vectors is None:
        return None
    single, start, end, projection = support_vectors
    separation = _dot(normal, start) - _dot(normal, single)
    width = abs(separation) / NORMAL_LENGTHS[normal]
    if not _MIN_WIDTH <= width <= _MAX_WIDTH:
        return None

    # f is `label` on the segment, and −`label` at the single point.
    label = rng.choice((-1, 1))
    w = (label * 2 * normal[0] / separation, label * 2 * normal[1] / separation)
    b = label - _dot(w, start)

    def f(x: Point) -> Fraction:
        return _dot(w, x) + b

    # In each class, the multipliers add up to ‖w‖²/2.
    class_sum = _dot(w, w) / 2
    alpha_by_point = {single: class_sum, start: class_sum * (1 - projection)}
    if has_three_support_vectors:
        alpha_by_point[end] = class_sum * projection

    # Add points outside the margin, so that each class has two to four points in all.
    free_beyond_single = [x for x in BOARD if -label * f(x) > _MIN_FUNCTIONAL_MARGIN]
    free_beyond_segment = [x for x in BOARD if label * f(x) > _MIN_FUNCTIONAL_MARGIN]
    if min(len(free_beyond_single), len(free_beyond_segment)) < _MIN_FREE_POSITIONS:
        return None
    count_beyond_single = rng.randint(1, 3)
    count_beyond_segment = rng.randint(1, 3)
    if has_three_support_vectors:
        count_beyond_segment -= 1
    X = list(alpha_by_point)
    X += rng.sample(free_beyond_single, count_beyond_single)
    X += rng.sample(free_beyond_segment, count_beyond_segment)

    X.sort(key=lambda x: (f(x) > 0, x))  # The class −1 comes first.
    y = tuple(1 if f(x) > 0 else -1 for x in X)
    alpha = tuple(alpha_by_point.get(x, Fraction(0)) for x in X)
    return Exercise(tuple(X), y, w, b, margin=width / 2, alpha=alpha)
