"""Computes an expression that depends on at most one point, for many points at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.kernels.expressions import nodes
from core.kernels.expressions.nodes import Expression

# A vector is an array whose first axis runs over the coordinates.
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "dot": lambda u, v: (u * v).sum(axis=0),
    "norm": lambda u: np.sqrt((u * u).sum(axis=0)),
    **{name: getattr(np, name) for name in nodes.ONE_ARGUMENT_FUNCTIONS},
}


def require_coordinates(node: Expression, column_count: int) -> None:
    """Raise an InputError if the expression uses a coordinate that the points lack."""
    highest = nodes.highest_coordinate(node)
    if highest > column_count:
        available = "only x1" if column_count == 1 else f"only the coordinates x1 to x{column_count}"
        raise InputError(f"The expression uses coordinate {highest}, but the points have {available}.")


@np.errstate(all="ignore")  # The callers check that the values are finite.
def evaluate(node: Expression, X: Floats) -> Floats:
    """Return the expression's value at each row of X, which stands for both x and z."""
    require_coordinates(node, X.shape[1])
    return np.broadcast_to(_value(node, X.T), len(X))


def constant_value(node: Expression) -> float:
    """Return the value of an expression that depends on no point."""
    return float(evaluate(node, np.empty((1, 0)))[0])


def _value(node: Expression, point: Floats) -> Any:
    match node:
        case nodes.Number(value):
            return float(value)
        case nodes.Pi():
            return np.pi
        case nodes.Point():
            return point
        case nodes.Coordinate(_, number):
            return point[number - 1]
        case nodes.Negation(operand):
            return -_value(operand, point)
        case nodes.Operation(name, _, _) | nodes.Call(name, _):
            return _FUNCTIONS[name](*[_value(child, point) for child in nodes.children(node)])
    raise AssertionError("A named kernel depends on two points.")
