"""Two kernels that wrap another kernel: `Mapped` transforms its inputs, and `Normalized` its values.

`Kernel` documents the methods.
"""

import math
import zlib
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.arrays import Floats, Inputs
from core.engines import program
from core.engines.program import ProgramBuilder
from core.errors import InputError
from core.kernels.base import Kernel, Precedence
from core.kernels.expressions.text import list_to_text, to_text
from core.kernels.feature_maps import FEATURE_MAPS, MAX_MAPPED_COLUMNS, FeatureMap, typed_map
from core.kernels.formatting import point_text, value_text
from core.kernels.standard import Linear

_MIN_SQUARED_LENGTH = 1e-290  # A feature vector that is shorter counts as 0.


@dataclass(frozen=True)
class Mapped(Kernel):
    """The kernel k(φ(x), φ(z)), where φ is a named map such as "polar", or a list such as "[x1^2, x2]"."""

    kernel: Kernel
    map: str
    name = "mapped"

    def __post_init__(self) -> None:
        if not isinstance(self.kernel, Kernel) or self.kernel.on_strings:
            raise InputError("mapped needs a kernel on points first, as in mapped(rbf(gamma=1), polar).")
        if isinstance(self.map, str) and self.map.lstrip().startswith(("[", "(")):
            # Equal maps get equal texts, however they were typed.
            object.__setattr__(self, "map", f"[{list_to_text(typed_map(self.map).components)}]")
        elif not isinstance(self.map, str) or self.map not in FEATURE_MAPS:
            raise InputError(
                f"There is no map named {str(self.map)[:40]}; the maps are {', '.join(FEATURE_MAPS)}. "
                "Or list your own components, as in [x1^2, x1*x2]."
            )

    @property
    def is_typed(self) -> bool:
        return self.map not in FEATURE_MAPS

    @property
    def feature_map(self) -> FeatureMap:
        return typed_map(self.map) if self.is_typed else FEATURE_MAPS[self.map]

    @property
    def function_name(self) -> str:
        """The name under which an exported script defines φ."""
        return f"phi_{zlib.crc32(self.map.encode()):08x}" if self.is_typed else self.map

    def _map_inputs(self, X: Inputs) -> Floats:
        return self.feature_map.apply(X)

    @np.errstate(all="ignore")
    def check_inputs(self, X: Inputs, all_pairs: bool = False) -> None:
        phi = self._map_inputs(X)
        if self.is_typed:
            for row, column in np.argwhere(~np.isfinite(phi))[:1]:
                raise InputError(
                    f"{to_text(self.feature_map.components[column])} is {value_text(phi[row, column])} at "
                    f"point {row + 1}, {point_text(X[row])}. A feature must be finite. "
                    "Change the map, or move the point."
                )
        self.kernel.check_inputs(phi, all_pairs)

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        self.kernel.emit(builder, self._map_inputs(X))

    @np.errstate(all="ignore")  # The solver reports an overflow.
    def resolved(self, X: Inputs, weights: Floats | None = None) -> Self:
        """Resolve gamma="scale" on the mapped inputs, since those are what the inner kernel sees."""
        if all(value != "scale" for _, value in self.parameters_by_path().values()):
            return self
        if self.is_typed:
            # A value that is not finite has no variance, so its point is named first.
            replace(self, kernel=Linear()).check_inputs(X)
        return replace(self, kernel=self.kernel.resolved(self._map_inputs(X), weights))

    def dimension(self, d: int) -> float:
        mapped_columns = self.feature_map.dimension(d)
        if mapped_columns > MAX_MAPPED_COLUMNS:
            return math.inf
        return self.kernel.dimension(int(mapped_columns))

    def features(self, X: Inputs) -> Floats:
        return self.kernel.features(self._map_inputs(X))

    def diagonal(self, X: Inputs) -> Floats:
        return self.kernel.diagonal(self._map_inputs(X))

    def source(self, A: str, B: str) -> str:
        return self.kernel.source(f"{self.function_name}({A})", f"{self.function_name}({B})")

    def latex(self, x: str = "x", z: str = "z") -> str:
        function = r"\phi" if self.is_typed else rf"\operatorname{{{self.map}}}"
        return self.kernel.latex_as_operand(Precedence.ATOM, f"{function}({x})", f"{function}({z})")

    def __str__(self) -> str:
        return f"mapped({self.kernel}, {self.map})"


@dataclass(frozen=True)
class Normalized(Kernel):
    """The kernel k(x, z) / √(k(x, x)·k(z, z)).

    It is the cosine of the angle between x and z in feature space, and 0 where either feature vector is 0.
    """

    kernel: Kernel
    name = "normalized"

    def __post_init__(self) -> None:
        if not isinstance(self.kernel, Kernel):
            raise InputError("normalized needs a kernel, as in normalized(subsequence(q=3)).")
        if not self.kernel.definite:
            raise InputError(
                f"{self.kernel} cannot be normalized: it is indefinite, so k(x, x) may be negative."
            )

    @property
    def separates_distinct_points(self) -> bool:
        return self.kernel.separates_distinct_points

    def _inverse_lengths(self, X: Inputs) -> Floats:
        """Return 1/√k(x, x) for each x, as a column. It is 0 if k(x, x) is 0, and NaN if that overflows."""
        squared_lengths = self.kernel.diagonal(X)[:, None]
        is_nonzero = squared_lengths > _MIN_SQUARED_LENGTH
        inverses = np.divide(
            1, np.sqrt(squared_lengths), out=np.zeros_like(squared_lengths), where=is_nonzero
        )
        # 1/∞ is 0, but an overflow must not pass for a feature vector that is 0.
        return np.where(np.isfinite(squared_lengths), inverses, np.nan)

    def emit(self, builder: ProgramBuilder, X: Inputs) -> None:
        self.kernel.emit(builder, X)
        # With this single column as its input, the dot product is 1/√(k(x, x)·k(z, z)).
        builder.push(program.DOT, self._inverse_lengths(X))
        builder.apply(program.MULTIPLY)

    def dimension(self, d: int) -> float:
        return self.kernel.dimension(d)

    def features(self, X: Inputs) -> Floats:
        return self.kernel.features(X) * self._inverse_lengths(X)

    def diagonal(self, X: Inputs) -> Floats:
        # Each value is 1, except that a 0 or a NaN among the inverse lengths stays what it is.
        return np.sign(self._inverse_lengths(X)[:, 0])

    def source(self, A: str, B: str) -> str:
        # An exported script defines the function `normalized`.
        return f"normalized(lambda A, B: {self.kernel.source('A', 'B')}, {A}, {B})"

    def latex(self, x: str = "x", z: str = "z") -> str:
        # Spelling out the inner kernel three times would triple the formula at each level of nesting.
        return rf"\operatorname{{normalized}}[{self.kernel.latex(x, z)}]"

    def __str__(self) -> str:
        return f"normalized({self.kernel})"
