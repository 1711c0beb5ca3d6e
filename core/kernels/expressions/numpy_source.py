"""Writes an expression as NumPy code, for a script that the user exports. The app itself never runs it.

In that code, `x` and `z` are arrays whose first axis runs over the coordinates, so x1 is `x[0]`. A named
kernel reads the arrays `A` and `B`, which have a row for each point.
"""

from typing import assert_never

from core.kernels.expressions import nodes
from core.kernels.expressions.nodes import Expression
from core.kernels.expressions.text import Binding, binding, left_needs_brackets, right_needs_brackets

_NUMPY_NAMES = {"min": "minimum", "max": "maximum"}


def to_numpy_source(node: Expression) -> str:
    match node:
        case nodes.Number(value):
            return repr(value)
        case nodes.Pi():
            return "np.pi"
        case nodes.Point(name):
            return name
        case nodes.Coordinate(point, number):
            return f"{point}[{number - 1}]"
        case nodes.Negation(operand):
            return "-" + _operand_source(operand, binding(operand) <= Binding.SIGN)
        case nodes.Operation(operator, left, right):
            left_source = _operand_source(left, left_needs_brackets(node))
            right_source = _operand_source(right, right_needs_brackets(node))
            return f"{left_source} {operator.replace('^', '**')} {right_source}"
        case nodes.Call(function, arguments):
            return _call_source(function, [to_numpy_source(argument) for argument in arguments])
        case nodes.NamedKernel(kernel):
            return f"({kernel.source('A', 'B')})"
    assert_never(node)


def _operand_source(node: Expression, needs_brackets: bool) -> str:
    return f"({to_numpy_source(node)})" if needs_brackets else to_numpy_source(node)


def _call_source(function: str, arguments: list[str]) -> str:
    if function == "dot":
        return f"np.sum(({arguments[0]}) * ({arguments[1]}), axis=0)"
    if function == "norm":
        return f"np.linalg.norm({arguments[0]}, axis=0)"
    return f"np.{_NUMPY_NAMES.get(function, function)}({', '.join(arguments)})"
