"""The nodes of an expression's tree.

A node stands for a number or for a vector. The points x and z are vectors. An operator or a function works on
each coordinate of a vector, except that `dot` and `norm` turn vectors into a number.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from core.kernels.base import Kernel

ONE_ARGUMENT_FUNCTIONS = ("abs", "sqrt", "exp", "log", "sin", "cos", "tanh")
TWO_ARGUMENT_FUNCTIONS = ("min", "max")
VECTOR_FUNCTIONS = ("dot", "norm")


@dataclass(frozen=True)
class Number:
    value: float  # It is never negative. A minus sign is a `Negation`.


@dataclass(frozen=True)
class Pi:
    """The number π."""


@dataclass(frozen=True)
class Point:
    name: str  # "x" or "z"


@dataclass(frozen=True)
class Coordinate:
    point: str  # "x" or "z"
    number: int  # counted from 1


@dataclass(frozen=True)
class Negation:
    operand: "Expression"


@dataclass(frozen=True)
class Operation:
    operator: str  # one of + - * / ^
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True)
class Call:
    function: str
    arguments: tuple["Expression", ...]


@dataclass(frozen=True)
class NamedKernel:
    """The value k(x, z) of a kernel such as rbf(gamma=1)."""

    kernel: Kernel


Expression = Number | Pi | Point | Coordinate | Negation | Operation | Call | NamedKernel

X, Z = Point("x"), Point("z")


def children(node: Expression) -> tuple[Expression, ...]:
    match node:
        case Negation(operand):
            return (operand,)
        case Operation(_, left, right):
            return left, right
        case Call(_, arguments):
            return arguments
    return ()


def map_children(node: Expression, change: Callable[[Expression], Expression]) -> Expression:
    """Return a copy of the node with each child changed, from left to right."""
    match node:
        case Negation(operand):
            return Negation(change(operand))
        case Operation(operator, left, right):
            return Operation(operator, change(left), change(right))
        case Call(function, arguments):
            return Call(function, tuple(map(change, arguments)))
    return node


def walk(node: Expression) -> Iterator[Expression]:
    """Yield the node and all nodes below it, from left to right."""
    waiting = [node]
    while waiting:
        current = waiting.pop()
        yield current
        waiting.extend(reversed(children(current)))


def height(node: Expression) -> int:
    """Count the levels of the tree. Recursion could overflow the stack on a very high one."""
    count = 0
    level = [node]
    while level:
        count += 1
        level = [child for parent in level for child in children(parent)]
    return count


def points_used(node: Expression) -> set[str]:
    """Return the names of the points that the expression depends on: "x", "z", both, or neither."""
    names = set()
    for part in walk(node):
        match part:
            case Point(name) | Coordinate(name, _):
                names.add(name)
            case NamedKernel():
                names |= {"x", "z"}
    return names


def is_reduction(node: Expression) -> bool:
    """Tell whether the node turns vectors into a number."""
    return isinstance(node, Call) and node.function in VECTOR_FUNCTIONS


def is_vector(node: Expression) -> bool:
    if isinstance(node, Point):
        return True
    return not is_reduction(node) and any(map(is_vector, children(node)))


def is_dot_of_points(node: Expression) -> bool:
    return node in (Call("dot", (X, Z)), Call("dot", (Z, X)))


def is_distance(node: Expression) -> bool:
    """Tell whether the node is ‖x − z‖."""
    return node in (Call("norm", (Operation("-", X, Z),)), Call("norm", (Operation("-", Z, X),)))


def with_points_swapped(node: Expression) -> Expression:
    """Return the expression with z in place of x, and x in place of z."""
    other = {"x": "z", "z": "x"}
    if isinstance(node, Point):
        return Point(other[node.name])
    if isinstance(node, Coordinate):
        return replace(node, point=other[node.point])
    return map_children(node, with_points_swapped)


def highest_coordinate(node: Expression) -> int:
    """Return the number of coordinates that a point must have for this expression."""
    return max((part.number for part in walk(node) if isinstance(part, Coordinate)), default=0)


def coordinate_of(vector: Expression, number: int) -> Expression:
    """Return the expression for one coordinate of a vector. For example, x - z gives x1 - z1."""
    if isinstance(vector, Point):
        return Coordinate(vector.name, number)
    if is_reduction(vector):
        return vector
    return map_children(vector, partial(coordinate_of, number=number))
