"""The compiled instructions that work on whole rows of values for a typed formula, and that merge two rows.

They give what NumPy gives, also where a value is not finite. `core.engines.program` defines them.
"""

import math

from core.arrays import Floats
from core.engines import program
from core.engines.compiled.jit import jit, jit_helper


@jit_helper
def _function_value(opcode: int, value: float) -> float:
    if opcode == program.ABSOLUTE_VALUE:
        return abs(value)
    if opcode == program.SQUARE_ROOT:
        return math.sqrt(value)
    if opcode == program.EXPONENTIAL:
        return math.exp(value)
    if opcode == program.LOGARITHM:
        return math.log(value)
    if opcode == program.SINE:
        return math.sin(value)
    if opcode == program.COSINE:
        return math.cos(value)
    return math.tanh(value)


@jit
def apply_function(opcode: int, row: Floats) -> None:
    """Apply one of the `FUNCTION_OPCODES` to each value of the row."""
    for j in range(len(row)):
        row[j] = _function_value(opcode, row[j])


@jit_helper
def _merged_value(opcode: int, left: float, right: float) -> float:
    if opcode == program.SUBTRACT:
        return left - right
    if opcode == program.DIVIDE:
        return left / right
    if opcode == program.RAISE:
        return math.pow(left, right)
    if math.isnan(left) or math.isnan(right):
        return math.nan
    return min(left, right) if opcode == program.MINIMUM else max(left, right)


@jit
def merge_rows(opcode: int, row: Floats, right_row: Floats) -> None:
    """Combine each value of `row` with that of `right_row`, by one of the `MERGING_OPCODES`."""
    # Sums and products of kernels are the commonest, and get loops that the compiler can vectorise.
    if opcode == program.ADD:
        for j in range(len(row)):
            row[j] += right_row[j]
    elif opcode == program.MULTIPLY:
        for j in range(len(row)):
            row[j] *= right_row[j]
    else:
        for j in range(len(row)):
            row[j] = _merged_value(opcode, row[j], right_row[j])
