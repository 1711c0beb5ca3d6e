"""Computes kernel values in compiled code, by running a kernel's program for one row of K at a time.

A program is a list of instructions for a stack machine, together with the inputs x₀, x₁, and so on.
`core.engines.program` defines it. The functions here write into an array `out` that the caller provides.

Work is a rough count of multiplications. Compiled code cannot read a clock, so it measures time by work.

`program.columns` has one input in each column. An instruction's `first_row` and `end_row` select its
coordinates there. Everywhere else, rows and columns are those of K.
"""

import math

from core.arrays import Floats, Ints
from core.engines.compiled.exponential import fast_exp
from core.engines.compiled.formula_instructions import apply_function, merge_rows
from core.engines.compiled.jit import jit, jit_helper, jit_pasted
from core.engines.compiled.subsequence import subsequence_kernel
from core.engines.compiled.vectors import add_multiple, fill
from core.engines.program import (
    AFFINE,
    DOT,
    EXP,
    FUNCTION_OPCODES,
    LOOKUP,
    MANHATTAN_DISTANCE,
    MERGING_OPCODES,
    POWER,
    PUSHING_OPCODES,
    SQUARED_DISTANCE,
    VALUE_AT_X,
    VALUE_AT_Z,
    Instruction,
    Program,
)

FINISHED = -1
"""`kernel_sum` returns this when it has no step left to take."""

_FUNCTION_WORK = 6  # for applying a function such as exp to one value
_TABLE_CELL_WORK = 4  # for one cell of the subsequence kernel's table
_DEGREE_BITS = 5  # A power's degree is below 2⁵.


@jit
def _coordinate_term(opcode: int, x: float, z: float) -> float:
    """Return one coordinate's term of ⟨x, z⟩ or of ‖x − z‖²."""
    # The shorter formula ‖x‖² + ‖z‖² − 2⟨x, z⟩ would lose its digits far from the origin.
    return x * z if opcode == DOT else (x - z) * (x - z)


@jit
def sum_over_coordinates(opcode: int, coordinates: Floats, i: int, first_column: int, out: Floats) -> None:
    """Add ⟨xᵢ, z⟩ or ‖xᵢ − z‖² to `out`, for the inputs z from `first_column` on."""
    # Each pass over `out` takes four coordinates. With one, the loop would mostly wait for memory.
    end_of_fours = len(coordinates) - len(coordinates) % 4
    for c in range(0, end_of_fours, 4):
        x0, z0 = coordinates[c, i], coordinates[c, first_column:]
        x1, z1 = coordinates[c + 1, i], coordinates[c + 1, first_column:]
        x2, z2 = coordinates[c + 2, i], coordinates[c + 2, first_column:]
        x3, z3 = coordinates[c + 3, i], coordinates[c + 3, first_column:]
        for j in range(len(out)):
            out[j] = (
                out[j]
                + _coordinate_term(opcode, x0, z0[j])
                + _coordinate_term(opcode, x1, z1[j])
                + _coordinate_term(opcode, x2, z2[j])
                + _coordinate_term(opcode, x3, z3[j])
            )
    for c in range(end_of_fours, len(coordinates)):
        x, z = coordinates[c, i], coordinates[c, first_column:]
        for j in range(len(out)):
            out[j] += _coordinate_term(opcode, x, z[j])


@jit_helper
def _add_manhattan_distances(coordinates: Floats, i: int, first_column: int, out: Floats) -> None:
    for c in range(len(coordinates)):
        x, z = coordinates[c, i], coordinates[c, first_column:]
        for j in range(len(out)):
            out[j] += abs(x - z[j])


@jit_helper
def _subsequence_row(
    program: Program, instruction: Instruction, i: int, first_column: int, out: Floats
) -> int:
    """Write the subsequence kernel of string i and the strings from `first_column` on. Return the work."""
    length = int(instruction.p)
    decay = instruction.q
    starts = program.columns[instruction.first_row]
    ends = program.columns[instruction.first_row + 1]
    s = program.letters[int(starts[i]) : int(ends[i])]
    cells = 0
    for j in range(len(out)):
        t = program.letters[int(starts[first_column + j]) : int(ends[first_column + j])]
        out[j] = subsequence_kernel(s, t, length, decay, program.subsequence_table)
        cells += length * len(s) * len(t)
    return _TABLE_CELL_WORK * cells


@jit
def _push_row(program: Program, instruction: Instruction, i: int, first_column: int, out: Floats) -> int:
    """Write the row that a pushing instruction gives for input i. Return the work."""
    coordinates = program.columns[instruction.first_row : instruction.end_row]
    fill(out, 0.0)
    # With a constant as its opcode, each of the first two calls is compiled without the other's branch.
    if instruction.opcode == DOT:
        sum_over_coordinates(DOT, coordinates, i, first_column, out)
        return len(out) * len(coordinates)
    if instruction.opcode == SQUARED_DISTANCE:
        sum_over_coordinates(SQUARED_DISTANCE, coordinates, i, first_column, out)
        return len(out) * len(coordinates)
    if instruction.opcode == MANHATTAN_DISTANCE:
        _add_manhattan_distances(coordinates, i, first_column, out)
        return len(out) * len(coordinates)
    if instruction.opcode == VALUE_AT_X:
        fill(out, coordinates[0, i])
        return len(out)
    if instruction.opcode == VALUE_AT_Z:
        add_multiple(out, 1.0, coordinates[0, first_column:])
        return len(out)
    if instruction.opcode == LOOKUP:
        add_multiple(out, 1.0, coordinates[i, first_column:])
        return len(out)
    return _subsequence_row(program, instruction, i, first_column, out)


@jit_helper
def _power(base: float, degree: int) -> float:
    """Return the power by repeated squaring. The fixed number of passes lets the caller's loop vectorise."""
    result = 1.0
    square = base
    for bit in range(_DEGREE_BITS):
        is_bit_set = (degree >> bit) & 1
        result *= square if is_bit_set else 1.0
        square *= square
    return result


@jit
def transform_row(opcode: int, p: float, q: float, row: Floats) -> None:
    """Apply an instruction that changes each value of the row."""
    if opcode == AFFINE:
        for j in range(len(row)):
            row[j] = p * row[j] + q
    elif opcode == POWER:
        degree = int(p)
        for j in range(len(row)):
            row[j] = _power(row[j], degree)
    elif opcode == EXP:
        for j in range(len(row)):
            row[j] = fast_exp(p * row[j])
    elif opcode in FUNCTION_OPCODES:
        apply_function(opcode, row)
    else:  # TANH, as tanh |v| = (1 − e^(−2|v|)) / (1 + e^(−2|v|))
        for j in range(len(row)):
            exponential = fast_exp(-2 * abs(row[j]))
            row[j] = math.copysign((1 - exponential) / (1 + exponential), row[j])


@jit
def _is_rbf(program: Program) -> bool:
    instructions = program.instructions
    if len(instructions) != 2:
        return False
    return instructions[0].opcode == SQUARED_DISTANCE and instructions[1].opcode == EXP


@jit_helper
def _planar_rbf_row(program: Program, i: int, first_column: int, out: Floats) -> None:
    """Write a row of the commonest kernel, the RBF in two dimensions, in one pass instead of four."""
    minus_gamma = program.instructions[1].p
    x, y = program.columns[0, i], program.columns[1, i]
    xs, ys = program.columns[0, first_column:], program.columns[1, first_column:]
    for j in range(len(out)):
        squared_distance = (x - xs[j]) * (x - xs[j]) + (y - ys[j]) * (y - ys[j])
        out[j] = fast_exp(minus_gamma * squared_distance)


@jit_pasted
def _stack_row(program: Program, out: Floats, depth: int) -> Floats:
    """Return the top row of a stack of `depth` rows. The bottom row is `out`, so the result ends up there."""
    return out if depth == 1 else program.stack[depth - 2, : len(out)]


@jit
def kernel_row(program: Program, i: int, first_column: int, out: Floats) -> int:
    """Set out[j] to the kernel value of the inputs i and first_column + j. Return the work."""
    if _is_rbf(program) and len(program.columns) == 2:
        _planar_rbf_row(program, i, first_column, out)
        return _FUNCTION_WORK * len(out)

    depth = 0
    work = 0
    for instruction in program.instructions:
        if instruction.opcode in PUSHING_OPCODES:
            depth += 1
            work += _push_row(program, instruction, i, first_column, _stack_row(program, out, depth))
        elif instruction.opcode in MERGING_OPCODES:
            popped_row = _stack_row(program, out, depth)
            depth -= 1
            merge_rows(instruction.opcode, _stack_row(program, out, depth), popped_row)
            work += len(out)
        else:
            transform_row(instruction.opcode, instruction.p, instruction.q, _stack_row(program, out, depth))
            work += _FUNCTION_WORK * len(out)
    return work


@jit
def kernel_rows(program: Program, inputs: Ints, first_column: int, out: Floats) -> None:
    """Set out[p, j] to the kernel value of the inputs inputs[p] and first_column + j."""
    for p in range(len(inputs)):
        kernel_row(program, inputs[p], first_column, out[p])


@jit
def kernel_diagonal(program: Program, out: Floats) -> None:
    """Set out[i] to k(xᵢ, xᵢ)."""
    is_dot_product = len(program.instructions) == 1 and program.instructions[0].opcode == DOT
    if is_dot_product:
        fill(out, 0.0)
        for c in range(len(program.columns)):
            for i in range(len(out)):
                out[i] += program.columns[c, i] ** 2
    elif _is_rbf(program):
        fill(out, 1.0)
    else:
        for i in range(len(out)):
            kernel_row(program, i, i, out[i : i + 1])


@jit
def kernel_matrix(program: Program, out: Floats) -> None:
    """Set `out` to the whole Gram matrix. It is symmetric, so each pair is computed once."""
    for i in range(len(out)):
        kernel_row(program, i, i, out[i, i:])
        for j in range(i + 1, len(out)):
            out[j, i] = out[i, j]


@jit
def kernel_sum(
    program: Program, weights: Floats, scratch: Floats, out: Floats, first_step: int, max_work: int
) -> int:
    """Add Σᵢ weights[i]·k(xᵢ, zⱼ) to out[j]. The xᵢ are the program's first inputs, and the zⱼ the rest.

    `out` is filled in chunks as long as `scratch`, which stay in the processor's cache. One step adds one i
    to one chunk. After `max_work` this returns the step at which to go on, and at the end FINISHED.
    """
    weight_count = len(weights)
    chunk_length = len(scratch)
    chunk_count = (len(out) - 1) // chunk_length + 1
    work = 0
    for step in range(first_step, weight_count * chunk_count):
        if work > max_work:
            return step
        i = step % weight_count
        chunk_start = step // weight_count * chunk_length
        chunk = out[chunk_start : chunk_start + chunk_length]
        work += kernel_row(program, i, weight_count + chunk_start, scratch[: len(chunk)])
        add_multiple(chunk, weights[i], scratch)
    return FINISHED
