"""A kernel as data: a short program for a stack machine, which an engine runs to get rows of K.

Every value on the stack is a whole row of kernel values, so each instruction is one vectorised loop. The RBF
kernel, for example, is the two instructions SQUARED_DISTANCE and EXP with p = −γ. Since a kernel is only data
to the compiled engine, a new combination of kernels never starts the compiler.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Inputs, Ints

# These instructions push a new row on the stack.
DOT = 0  # ⟨x, z⟩
SQUARED_DISTANCE = 1  # ‖x − z‖²
SUBSEQUENCE = 2  # the subsequence kernel of two strings, with the length p and the decay q
LOOKUP = 3  # a row of a symmetric matrix that was computed beforehand
MANHATTAN_DISTANCE = 4  # ‖x − z‖₁
VALUE_AT_X = 5  # a number that was computed beforehand for x, the input whose row this is
VALUE_AT_Z = 6  # the same for z, the input of each column
PUSHING_OPCODES = (DOT, SQUARED_DISTANCE, SUBSEQUENCE, LOOKUP, MANHATTAN_DISTANCE, VALUE_AT_X, VALUE_AT_Z)

# These instructions change each value v of the top row.
AFFINE = 10  # p·v + q
POWER = 11  # v to the power p, for a whole number p up to MAX_DEGREE
EXP = 12  # exp(p·v), for p·v ≤ 0
TANH = 13  # tanh(v), with an error that is small beside 1, but not beside a tiny v
MAX_DEGREE = 31

# So do these, which a typed formula uses. They are slower, and take any v.
ABSOLUTE_VALUE = 20
SQUARE_ROOT = 21
EXPONENTIAL = 22
LOGARITHM = 23
SINE = 24
COSINE = 25
HYPERBOLIC_TANGENT = 26
FUNCTION_OPCODES = (ABSOLUTE_VALUE, SQUARE_ROOT, EXPONENTIAL, LOGARITHM, SINE, COSINE, HYPERBOLIC_TANGENT)

# These instructions merge the top two rows into one. The top row is the right operand.
ADD = 30
MULTIPLY = 31
SUBTRACT = 32
DIVIDE = 33
RAISE = 34  # the lower row to the power of the top row
MINIMUM = 35
MAXIMUM = 36
MERGING_OPCODES = (ADD, MULTIPLY, SUBTRACT, DIVIDE, RAISE, MINIMUM, MAXIMUM)

NEGLIGIBLE_EXPONENT = -230.0
"""From here down, EXP gives 0. e⁻²³⁰ is 10⁻¹⁰⁰, so products of a few values are still normal doubles."""


class Instruction(NamedTuple):
    """One step of a program."""

    opcode: int  # one of the constants above
    p: float
    q: float
    # The instruction reads `Program.columns[first_row:end_row]`. That range is empty unless it pushes a row.
    first_row: int
    end_row: int


_INSTRUCTION_DTYPE = np.dtype(list(Instruction.__annotations__.items()), align=True)


class Program(NamedTuple):
    """A kernel together with its inputs. It holds only arrays, so that compiled code can take it."""

    instructions: NDArray[Any]  # a structured array with the fields of `Instruction`
    columns: Floats  # the inputs' coordinates, one input in each column, so that a row of K reads in order
    letters: Ints  # the code points of all strings. Two rows of `columns` hold each string's start and end.
    stack: Floats  # scratch rows for all of the stack but its bottom row, which is the caller's output
    subsequence_table: Floats  # scratch for the subsequence kernel's dynamic programme


_NO_LETTERS = np.empty(0, np.int64)


@lru_cache(maxsize=256)
def _instruction_array(instructions: tuple[Instruction, ...]) -> NDArray[Any]:
    return np.array(list(instructions), _INSTRUCTION_DTYPE)


class ProgramBuilder:
    """Collects the instructions of a kernel, and the inputs that they read, into a `Program`."""

    def __init__(self, input_count: int) -> None:
        self._input_count = input_count
        self._instructions: list[Instruction] = []
        self._column_blocks: list[Floats] = []
        self._row_count = 0  # of all column blocks together
        self._letters = _NO_LETTERS
        self._stack_depth = 0
        self._max_stack_depth = 0
        self._table_size = 0

    @property
    def instruction_count(self) -> int:
        return len(self._instructions)

    def push(self, opcode: int, X: Floats, p: float = 0.0, q: float = 0.0) -> None:
        """Add an instruction that pushes a row. It reads X, which has one row for each input."""
        end_row = self._row_count + X.shape[1]
        self._instructions.append(Instruction(opcode, p, q, self._row_count, end_row))
        self._column_blocks.append(X.T)
        self._row_count = end_row
        self._stack_depth += 1
        self._max_stack_depth = max(self._max_stack_depth, self._stack_depth)

    def push_strings(self, strings: Inputs, q: int, decay: float) -> None:
        """Add an instruction that pushes the subsequence kernel, for subsequences of q letters."""
        lengths = np.array([len(string) for string in strings], np.int64)
        ends = np.cumsum(lengths)
        starts = ends - lengths
        longest = int(lengths.max(initial=0))
        self._letters = code_points("".join(strings))
        self._table_size = max(self._table_size, (q + 1) * (longest + 1))
        self.push(SUBSEQUENCE, np.column_stack([starts, ends]).astype(float), q, decay)

    def apply(self, opcode: int, p: float = 0.0, q: float = 0.0) -> None:
        """Add an instruction that changes the top row, or merges the top two rows."""
        self._instructions.append(Instruction(opcode, p, q, self._row_count, self._row_count))
        if opcode in MERGING_OPCODES:
            self._stack_depth -= 1

    def finish(self) -> Program:
        """Return the program. It may share memory with the inputs."""
        blocks = self._column_blocks
        columns = blocks[0] if len(blocks) == 1 else np.concatenate(blocks)
        # To numba a read-only array is another type, for which it would compile everything again.
        is_read_only = not columns.flags.writeable
        return Program(
            instructions=_instruction_array(tuple(self._instructions)),
            columns=columns.astype(float, "C", copy=is_read_only),
            letters=self._letters,
            stack=np.empty((self._max_stack_depth - 1, self._input_count)),
            subsequence_table=np.empty(self._table_size),
        )


def code_points(text: str) -> Ints:
    """Return the Unicode code point of each character."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4").astype(np.int64)
