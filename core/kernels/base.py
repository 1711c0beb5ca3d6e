"""The base class of all kernels, and the description of a numeric parameter such as γ.

A kernel is a tree. Its leaves are standard kernels such as RBF, and its other nodes, such as a sum, are built
from kernels, which are called their parts. A path such as `left__gamma` names a parameter inside the tree, as
in scikit-learn.

A kernel does not compute its own values. It writes a program, a short list of instructions such as "dot
product" and "raise to a power", and an engine in `core.engines` runs that.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from numbers import Real
from typing import Any, ClassVar, Self

import numpy as np

from core.arrays import Floats, Inputs
from core.engines.choice import choose_engine
from core.engines.program import Program, ProgramBuilder
from core.errors import InputError, InputTypeError, as_input_error
from core.kernels.formatting import number_text
from core.kernels.gamma_scale import scale_gamma

KERNELS_BY_NAME: dict[str, type["Kernel"]] = {}
"""The kernel classes by their name in the text form. A subclass that sets `name` is added automatically."""

MAX_LENGTH = 500  # characters in a kernel's text
MAX_DEPTH = 20  # levels of brackets, and of kernels within kernels

_MAX_PARAMETER_SIZE = 1e300
_MAX_PRINTED_INTEGER = 1e30
_MAX_PRINTED_CHARACTERS = 40


def describe_value(value: object) -> str:
    """Return a short text for a value that was refused, to be quoted in the error message."""
    if isinstance(value, int) and abs(value) > _MAX_PRINTED_INTEGER:
        return "huge"
    text = ascii(value) if isinstance(value, str) else str(value)
    return text[:_MAX_PRINTED_CHARACTERS]


@dataclass(frozen=True)
class Parameter:
    """Describes a numeric setting: which values it accepts, and which range its slider covers.

    `scale` says what is accepted:

        "log"      any number above 0
        "weight"   0, or any number above it
        "unit"     a number above 0 and at most 1
        "signed"   any number
        "integer"  a whole number from `low` to `high`

    So except for integers, `low` and `high` limit only the slider.
    """

    symbol: str  # its label on the page
    low: float
    high: float
    scale: str = "log"
    words: tuple[str, ...] = ()  # texts that are accepted in place of a number, such as "scale" for γ

    def checked(self, name: str, value: Any) -> Any:
        """Return the value as a float, an int or an accepted word, or raise an InputError about `name`."""
        if isinstance(value, str) and value in self.words:
            return value
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and abs(value) < _MAX_PARAMETER_SIZE and self._accepts(float(value)):
            number = float(value)
            return int(number) if self.scale == "integer" else number
        raise InputError(f"{name} must be {self._requirement()}; it is {describe_value(value)}.")

    def _accepts(self, number: float) -> bool:
        if self.scale == "log":
            return number > 0
        if self.scale == "weight":
            return number >= 0
        if self.scale == "unit":
            return 0 < number <= 1
        if self.scale == "integer":
            return number.is_integer() and self.low <= number <= self.high
        return self.scale == "signed"

    def _requirement(self) -> str:
        """Say in words which values are accepted."""
        requirements = {
            "log": "a positive number",
            "weight": "a number that is not negative, since a negative multiple of a kernel is no kernel",
            "unit": "a number above 0 and at most 1",
            "signed": "a number",
            "integer": f"a whole number from {self.low:g} to {self.high:g}",
        }
        alternatives = "".join(f' or "{word}"' for word in self.words)
        return requirements[self.scale] + alternatives


class Precedence(IntEnum):
    """How tightly a kernel's outermost operator binds. It decides where brackets are written."""

    SUM = 1
    PRODUCT = 2
    ATOM = 3  # a name or a call, which never needs brackets


@dataclass(frozen=True)
class Kernel(ABC):
    """An immutable kernel k(x, z). `str(kernel)` is its text form, which `parse_kernel` reads back."""

    name: ClassVar[str] = ""  # in the text form; empty for a kernel that is not written by name
    title: ClassVar[str] = ""  # in the page's menu; empty for a kernel that is not offered there
    parameters: ClassVar[dict[str, Parameter]] = {}  # describes each field that is a number
    precedence: ClassVar[Precedence] = Precedence.ATOM

    def __init_subclass__(cls) -> None:
        if cls.name:
            KERNELS_BY_NAME[cls.name] = cls

    def __post_init__(self) -> None:
        for name, parameter in self.parameters.items():
            checked_value = parameter.checked(name, getattr(self, name))
            object.__setattr__(self, name, checked_value)  # the way to assign in a frozen dataclass
        input_kinds = {part.on_strings for part in self.parts.values()}
        if len(input_kinds) > 1:
            raise InputError("A kernel on strings cannot be combined with a kernel on points.")

    # Values

    @abstractmethod
    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        """Add the instructions that compute a row of K on these inputs."""

    def program(self, X: Inputs) -> Program:
        """Return the program from which an engine computes this kernel between any two of the inputs."""
        builder = ProgramBuilder(len(X))
        self.emit(builder, X)
        return builder.finish()

    def __call__(self, X: Inputs, Z: Inputs | None = None) -> Floats:
        """Return the matrix of k(x, z) for x in X and z in Z. Without Z, return the Gram matrix of X."""
        with as_input_error():
            X = self._checked_inputs(X)
            X_and_Z = None if Z is None else np.concatenate([X, self._checked_inputs(Z)])
        kernel = self.resolved(X)
        if X_and_Z is None:
            return choose_engine().gram_matrix(kernel.program(X))
        return choose_engine().block(kernel.program(X_and_Z), range(len(X)), first_column=len(X))

    def _checked_inputs(self, X: Any) -> Inputs:
        """Return X as an array of the kind that this kernel works on, or raise an InputError."""
        if self.on_strings:
            strings = np.asarray(X, object)
            if strings.ndim != 1 or not all(isinstance(text, str) for text in strings):
                raise InputTypeError("A subsequence kernel needs X to be a sequence of strings.")
            return strings
        points = np.asarray(X, float)
        if points.ndim != 2:
            raise InputError(
                f"The kernel {self} needs a row for each point, but the shape is {points.shape}."
            )
        return points

    def check_inputs(self, X: Inputs, all_pairs: bool = False) -> None:
        """Raise an InputError that names a point at which a typed part of the kernel is not finite.

        A formula is tried only on a sample of the pairs of points, unless `all_pairs` is set.
        """
        for part in self.parts.values():
            part.check_inputs(X, all_pairs)

    def diagonal(self, X: Inputs) -> Floats:
        """Return k(x, x) for each x in X, which may be a sparse array.

        A kernel that has parts overrides this. Otherwise each level of nested `normalized` kernels would
        double the work.
        """
        if not isinstance(X, np.ndarray):
            # For the kernels that take sparse rows, k(x, x) depends only on ‖x‖. So that stands in for x.
            lengths = np.sqrt(X.multiply(X).sum(axis=1))
            X = lengths[:, None]
        return choose_engine().diagonal(self.program(X))

    # Explicit features

    def dimension(self, d: int) -> float:
        """Return the length of φ(x) for an x with d coordinates; infinity if φ(x) cannot be written out."""
        return math.inf

    def features(self, X: Inputs) -> Floats:
        """Return φ(x) in a row for each x, so that k(x, z) = ⟨φ(x), φ(z)⟩. The dimension must be finite."""
        raise InputError(f"{self} has no finite list of features.")

    # Properties

    @property
    def definite(self) -> bool:
        """Whether every Gram matrix of this kernel is positive semi-definite."""
        return all(part.definite for part in self.parts.values())

    @property
    def separates_distinct_points(self) -> bool:
        """Whether distinct points are known to have an invertible Gram matrix, so any classes separate."""
        return False

    @property
    def on_strings(self) -> bool:
        """Whether the inputs are strings, and not rows of numbers."""
        return any(part.on_strings for part in self.parts.values())

    # The tree of parts, and its parameters

    @property
    def parts(self) -> dict[str, "Kernel"]:
        """The kernels that this one is directly built from, by the name of their field."""
        field_values = vars(self)
        if len(field_values) == len(self.parameters):  # a shortcut: all fields are numbers
            return {}
        return {name: value for name, value in field_values.items() if isinstance(value, Kernel)}

    def walk(self, path: str = "") -> Iterator[tuple[str, "Kernel"]]:
        """Yield this kernel and all kernels inside it, each after its path prefix, such as `left__`."""
        yield path, self
        for name, part in self.parts.items():
            yield from part.walk(f"{path}{name}__")

    def terms(self) -> list["Kernel"]:
        """Return the kernels whose sum this is. A kernel that is not a sum is its own only term."""
        return [self]

    def parameters_by_path(self) -> dict[str, tuple[Parameter, Any]]:
        """Return the description and the value of every parameter in the tree, by its path."""
        by_path = {}
        for prefix, kernel in self.walk():
            for name, parameter in kernel.parameters.items():
                by_path[prefix + name] = (parameter, getattr(kernel, name))
        return by_path

    def with_fields(self, changes: dict[str, Any]) -> Self:
        """Return a copy in which these parts or numbers are replaced."""
        return replace(self, **changes)

    def with_value(self, path: str, value: Any) -> Self:
        """Return a copy in which the field at this path, such as `gamma` or `left__gamma`, has the value."""
        name, _, path_in_part = path.partition("__")
        if not path_in_part and name in (field.name for field in fields(self)):
            return self.with_fields({name: value})
        if path_in_part and name in self.parts:
            return self.with_fields({name: self.parts[name].with_value(path_in_part, value)})
        raise InputError(f"{self} has no parameter {path}.")

    def resolved(self, X: Inputs, weights: Floats | None = None) -> Self:
        """Return the kernel with each gamma="scale" replaced by its number for these weighted inputs."""
        changes: dict[str, Any] = {}
        for name, part in self.parts.items():
            changes[name] = part.resolved(X, weights)
        if getattr(self, "gamma", None) == "scale":
            changes["gamma"] = scale_gamma(X, weights)
        return self.with_fields(changes) if changes else self

    # Operators. They import their result's class late, because that class is derived from this one.

    def __add__(self, other: "Kernel") -> "Kernel":
        from core.kernels.combinations import Sum

        if isinstance(other, Kernel):
            return Sum(self, other)
        return NotImplemented

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        from core.kernels.combinations import Product, Scaled

        if isinstance(other, Kernel):
            return Product(self, other)
        return Scaled(other, self)

    def __rmul__(self, weight: float) -> "Kernel":
        from core.kernels.combinations import Scaled

        return Scaled(weight, self)

    # Text, LaTeX and source code

    def __str__(self) -> str:
        arguments = []
        for field in fields(self):
            value = getattr(self, field.name)
            value_text = f'"{value}"' if isinstance(value, str) else number_text(value)
            arguments.append(f"{field.name}={value_text}")
        if not arguments:
            return self.name
        return f"{self.name}({', '.join(arguments)})"

    @abstractmethod
    def latex(self, x: str = "x", z: str = "z") -> str:
        """Return the formula of k(x, z) in LaTeX, with the parameters' values filled in."""

    def source(self, A: str, B: str) -> str:
        """Return NumPy code for the matrix between the rows of the arrays named A and B, for a script."""
        raise InputError(f"{self} cannot be written as a script.")

    def text_as_operand(self, required: Precedence) -> str:
        """Return the text form, in brackets if this kernel binds less tightly than is required."""
        if self.precedence < required:
            return f"({self})"
        return str(self)

    def latex_as_operand(self, required: Precedence, x: str, z: str) -> str:
        """Return the LaTeX formula, in brackets if this kernel binds less tightly than is required."""
        if self.precedence < required:
            return f"({self.latex(x, z)})"
        return self.latex(x, z)
