"""Computes kernel values and typed expressions in exact arithmetic, or raises a `NotExactError`."""

import operator
from collections.abc import Callable, Sequence

from core.analysis.listed_features import map_components
from core.analysis.surds import ZERO, NotExactError, Surd
from core.kernels import Bilinear, Formula, Kernel, Linear, Mapped, Poly, Product, Quadratic, Scaled, Sum
from core.kernels.expressions import nodes
from core.kernels.expressions.nodes import Expression

ExactPoint = Sequence[Surd]

_FUNCTIONS: dict[str, Callable[..., Surd]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "abs": operator.abs,
    "sqrt": Surd.sqrt,
    "min": min,
    "max": max,
}


def exact_dot(x: ExactPoint, z: ExactPoint) -> Surd:
    return sum((x_c * z_c for x_c, z_c in zip(x, z, strict=True)), ZERO)


def exact_kernel_value(kernel: Kernel, x: ExactPoint, z: ExactPoint) -> Surd:
    match kernel:
        case Linear():
            return exact_dot(x, z)
        case Quadratic():
            return exact_dot(x, z) * exact_dot(x, z)
        case Poly(degree, gamma, coef0):
            base = Surd.from_float(gamma) * exact_dot(x, z) + Surd.from_float(coef0)
            return base ** Surd.from_float(degree)
        case Bilinear(matrix):
            return exact_dot(x, [exact_dot(list(map(Surd.from_float, row)), z) for row in matrix])
        case Scaled(weight, part):
            return Surd.from_float(weight) * exact_kernel_value(part, x, z)
        case Sum(left, right):
            return exact_kernel_value(left, x, z) + exact_kernel_value(right, x, z)
        case Product(left, right):
            return exact_kernel_value(left, x, z) * exact_kernel_value(right, x, z)
        case Mapped():
            return exact_kernel_value(kernel.kernel, _mapped(kernel, x), _mapped(kernel, z))
        case Formula(expression):
            return exact_value(expression, x, z)
    raise NotExactError


def _mapped(kernel: Mapped, x: ExactPoint) -> ExactPoint:
    components = map_components(kernel)
    if components is None or not (kernel.is_typed or len(x) == 2):  # Named maps are spelt for the plane.
        raise NotExactError
    return [exact_value(component, x) for component in components]


def _sums_over_coordinates(node: Expression) -> bool:
    return nodes.is_reduction(node) or isinstance(node, nodes.NamedKernel)


def exact_value(node: Expression, x: ExactPoint = (), z: ExactPoint = ()) -> Surd:
    match node:
        case nodes.Number(value):
            return Surd.from_float(value)
        case nodes.Coordinate(point, number):
            return (x if point == "x" else z)[number - 1]
        case nodes.Negation(operand):
            return -exact_value(operand, x, z)
        case nodes.NamedKernel(kernel):
            return exact_kernel_value(kernel, x, z)
        case nodes.Call(function, arguments) if nodes.is_reduction(node):
            if any(_sums_over_coordinates(inner) for vector in arguments for inner in nodes.walk(vector)):
                raise NotExactError  # Each level of such sums would multiply the work.
            numbers = range(1, len(x) + 1)
            vectors = [
                [exact_value(nodes.coordinate_of(vector, n), x, z) for n in numbers] for vector in arguments
            ]
            inner_product = exact_dot(vectors[0], vectors[-1])
            return inner_product if function == "dot" else inner_product.sqrt()
        case nodes.Operation(name, _, _) | nodes.Call(name, _) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*[exact_value(child, x, z) for child in nodes.children(node)])
    raise NotExactError
