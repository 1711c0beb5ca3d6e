"""Computes kernel values with NumPy, by running a kernel's program on whole arrays.

A program is a list of instructions for a stack machine; `core.engines.program` defines them.
"""

import numpy as np

from core.arrays import Floats, Ints
from core.engines import program as opcodes
from core.engines.numpy_engine.subsequence import subsequence_values
from core.engines.program import NEGLIGIBLE_EXPONENT, Program

VALUES_AT_ONCE = 2**16
"""An array of this size is worth a call of NumPy, and still stays in the processor's cache."""

_FUNCTIONS: dict[int, np.ufunc] = {
    opcodes.TANH: np.tanh,
    opcodes.ABSOLUTE_VALUE: np.abs,
    opcodes.SQUARE_ROOT: np.sqrt,
    opcodes.EXPONENTIAL: np.exp,
    opcodes.LOGARITHM: np.log,
    opcodes.SINE: np.sin,
    opcodes.COSINE: np.cos,
    opcodes.HYPERBOLIC_TANGENT: np.tanh,
}
_MERGING_FUNCTIONS: dict[int, np.ufunc] = {
    opcodes.ADD: np.add,
    opcodes.MULTIPLY: np.multiply,
    opcodes.SUBTRACT: np.subtract,
    opcodes.DIVIDE: np.divide,
    opcodes.RAISE: np.power,
    opcodes.MINIMUM: np.minimum,
    opcodes.MAXIMUM: np.maximum,
}


@np.errstate(all="ignore")  # The code that uses the values reports an overflow.
def kernel_values(program: Program, left: Ints, right: Ints) -> Floats:
    """Return k(xᵢ, xⱼ) for the indices i in `left` and j in `right`, which are broadcast together."""
    stack: list[Floats] = []
    for opcode, p, q, first_row, end_row in program.instructions.tolist():
        coordinates = program.columns[first_row:end_row]
        if opcode in (opcodes.DOT, opcodes.SQUARED_DISTANCE, opcodes.MANHATTAN_DISTANCE):
            stack.append(_sum_over_coordinates(opcode, coordinates, left, right))
        elif opcode in (opcodes.VALUE_AT_X, opcodes.VALUE_AT_Z):
            inputs_x, inputs_z = np.broadcast_arrays(left, right)
            stack.append(coordinates[0, inputs_x if opcode == opcodes.VALUE_AT_X else inputs_z])
        elif opcode == opcodes.LOOKUP:
            stack.append(coordinates[left, right])
        elif opcode == opcodes.SUBSEQUENCE:
            starts, ends = coordinates.astype(np.int64)
            stack.append(subsequence_values(program.letters, starts, ends, left, right, q=int(p), decay=q))
        else:
            apply_instruction(opcode, p, q, stack)
    return stack[0]


def apply_instruction(opcode: int, p: float, q: float, stack: list[Floats]) -> None:
    """Run an instruction that changes the top of the stack, or merges its top two values."""
    top = stack.pop()
    if opcode == opcodes.AFFINE:
        result = p * top + q
    elif opcode == opcodes.POWER:
        result = top ** int(p)
    elif opcode == opcodes.EXP:
        exponents = p * top
        powers = np.exp(np.maximum(exponents, NEGLIGIBLE_EXPONENT))
        result = np.where(exponents <= NEGLIGIBLE_EXPONENT, 0.0, powers)
    elif opcode in _FUNCTIONS:
        result = _FUNCTIONS[opcode](top)
    else:
        result = _MERGING_FUNCTIONS[opcode](stack.pop(), top)
    stack.append(result)


def _sum_over_coordinates(opcode: int, coordinates: Floats, left: Ints, right: Ints) -> Floats:
    """Return ⟨x, z⟩, ‖x − z‖² or ‖x − z‖₁ for each pair. `coordinates` has one input in each column."""
    total = np.zeros(np.broadcast_shapes(left.shape, right.shape))
    # Where there are few pairs, several coordinates are taken at once.
    batch_size = max(1, VALUES_AT_ONCE // max(total.size, 1))
    for first in range(0, len(coordinates), batch_size):
        batch = coordinates[first : first + batch_size].T
        x, z = batch[left], batch[right]
        if opcode == opcodes.DOT:
            total += np.einsum("...c,...c->...", x, z)
        elif opcode == opcodes.MANHATTAN_DISTANCE:
            total += np.abs(x - z).sum(axis=-1)
        else:
            # The shorter formula ‖x‖² + ‖z‖² − 2⟨x, z⟩ would lose its digits far from the origin.
            differences = x - z
            total += np.einsum("...c,...c->...", differences, differences)
    return total
