"""Computes many rows of K at once. For inputs with many coordinates, it uses BLAS's matrix product.

One row of K reads all the inputs, and for wide data it mostly waits for memory. A matrix product reads them
once for many rows, which is several times faster. Squared distances come from the same product, as

    ‖x − z‖² = ‖x‖² + ‖z‖² − 2⟨x, z⟩.

That subtraction loses digits if x and z are close together and far from the origin. So the inputs are centred
first, and each distance that is still small beside the two lengths is computed again from the coordinates.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.engines.compiled.formula_instructions import merge_rows
from core.engines.compiled.jit import jit, jit_helper
from core.engines.compiled.kernels import kernel_rows, sum_over_coordinates, transform_row
from core.engines.compiled.vectors import fill
from core.engines.program import DOT, MERGING_OPCODES, PUSHING_OPCODES, SQUARED_DISTANCE, Instruction, Program

MIN_WIDE_COORDINATES = 24
"""With fewer coordinates than this, a matrix product gains too little."""

MIN_ROWS_FOR_PRODUCT = 4
ROWS_PER_PRODUCT = 128
"""A product of this many rows runs at nearly full speed, and its result is still small."""

_CANCELLATION_SHARE = 1e-3  # A distance² below this share of ‖x‖² + ‖z‖² has lost three digits.
_SINGLE_ENTRY_COST = 16  # One entry by itself takes about as long as this many entries of a whole row.


class _CentredInputs(NamedTuple):
    coordinates: Floats  # one input in each column, less the mean of all inputs
    squared_lengths: Floats


def is_wide(program: Program) -> bool:
    """Tell whether the kernel's inputs are rows of so many numbers that matrix products pay."""
    if len(program.columns) < MIN_WIDE_COORDINATES:
        return False
    pushing_opcodes = set(program.instructions["opcode"].tolist()).intersection(PUSHING_OPCODES)
    return pushing_opcodes <= {DOT, SQUARED_DISTANCE}


@jit_helper
def _has_lost_digits(squared_distance: float, sum_of_squared_lengths: float) -> bool:
    return not squared_distance > _CANCELLATION_SHARE * sum_of_squared_lengths  # NaN has lost them all.


@jit_helper
def _squared_distance(coordinates: Floats, i: int, j: int) -> float:
    total = 0.0
    for c in range(len(coordinates)):
        difference = coordinates[c, i] - coordinates[c, j]
        total += difference * difference
    return total


@jit
def _products_to_distances(
    coordinates: Floats, squared_lengths: Floats, inputs: Ints, first_column: int, block: Floats
) -> None:
    """Replace each ⟨x, z⟩ of the centred inputs by ‖x − z‖². `coordinates` are not centred."""
    z_lengths = squared_lengths[first_column:]
    for position in range(len(inputs)):
        i = inputs[position]
        x_length = squared_lengths[i]
        row = block[position]
        inexact_count = 0
        for j in range(len(row)):
            row[j] = x_length + z_lengths[j] - 2 * row[j]
            inexact_count += _has_lost_digits(row[j], x_length + z_lengths[j])

        if inexact_count * _SINGLE_ENTRY_COST > len(row) + _SINGLE_ENTRY_COST:
            fill(row, 0.0)
            sum_over_coordinates(SQUARED_DISTANCE, coordinates, i, first_column, row)
            continue
        j = 0
        while inexact_count > 0 and j < len(row):
            if _has_lost_digits(row[j], x_length + z_lengths[j]):
                row[j] = _squared_distance(coordinates, i, first_column + j)
                inexact_count -= 1
            j += 1


class KernelRows:
    """Computes rows of one program's K."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.is_wide = is_wide(program)
        self._centred_by_first_row: dict[int, _CentredInputs] = {}

    def fill(self, inputs: Ints, first_column: int, out: Floats) -> None:
        """Set out[p, j] to the kernel value of the inputs inputs[p] and first_column + j."""
        if self.is_wide and min(out.shape) >= MIN_ROWS_FOR_PRODUCT:
            with np.errstate(all="ignore"):  # As in compiled code, an overflow shows in the values.
                self._run_program(inputs, first_column, out)
        else:
            kernel_rows(self.program, inputs, first_column, out)

    def _run_program(self, inputs: Ints, first_column: int, out: Floats) -> None:
        """Do what `kernels.kernel_row` does, with a whole block of K in each place of the stack."""
        stack: list[Floats] = []
        for instruction in map(Instruction._make, self.program.instructions.tolist()):
            if instruction.opcode in (DOT, SQUARED_DISTANCE):
                stack.append(np.empty_like(out) if stack else out)
                self._push_block(instruction, inputs, first_column, stack[-1])
            elif instruction.opcode in MERGING_OPCODES:
                popped_block = stack.pop()
                merge_rows(instruction.opcode, stack[-1].reshape(-1), popped_block.reshape(-1))
            else:
                transform_row(instruction.opcode, instruction.p, instruction.q, stack[-1].reshape(-1))

    def _push_block(self, instruction: Instruction, inputs: Ints, first_column: int, out: Floats) -> None:
        coordinates = self.program.columns[instruction.first_row : instruction.end_row]
        columns = slice(first_column, first_column + out.shape[1])
        if instruction.opcode == DOT:
            np.matmul(coordinates.take(inputs, axis=1).T, coordinates[:, columns], out=out)
            return
        centred, squared_lengths = self._centred_inputs(instruction.first_row, coordinates)
        np.matmul(centred.take(inputs, axis=1).T, centred[:, columns], out=out)
        _products_to_distances(coordinates, squared_lengths, inputs, first_column, out)

    def _centred_inputs(self, first_row: int, coordinates: Floats) -> _CentredInputs:
        if first_row not in self._centred_by_first_row:
            centred = coordinates - coordinates.mean(axis=1, keepdims=True)
            squared_lengths = np.einsum("ci,ci->i", centred, centred)
            self._centred_by_first_row[first_row] = _CentredInputs(centred, squared_lengths)
        return self._centred_by_first_row[first_row]
