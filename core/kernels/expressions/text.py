"""Writes an expression as the text that reads back as the same tree, with no more brackets than it needs."""

from enum import IntEnum
from typing import assert_never

from core.kernels.expressions import nodes
from core.kernels.expressions.nodes import Expression, Negation, Operation
from core.kernels.formatting import number_text


class Binding(IntEnum):
    """How tightly a node's outermost operator binds."""

    SUM = 1
    PRODUCT = 2
    SIGN = 3
    POWER = 4
    ATOM = 5


_BINDING_OF_OPERATOR = {
    "+": Binding.SUM,
    "-": Binding.SUM,
    "*": Binding.PRODUCT,
    "/": Binding.PRODUCT,
    "^": Binding.POWER,
}


def binding(node: Expression) -> Binding:
    if isinstance(node, Operation):
        return _BINDING_OF_OPERATOR[node.operator]
    return Binding.SIGN if isinstance(node, Negation) else Binding.ATOM


def left_needs_brackets(node: Operation) -> bool:
    if node.operator == "^":
        return binding(node.left) < Binding.ATOM
    return binding(node.left) < binding(node)


def right_needs_brackets(node: Operation) -> bool:
    """Tell whether the right operand needs brackets. One with a sign gets them too, as in 1 - (-2)."""
    return binding(node.right) <= binding(node) or isinstance(node.right, Negation)


def to_text(node: Expression) -> str:
    match node:
        case nodes.Number(value):
            return number_text(value)
        case nodes.Pi():
            return "pi"
        case nodes.Point(name):
            return name
        case nodes.Coordinate(point, number):
            return f"{point}{number}"
        case Negation(operand):
            return "-" + _operand_text(operand, binding(operand) <= Binding.SIGN)
        case Operation(operator, left, right):
            separator = f" {operator} " if binding(node) == Binding.SUM else operator
            left_text = _operand_text(left, left_needs_brackets(node))
            return left_text + separator + _operand_text(right, right_needs_brackets(node))
        case nodes.Call(function, arguments):
            return f"{function}({list_to_text(arguments)})"
        case nodes.NamedKernel(kernel):
            return str(kernel)
    assert_never(node)


def list_to_text(expressions: tuple[Expression, ...]) -> str:
    return ", ".join(map(to_text, expressions))


def _operand_text(node: Expression, needs_brackets: bool) -> str:
    return f"({to_text(node)})" if needs_brackets else to_text(node)
