"""Writes out a kernel's features φ(x) as expressions, for points in the plane, so that w can be read."""

from core.kernels import Kernel, Linear, Mapped, Poly, Quadratic, monomials
from core.kernels.expressions.nodes import Expression
from core.kernels.expressions.parser import parse_list

MAX_POLYNOMIAL_FEATURES = 15  # the features of degree 4

_NAMED_MAPS = {
    "radius": "sqrt(x1^2 + x2^2)",
    "quadratic": "x1^2, sqrt(2)*x1*x2, x2^2",
    "bowl": "x1, x2, x1^2 + x2^2",
    "absolute": "abs(x1), abs(x2)",
}


def map_components(kernel: Mapped) -> tuple[Expression, ...] | None:
    """Return the components of the kernel's map, or None if no expression can spell them."""
    if kernel.is_typed:
        return kernel.feature_map.components
    return parse_list(_NAMED_MAPS[kernel.map]) if kernel.map in _NAMED_MAPS else None


def listed_features(kernel: Kernel) -> tuple[Expression, ...] | None:
    """Return the features in the order of the entries of w, or None if there is no short list of them."""
    match kernel:
        case Linear():
            return parse_list("x1, x2")
        case Quadratic():
            return parse_list(_NAMED_MAPS["quadratic"])
        case Poly() if kernel.dimension(2) <= MAX_POLYNOMIAL_FEATURES:
            exponents, factors = monomials.expansion(2, kernel.degree, kernel.gamma, kernel.coef0)
            return tuple(map(_monomial, exponents.tolist(), factors.tolist()))
        case Mapped(kernel=Linear()):
            return map_components(kernel)
    return None


def _monomial(exponents: list[int], factor: float) -> Expression:
    root = float(f"{factor:.14g}")
    has_short_root = root == float(f"{factor:.6g}")
    parts = [repr(root) if has_short_root else f"sqrt({factor**2:.14g})"]
    for number, exponent in enumerate(exponents, start=1):
        if exponent > 0:
            parts.append(f"x{number}" if exponent == 1 else f"x{number}^{exponent}")
    if root == 1 and len(parts) > 1:
        del parts[0]
    (expression,) = parse_list("*".join(parts))
    return expression
