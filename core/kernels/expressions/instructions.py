"""Turns a kernel's formula into instructions for an engine. `core.engines.program` defines them.

A part of the formula that depends on only one of the two points is computed here, once for each input. The
instructions combine those parts for each pair. So a new formula is only data, and needs no compiler.
"""

from core.arrays import Floats
from core.engines import program
from core.engines.program import ProgramBuilder
from core.errors import InputError
from core.kernels.expressions import nodes
from core.kernels.expressions.evaluation import evaluate, require_coordinates
from core.kernels.expressions.nodes import Expression, Number, Operation

MAX_INSTRUCTIONS = 5000

_OPCODES = {
    "+": program.ADD,
    "-": program.SUBTRACT,
    "*": program.MULTIPLY,
    "/": program.DIVIDE,
    "^": program.RAISE,
    "min": program.MINIMUM,
    "max": program.MAXIMUM,
    "abs": program.ABSOLUTE_VALUE,
    "sqrt": program.SQUARE_ROOT,
    "exp": program.EXPONENTIAL,
    "log": program.LOGARITHM,
    "sin": program.SINE,
    "cos": program.COSINE,
    "tanh": program.HYPERBOLIC_TANGENT,
}


def emit_formula(node: Expression, builder: ProgramBuilder, X: Floats) -> None:
    """Add the instructions that compute a row of the formula's K on these inputs."""
    require_coordinates(node, X.shape[1])
    _emit(node, builder, X)


def _depends_on_both_points(node: Expression) -> bool:
    return len(nodes.points_used(node)) == 2


def _emit(node: Expression, builder: ProgramBuilder, X: Floats) -> None:
    if builder.instruction_count > MAX_INSTRUCTIONS:
        raise InputError(
            f"On {X.shape[1]:,} columns, this formula takes more than {MAX_INSTRUCTIONS:,} steps, which is "
            "the limit. Only dot(x, z) and norm(x - z) take one step for all columns."
        )
    if not _depends_on_both_points(node):
        opcode = program.VALUE_AT_Z if "z" in nodes.points_used(node) else program.VALUE_AT_X
        builder.push(opcode, evaluate(node, X)[:, None])
        return
    match node:
        case nodes.NamedKernel(kernel):
            kernel.emit(builder, X)
        case nodes.Call() if nodes.is_reduction(node):
            _emit_reduction(node, builder, X)
        case nodes.Negation(operand):
            _emit(operand, builder, X)
            builder.apply(program.AFFINE, -1.0)
        case Operation("^", base, Number(degree)) if degree in range(1, program.MAX_DEGREE + 1):
            _emit(base, builder, X)
            builder.apply(program.POWER, degree)
        case Operation(name, _, _) | nodes.Call(name, _):
            for child in nodes.children(node):
                _emit(child, builder, X)
            builder.apply(_OPCODES[name])


def _emit_reduction(node: nodes.Call, builder: ProgramBuilder, X: Floats) -> None:
    """Add the instructions for `dot` or `norm`."""
    if nodes.is_dot_of_points(node):
        builder.push(program.DOT, X)
    elif nodes.is_distance(node):
        builder.push(program.SQUARED_DISTANCE, X)
    else:
        for number in range(1, X.shape[1] + 1):
            factors = [nodes.coordinate_of(argument, number) for argument in node.arguments]
            is_dot = node.function == "dot"
            _emit(Operation("*", *factors) if is_dot else Operation("^", factors[0], Number(2)), builder, X)
            if number > 1:
                builder.apply(program.ADD)
    if node.function == "norm":
        builder.apply(program.SQUARE_ROOT)
