"""Hard-margin problems that can be solved by hand, in exact arithmetic.

The margin 1/‖w‖ is a fraction only if ‖w‖ is, so w lies along an axis or along a side of a 3-4-5 triangle.
"""

import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

Place = tuple[int, int]
NORMALS = {(1, 0): 1, (0, 1): 1, (3, 4): 5, (4, 3): 5, (3, -4): 5, (4, -3): 5}  # and their lengths
BOARD: list[Place] = list(product(range(9), range(8)))
SIMPLE = 25  # the largest denominator


def _dot(a: tuple[Fraction, Fraction] | Place, b: tuple[Fraction, Fraction] | Place) -> Fraction:
    return Fraction(a[0] * b[0] + a[1] * b[1])


@dataclass(frozen=True)
class Exercise:
    X: tuple[Place, ...]
    y: tuple[int, ...]
    w: tuple[Fraction, Fraction]
    b: Fraction
    margin: Fraction
    alpha: tuple[Fraction, ...]

    @property
    def support(self) -> list[int]:
        return [i for i, alpha in enumerate(self.alpha) if alpha]

    @property
    def scores(self) -> list[Fraction]:
        """yᵢ f(xᵢ)"""
        return [y * (_dot(self.w, x) + self.b) for x, y in zip(self.X, self.y, strict=True)]

    @property
    def is_optimal(self) -> bool:
        """The KKT conditions, with no tolerance. Only the support vectors may touch a margin."""
        signed = [alpha * y for alpha, y in zip(self.alpha, self.y, strict=True)]
        w = tuple(sum(own * x[axis] for own, x in zip(signed, self.X, strict=True)) for axis in (0, 1))
        holds = (
            score == 1 if alpha > 0 else alpha == 0 and score > 1
            for alpha, score in zip(self.alpha, self.scores, strict=True)
        )
        return w == self.w and sum(signed) == 0 and all(holds) and self.margin**2 * _dot(self.w, self.w) == 1

    @property
    def is_simple(self) -> bool:
        return all(own.denominator <= SIMPLE for own in (*self.w, self.b, self.margin, *self.alpha))


def _attempt(draw: random.Random, normal: Place, has_three: bool) -> Exercise | None:
    """One point on one margin, and on the other its foot, or two points with the foot between them."""
    along, (lone, first) = (-normal[1], normal[0]), draw.sample(BOARD, 2)
    gap = _dot(normal, first) - _dot(normal, lone)
    second = draw.choice([x for x in BOARD if _dot(normal, x) == _dot(normal, first)]) if has_three else first
    start, foot, end = (_dot(along, x) for x in (first, lone, second))
    if not 2 <= abs(gap) / NORMALS[normal] <= 5 or not (start < foot < end if has_three else start == foot):
        return None
    side = draw.choice((-1, 1))  # the class of `first`
    w = (side * 2 * normal[0] / gap, side * 2 * normal[1] / gap)
    b, half = side - _dot(w, first), _dot(w, w) / 2  # each class's α sum to ‖w‖²/2
    share = (foot - start) / (end - start) if has_three else 0
    alphas = {lone: half, second: half * share} | {first: half * (1 - share)}
    beyond = {y: [x for x in BOARD if y * (_dot(w, x) + b) > 1.3] for y in (-1, 1)}
    if min(map(len, beyond.values())) < 5:
        return None
    counts = {-side: draw.randint(1, 3), side: draw.randint(1, 3) - has_three}
    X = [*alphas, *(x for y in counts for x in draw.sample(beyond[y], counts[y]))]
    X.sort(key=lambda x: (_dot(w, x) + b > 0, x))
    y = tuple(1 if _dot(w, x) + b > 0 else -1 for x in X)
    margin = abs(gap) / NORMALS[normal] / 2
    return Exercise(tuple(X), y, w, b, margin, tuple(alphas.get(x, Fraction()) for x in X))


def exercise(seed: int) -> Exercise:
    """Four to eight points with whole coordinates, of which two or three are support vectors."""
    draw = random.Random(seed)
    normal, has_three = draw.choice(list(NORMALS)), draw.random() < 0.6
    while not ((found := _attempt(draw, normal, has_three)) and found.is_simple and found.is_optimal):
        pass
    return found
