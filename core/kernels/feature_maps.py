"""The feature maps φ that a mapped kernel can use: those with a name, and those that the user types."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.kernels.expressions.evaluation import evaluate
from core.kernels.expressions.latex import in_brackets, to_latex
from core.kernels.expressions.nodes import Expression
from core.kernels.expressions.numpy_source import to_numpy_source
from core.kernels.expressions.parser import parse_list
from core.kernels.standard import Quadratic

MAX_MAPPED_COLUMNS = 2000


class FeatureMap(NamedTuple):
    """A function φ that turns each point into another point, before a kernel is applied."""

    apply: Callable[[Floats], Floats]  # φ of each row
    dimension: Callable[[int], float]  # the length of φ(x), from the length of x
    latex: str  # φ(x) for a point x in the plane
    source: str  # NumPy code for φ of each row of A, for exported scripts
    components: tuple[Expression, ...] = ()  # of a map that was typed


def _radius(X: Floats) -> Floats:
    """Return ‖x‖ for each row, as a column."""
    return np.sqrt((X * X).sum(axis=1, keepdims=True))


def _polar(X: Floats) -> Floats:
    """Return the radius and the angle of each point in the plane."""
    if X.shape[1] != 2:
        raise InputError(f"The polar map needs two columns, but its input has {X.shape[1]}.")
    return np.column_stack([_radius(X), np.arctan2(X[:, 1], X[:, 0])])


def _quadratic(X: Floats) -> Floats:
    """Return the features of the kernel ⟨x, z⟩² for each row."""
    columns = X.shape[1]
    if Quadratic().dimension(columns) > MAX_MAPPED_COLUMNS:
        raise InputError(
            f"The quadratic map of {columns} columns would have more than {MAX_MAPPED_COLUMNS:,} features."
        )
    return Quadratic().features(X)


def _bowl(X: Floats) -> Floats:
    """Return each row with ‖x‖² as one more coordinate, which lifts the plane onto a paraboloid."""
    return np.column_stack([X, (X * X).sum(axis=1)])


FEATURE_MAPS = {
    "polar": FeatureMap(
        apply=_polar,
        dimension=lambda d: 2,
        latex=r"(\lVert x\rVert, \operatorname{atan2}(x_2, x_1))",
        source="np.c_[np.hypot(*A.T), np.arctan2(A[:, 1], A[:, 0])]",
    ),
    "radius": FeatureMap(
        apply=_radius,
        dimension=lambda d: 1,
        latex=r"\lVert x\rVert",
        source="np.linalg.norm(A, axis=1, keepdims=True)",
    ),
    "quadratic": FeatureMap(
        apply=_quadratic,
        dimension=Quadratic().dimension,
        latex=r"(x_1^2, \sqrt{2}\,x_1x_2, x_2^2)",
        source="np.column_stack([A[:, i] * A[:, j] * (1 if i == j else 2**0.5) "
        "for i, j in zip(*np.triu_indices(A.shape[1]))])",
    ),
    "bowl": FeatureMap(
        apply=_bowl,
        dimension=lambda d: d + 1,
        latex=r"(x_1, x_2, x_1^2 + x_2^2)",
        source="np.c_[A, (A * A).sum(axis=1)]",
    ),
    "absolute": FeatureMap(
        apply=np.abs,
        dimension=lambda d: d,
        latex=r"(|x_1|, |x_2|)",
        source="np.abs(A)",
    ),
}
"""The maps that a mapped kernel can use, by their name in the text form."""


@lru_cache(maxsize=256)
def typed_map(text: str) -> FeatureMap:
    """Return the map whose components are listed in a text such as "[x1^2, x1*x2]"."""
    components = parse_list(text)
    sources = ", ".join(map(to_numpy_source, components))
    return FeatureMap(
        apply=lambda X: np.column_stack([evaluate(component, X) for component in components]),
        dimension=lambda d: len(components),
        latex=in_brackets(r",\ ".join(map(to_latex, components))),
        source=f"np.column_stack((lambda x: np.broadcast_arrays(x[0], {sources})[1:])(A.T))",
        components=components,
    )
