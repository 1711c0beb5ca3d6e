"""Writes an expression in LaTeX, as a textbook would set it."""

from dataclasses import dataclass
from typing import assert_never

from core.kernels.base import Precedence
from core.kernels.expressions import nodes
from core.kernels.expressions.nodes import Expression, Negation, Operation
from core.kernels.expressions.text import Binding, binding, left_needs_brackets, right_needs_brackets
from core.kernels.formatting import latex_number


def to_latex(node: Expression, x: str = "x", z: str = "z") -> str:
    """Return the expression in LaTeX, with these symbols for the two points."""
    return _Writer({"x": x, "z": z}).write(node)


def in_brackets(latex: str) -> str:
    return rf"\left({latex}\right)"


def _is_fraction(node: Expression) -> bool:
    return isinstance(node, Operation) and node.operator == "/"


@dataclass(frozen=True)
class _Writer:
    symbols: dict[str, str]  # for the points x and z

    def write(self, node: Expression) -> str:
        match node:
            case nodes.Number(value):
                return latex_number(value)
            case nodes.Pi():
                return r"\pi "
            case nodes.Point(name):
                return self.symbols[name]
            case nodes.Coordinate(point, number):
                return f"{self.symbols[point]}_{{{number}}}"
            case Negation(operand):
                return "-" + self._operand(operand, binding(operand) in (Binding.SUM, Binding.SIGN))
            case Operation():
                return self._operation(node)
            case nodes.Call(function, arguments):
                return self._call(function, ", ".join(map(self.write, arguments)))
            case nodes.NamedKernel(kernel):
                return kernel.latex_as_operand(Precedence.PRODUCT, self.symbols["x"], self.symbols["z"])
        assert_never(node)

    def _operand(self, node: Expression, needs_brackets: bool) -> str:
        return in_brackets(self.write(node)) if needs_brackets else self.write(node)

    def _operation(self, node: Operation) -> str:
        if node.operator == "/":
            return rf"\frac{{{self.write(node.left)}}}{{{self.write(node.right)}}}"
        if node.operator == "^":
            base = self.write(node.left)
            # A named kernel, or a number such as 10⁻⁷, may end in a power of its own.
            is_compound = isinstance(node.left, nodes.NamedKernel | nodes.Number) and "^" in base
            if left_needs_brackets(node) or is_compound:
                base = in_brackets(base)
            return f"{base}^{{{self.write(node.right)}}}"

        left = self._operand(node.left, left_needs_brackets(node))
        right = self._operand(node.right, right_needs_brackets(node) and not _is_fraction(node.right))
        if node.operator != "*":
            return f"{left} {node.operator} {right}"
        # Side by side, 2·3 would read as 23, and 2·½ as a mixed number.
        needs_dot = right[0].isdigit() or _is_fraction(node.right)
        return rf"{left} \cdot {right}" if needs_dot else rf"{left}\,{right}"

    def _call(self, function: str, arguments: str) -> str:
        if function == "sqrt":
            return rf"\sqrt{{{arguments}}}"
        if function == "abs":
            return rf"\lvert {arguments}\rvert "
        if function == "norm":
            return rf"\lVert {arguments}\rVert "
        if function == "dot":
            return rf"\langle {arguments}\rangle "
        return f"\\{function}{in_brackets(arguments)}"
