"""A kernel's feature space, split into the part that is cheap to write out and the rest."""

import operator
from dataclasses import dataclass
from functools import reduce

import numpy as np

from core.arrays import Floats, Inputs
from core.kernels import Kernel, program
from core.kernels.program import Builder, Program

MAX_EXPLICIT = 256


@dataclass(frozen=True, eq=False)
class Space:
    """k = explicit + implicit, where either may be absent.

    The explicit features are measured from `centre`. Since Σ αᵢyᵢ = 0 that moves only b, and it spares
    points far from the origin the cancellation between huge, nearly equal kernel values.
    """

    explicit: Kernel | None
    implicit: Kernel | None
    centre: Floats

    @classmethod
    def around(cls, kernel: Kernel, X: Inputs) -> tuple["Space", Floats]:
        """The space centred on these inputs, and their centred explicit features."""
        d = 0 if kernel.on_strings else X.shape[1]
        terms = kernel.terms()
        small = [term.dimension(d) <= max(MAX_EXPLICIT, d) for term in terms]
        if not any(small):
            return cls(None, kernel, np.empty(0)), np.empty((len(X), 0))
        explicit = reduce(operator.add, [term for term, chosen in zip(terms, small, strict=True) if chosen])
        rest = [term for term, chosen in zip(terms, small, strict=True) if not chosen]
        phi = explicit.features(X)
        centre = phi.sum(axis=0) / len(X)
        return cls(explicit, reduce(operator.add, rest) if rest else None, centre), phi - centre

    def program(self, X: Inputs, phi: Floats) -> Program:
        builder = Builder(len(X))
        if self.explicit:
            builder.push(program.DOT, phi)
        if self.implicit:
            self.implicit.emit(builder, X)
        if self.explicit and self.implicit:
            builder.apply(program.ADD)
        return builder.finish()


def kernel_sum(kernel: Kernel, sources: Inputs, weights: Floats, X: Inputs) -> Floats:
    """Σᵢ weights[i]·k(sources[i], x) for each x in X, without ever holding the matrix."""
    out = np.zeros(len(X))
    if len(X) and len(sources):
        program.kernel_sum(kernel.program(np.concatenate([sources, X])), weights, np.empty(1024), out)
    return out
