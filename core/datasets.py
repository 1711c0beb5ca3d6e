"""Data to start from. A new generator is one entry in GENERATORS; the page's controls follow from it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.random import Generator as Random

from core.arrays import Floats

Task = Literal["classify", "regress", "novelty"]
Centres = Callable[[Random], tuple[Floats, ...]]
Draw = Callable[[Random, Floats, float], Floats]
_ALONG = np.linspace(0, 1, 400)  # a curve is a mixture of this many Gaussians, so its density is exact


@dataclass(frozen=True)
class Generator:
    """Either each class is an equal mixture of Gaussians around `centres`, or `draw` places the points."""

    title: str
    noise: float  # the default standard deviation
    centres: Centres | None = None
    draw: Draw | None = None
    task: Task = "classify"
    turns: tuple[int, ...] = (0, 1)  # the points' classes, over and over

    @property
    def classes(self) -> int:
        return max(self.turns) + 1

    def sample(self, size: int, noise: float, seed: int) -> tuple[Floats, Floats]:
        """The points, and their labels: ±1 for two classes, or else the index of each one's class."""
        random, labels = np.random.default_rng(seed), np.resize(self.turns, size)
        y = 2.0 * labels - 1 if self.classes == 2 else 1.0 * labels
        if self.draw:
            return self.draw(random, y, noise).round(4), y
        assert self.centres
        centres = np.stack(self.centres(random))
        picked = centres[labels, random.integers(centres.shape[1], size=size)]
        return (picked + noise * random.normal(size=(size, 2))).round(4), y


def _fixed(*classes: Any) -> Centres:
    return lambda random: tuple(np.array(own, float) for own in classes)


def _curve(title: str, noise: float, f: Callable[[Floats], Floats], wild: int = 0) -> Generator:
    """Points (x, f(x) + noise) to regress on. With `wild`, one in so many is far off."""

    def draw(random: Random, y: Floats, noise: float) -> Floats:
        x, off = random.uniform(-3, 3, len(y)), noise * random.normal(size=len(y))
        if wild:
            off[wild - 1 :: wild] = random.uniform(-1.5, 1.5, len(y) // wild)
        return np.column_stack([x, f(x) + off])

    return Generator(title, noise, draw=draw, task="regress", turns=(0,))


def _with_strays(centres: Any) -> Draw:
    """Gaussians around the centres, and one point in 20 anywhere."""

    def draw(random: Random, y: Floats, noise: float) -> Floats:
        X = random.choice(np.array(centres, float), len(y)) + noise * random.normal(size=(len(y), 2))
        X[19::20] = random.uniform(-2.4, 2.4, (len(y) // 20, 2))
        return X

    return draw


def _around(classes: int, radius: float) -> Centres:
    """A Gaussian for each class, at the corners of a regular polygon."""
    angle = np.pi / 2 + 2 * np.pi * np.arange(classes) / classes
    return _fixed(*(radius * np.column_stack([np.cos(angle), np.sin(angle)]))[:, None])


def _turned(points: Floats, turns: float) -> Floats:
    cos, sin = np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)
    return points @ np.array([[cos, sin], [-sin, cos]])


def _arc(radius: Floats | float, turns: float) -> Floats:
    angle = 2 * np.pi * turns * _ALONG
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _separable(random: Random, y: Floats, noise: float) -> Floats:
    across = y * (0.35 + noise * np.abs(random.normal(size=len(y))))
    return np.outer(across, [0.8, 0.6]) + np.outer(random.uniform(-1.3, 1.3, len(y)), [-0.6, 0.8])


def _checkerboard(random: Random, y: Floats, noise: float) -> Floats:
    row = random.integers(4, size=len(y))
    column = 2 * random.integers(2, size=len(y)) + (row + (y > 0)) % 2
    return (
        np.column_stack([column, row])
        - 2
        + random.random((len(y), 2))
        + noise * random.normal(size=(len(y), 2))
    )


def _esl_means(random: Random) -> tuple[Floats, Floats]:
    return random.normal([1, 0], size=(10, 2)), random.normal([0, 1], size=(10, 2))


def _island(coast: Callable[[Floats], Floats]) -> Centres:
    """One class within a closed curve, given as its radius by angle, and the other around it.

    Both are spread evenly over their areas, as a sunflower's seeds are.
    """
    angle = np.arange(len(_ALONG)) * np.pi * (3 - 5**0.5)
    inner = 0.87 * coast(angle) * np.sqrt(_ALONG)
    outer = np.sqrt((1 - _ALONG) * (1.13 * coast(angle)) ** 2 + _ALONG * 1.75**2)
    direction = np.column_stack([np.cos(angle), np.sin(angle)])
    return _fixed(*(radius[:, None] * direction for radius in (inner, outer)))


def _two_rings(inner: float, outer: float, every: int) -> Floats:
    """One centre in `every` is on the inner ring."""
    return _arc(np.where(np.arange(len(_ALONG)) % every, outer, inner), 1)


_MOON, _SPIRAL = _arc(1, 0.5) - [0.5, 0.25], _arc(0.25 + 1.75 * _ALONG, 1.5)
_ARM = _arc(0.35 + 1.65 * _ALONG, 0.4)
GENERATORS = {
    "separable": Generator("Separable", 0.6, draw=_separable),
    "overlapping": Generator("Overlapping", 0.6, _fixed([[-0.65, -0.4]], [[0.65, 0.4]])),
    "rings": Generator("Rings", 0.14, _fixed(_arc(0.55, 1), _arc(1.5, 1))),
    "disc": Generator("Disc", 0.03, _island(lambda angle: 1.2 + 0.25 * np.cos(angle + 0.5))),
    "ellipse": Generator(
        "Ellipse", 0.03, _island(lambda angle: (0.64 - 0.16 * np.cos(2 * angle + 0.5)) ** -0.5)
    ),
    "bullseye": Generator("Bullseye", 0.11, _fixed(_two_rings(0.15, 1.6, 7), _two_rings(0.85, 2.35, 4))),
    "xor": Generator("XOR", 0.35, _fixed([[-1, 1], [1, -1]], [[-1, -1], [1, 1]])),
    "moons": Generator("Moons", 0.2, _fixed(_MOON, -_MOON)),
    "spirals": Generator("Spirals", 0.08, _fixed(_SPIRAL, -_SPIRAL)),
    "checkerboard": Generator("Checkerboard", 0.0, draw=_checkerboard),
    # Ripley, "Pattern Recognition and Neural Networks" (1996).
    "ripley": Generator(
        "Ripley mixture", 0.03**0.5, _fixed([[-0.7, 0.3], [0.3, 0.3]], [[-0.3, 0.7], [0.4, 0.7]])
    ),
    # Hastie, Tibshirani and Friedman, "The Elements of Statistical Learning" (2009).
    "esl": Generator("ESL mixture", 0.2**0.5, _esl_means),
    "unbalanced": Generator("Unbalanced", 0.65, _fixed([[-0.4, -0.3]], [[0.8, 0.6]]), turns=(1, *[0] * 9)),
    "three": Generator("Three blobs", 0.5, _around(3, 1.1), turns=(0, 1, 2)),
    "row": Generator("Three in a row", 0.35, _fixed([[-1.5, -0.5]], [[0, 0]], [[1.5, 0.5]]), turns=(0, 1, 2)),
    "pinwheel": Generator(
        "Pinwheel", 0.12, _fixed(*(_turned(_ARM, n / 4) for n in range(4))), turns=(0, 1, 2, 3)
    ),
    "ten": Generator("Ten blobs", 0.25, _around(10, 1.8), turns=tuple(range(10))),
    "sine": _curve("Sine", 0.2, np.sin),
    "line": _curve("Line", 0.3, lambda x: 0.4 * x + 0.2),
    "sinc": _curve("Sinc", 0.1, lambda x: 2 * np.sinc(x) - 0.5),
    "step": _curve("Step", 0.1, np.sign),
    "wild": _curve("Sine with outliers", 0.05, np.sin, wild=5),
    "cloud": Generator("Cloud", 0.55, draw=_with_strays([[0, 0]]), task="novelty", turns=(0,)),
    "clusters": Generator(
        "Two clusters", 0.33, draw=_with_strays([[-1, -0.7], [1, 0.7]]), task="novelty", turns=(0,)
    ),
    "arc": Generator("Arc", 0.18, draw=_with_strays(_arc(1.5, 0.55) - [0, 0.5]), task="novelty", turns=(0,)),
}

BUNDLED = {"iris": "Iris", "wine": "Wine", "breast_cancer": "Breast cancer", "digits": "Digits"}


def bundled(name: str) -> tuple[Floats, list[str], list[str]]:
    """One of scikit-learn's real data sets: its numbers, each row's class, and the columns' names."""
    from sklearn import datasets

    data = getattr(datasets, f"load_{name}")()
    numbers = data.data / 16 if name == "digits" else data.data  # the share of each pixel that is inked
    return numbers, data.target_names[data.target].astype(str).tolist(), list(map(str, data.feature_names))
