"""A kernel that the user has typed as a formula in the two points x and z. `Kernel` documents the methods."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any, Self

from core.arrays import Inputs
from core.engines.program import ProgramBuilder
from core.errors import InputError
from core.kernels import formula_checks
from core.kernels.base import Kernel, Precedence
from core.kernels.expressions import nodes
from core.kernels.expressions.definiteness import is_proven_definite
from core.kernels.expressions.instructions import emit_formula
from core.kernels.expressions.latex import in_brackets, to_latex
from core.kernels.expressions.nodes import Expression, NamedKernel
from core.kernels.expressions.numpy_source import to_numpy_source
from core.kernels.expressions.parser import parse_formula
from core.kernels.expressions.text import Binding, binding, to_text


@dataclass(frozen=True)
class Formula(Kernel):
    """Any symmetric expression, such as Formula("(1 + dot(x, z))^2"). It may be indefinite.

    Its parts are the named kernels in it, which are called part1, part2 and so on.
    """

    expression: Any  # It is given as text, and kept as an `Expression`.
    name = "formula"

    def __post_init__(self) -> None:
        if isinstance(self.expression, Expression):
            return
        if not isinstance(self.expression, str):
            raise InputError("formula needs an expression, as in formula((1 + dot(x, z))^2).")
        from core.kernels.parsing import parse_kernel  # late, because that parser makes formulas

        expression = parse_formula(self.expression, parse_kernel)
        object.__setattr__(self, "expression", expression)
        formula_checks.check_symmetry_on_probes(self, nodes.highest_coordinate(expression))

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        emit_formula(self.expression, builder, X)

    def check_inputs(self, X: Inputs, all_pairs: bool = False) -> None:
        super().check_inputs(X, all_pairs)
        if all_pairs:
            formula_checks.check_all_pairs(self, X)
        else:
            formula_checks.check_sample(self, X)

    @property
    def definite(self) -> bool:
        return is_proven_definite(self.expression)

    @cached_property
    def _named_kernels(self) -> list[Kernel]:
        return [node.kernel for node in nodes.walk(self.expression) if isinstance(node, NamedKernel)]

    @property
    def parts(self) -> dict[str, Kernel]:
        return {f"part{number}": kernel for number, kernel in enumerate(self._named_kernels, start=1)}

    def with_fields(self, changes: dict[str, Any]) -> Self:
        numbers = count(1)

        def with_new_parts(node: Expression) -> Expression:
            if isinstance(node, NamedKernel):
                return NamedKernel(changes.get(f"part{next(numbers)}", node.kernel))
            return nodes.map_children(node, with_new_parts)

        return replace(self, expression=changes.get("expression", with_new_parts(self.expression)))

    def source(self, A: str, B: str) -> str:
        # An exported script defines the function `formula`.
        return f"formula(lambda x, z, A, B: {to_numpy_source(self.expression)}, {A}, {B})"

    def latex(self, x: str = "x", z: str = "z") -> str:
        return to_latex(self.expression, x, z)

    def latex_as_operand(self, required: Precedence, x: str, z: str) -> str:
        needs_brackets = binding(self.expression) < Binding.POWER
        return in_brackets(self.latex(x, z)) if needs_brackets else self.latex(x, z)

    def __str__(self) -> str:
        return f"formula({to_text(self.expression)})"
