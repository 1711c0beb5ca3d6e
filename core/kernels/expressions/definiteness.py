"""Tries to prove that a formula is a valid kernel, which means that every Gram matrix is semi-definite.

The proof uses the usual rules. Sums, products, whole powers and exponentials of valid kernels are valid, and
so are ⟨x, z⟩, g(x)·g(z), and any constant that is not negative. By Schoenberg's theorem, so is exp(−d) for a
distance d such as ‖x − z‖ or its square. A formula that these rules do not cover counts as indefinite.
"""

import math
from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from core.kernels.expressions import nodes
from core.kernels.expressions.evaluation import constant_value
from core.kernels.expressions.nodes import Call, Expression, Negation, Number, Operation

_MINUS_ONE = Negation(Number(1.0))


class _Product(NamedTuple):
    """An expression as constant · g(x) · h(z) · the factors that depend on both points."""

    constant: float
    has_mirrored_factors: bool  # whether g and h are the same function, which is true if there are none
    has_one_point_factors: bool
    mixed_factors: list[Expression]


def _factors(node: Expression) -> list[Expression]:
    match node:
        case Negation(operand):
            return [_MINUS_ONE, *_factors(operand)]
        case Operation("*", left, right):
            return [*_factors(left), *_factors(right)]
        case Operation("/", left, right):
            return [*_factors(left), *(Operation("^", divisor, _MINUS_ONE) for divisor in _factors(right))]
    return [node]


def _as_product(node: Expression) -> _Product:
    factors = _factors(node)

    def depending_on(*points: str) -> list[Expression]:
        return [factor for factor in factors if nodes.points_used(factor) == set(points)]

    of_x, of_z = depending_on("x"), depending_on("z")
    return _Product(
        constant=math.prod(map(constant_value, depending_on())),
        has_mirrored_factors=Counter(map(nodes.with_points_swapped, of_x)) == Counter(of_z),
        has_one_point_factors=bool(of_x or of_z),
        mixed_factors=depending_on("x", "z"),
    )


@lru_cache(maxsize=256)
def is_proven_definite(node: Expression) -> bool:
    product = _as_product(node)
    if not (product.constant >= 0 and product.has_mirrored_factors):
        return False
    return all(map(_is_definite_factor, product.mixed_factors))


def _is_definite_factor(node: Expression) -> bool:
    match node:
        case nodes.NamedKernel(kernel):
            return kernel.definite
        case Operation("+", left, right):
            return is_proven_definite(left) and is_proven_definite(right)
        case Operation("^", base, Number(exponent)):
            return float(exponent).is_integer() and is_proven_definite(base)
        case Call("exp", (exponent,)):
            return is_proven_definite(exponent) or _is_multiple_of_distance(Negation(exponent))
    return nodes.is_dot_of_points(node)


def _is_multiple_of_distance(node: Expression) -> bool:
    """Tell whether the node is a distance, its square, or a sum of positive multiples of those."""
    product = _as_product(node)
    if product.has_one_point_factors or len(product.mixed_factors) != 1:
        return False
    (factor,) = product.mixed_factors
    scale = Number(1) if product.constant >= 0 else _MINUS_ONE
    if isinstance(factor, Operation) and factor.operator in "+-":
        right = factor.right if factor.operator == "+" else Negation(factor.right)
        return all(_is_multiple_of_distance(Operation("*", scale, term)) for term in (factor.left, right))
    return product.constant >= 0 and _is_power_of_distance(factor)


def _is_power_of_distance(node: Expression) -> bool:
    match node:
        case Operation("^", Operation("-", left, right), Number(2)) | Call(
            "abs", (Operation("-", left, right),)
        ):
            # This is the distance between g(x) and g(z).
            return len(nodes.points_used(left)) == 1 and nodes.with_points_swapped(left) == right
        case Operation("^", base, Number(exponent)):
            return exponent <= 2 and nodes.is_distance(base)
    return nodes.is_distance(node)
