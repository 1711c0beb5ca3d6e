"""The feature space in which a fit computes f.

A kernel is split into two parts, k = explicit + implicit. The explicit part has so few features φ(x) that
they are written out, and its share of f is ⟨w, φ(x)⟩. That is faster and far more exact than a sum of kernel
values. The implicit part is the rest, such as an RBF kernel, and its share of f is Σ αᵢyᵢk(xᵢ, x).
"""

import operator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np

from core.arrays import Floats, Inputs
from core.engines import program
from core.engines.choice import choose_engine
from core.engines.program import Program, ProgramBuilder
from core.kernels import Bilinear, Kernel, Linear, Scaled, Sum

MAX_EXTRA_FEATURES = 256
"""The explicit features may outnumber the columns of X by this many."""


@dataclass(frozen=True, eq=False)
class FeatureSpace:
    """A kernel's explicit and implicit parts. A space with neither is a single point, in which w = 0.

    The explicit features are centred: they are φ(x − origin) − centre. Where Σ αᵢyᵢ = 0, that changes only b.
    Without it, points far from 0 would have huge and nearly equal kernel values, whose differences are lost.
    """

    explicit: Kernel | None
    implicit: Kernel | None
    origin: Floats | None  # None unless φ is linear, since only then can the inputs themselves be shifted
    centre: Floats

    @classmethod
    def for_inputs(cls, kernel: Kernel, X: Inputs, centred: bool = True) -> tuple["FeatureSpace", Floats]:
        """Return the kernel's space for these inputs, and their explicit features in it.

        If `centred` is true, those features have the mean 0.
        """
        columns = X.shape[1] if X.ndim == 2 else 0  # Strings have no columns.
        explicit_terms, implicit_terms = _split_terms(kernel, columns)
        if not explicit_terms:
            space = cls(explicit=None, implicit=kernel, origin=None, centre=np.empty(0))
            return space, np.empty((len(X), 0))

        explicit = reduce(operator.add, explicit_terms)
        implicit = reduce(operator.add, implicit_terms) if implicit_terms else None
        if not centred:
            phi = explicit.features(X)
            return cls(explicit, implicit, origin=None, centre=np.zeros(phi.shape[1])), phi

        if _has_linear_features(explicit):
            origin = X[0].copy()
            phi = explicit.features(X - origin)
        else:
            origin = None
            phi = explicit.features(X)
        mean = np.ones(len(X)) @ phi / len(X)
        return cls(explicit, implicit, origin, centre=mean), phi - mean

    def centred_on_median(self, X: Inputs) -> tuple["FeatureSpace", Floats]:
        """Return this space centred on the median of the inputs' features, and their features in it.

        This is slower than the mean. But one far point can pull the mean so far that the other points lose
        their digits when it is subtracted.
        """
        uncentred_space = replace(self, centre=0 * self.centre)
        phi = uncentred_space.features(X)
        median = np.median(phi, axis=0)
        return replace(self, centre=median), phi - median

    def features(self, X: Inputs) -> Floats:
        """Return the centred explicit features, in a row for each input."""
        if self.explicit is None:
            return np.empty((len(X), 0))
        if self.origin is not None:
            X = X - self.origin
        return self.explicit.features(X) - self.centre

    @property
    def shift(self) -> Floats:
        """The vector that centring subtracts from φ(x) in all."""
        if self.explicit is None or self.origin is None:
            return self.centre
        origin_features = self.explicit.features(self.origin[None])[0]
        return self.centre + origin_features

    def program(self, X: Inputs, phi: Floats, constant: float = 0.0) -> Program:
        """Return an engine's instructions for the whole kernel plus a constant.

        `phi` holds the inputs' explicit features.
        """
        builder = ProgramBuilder(len(X))
        if self.explicit:
            builder.push(program.DOT, phi)
        if self.implicit:
            self.implicit.emit(builder, X)
        if self.explicit and self.implicit:
            builder.apply(program.ADD)
        if constant != 0:
            builder.apply(program.AFFINE, 1.0, constant)
        return builder.finish()


def _split_terms(kernel: Kernel, columns: int) -> tuple[list[Kernel], list[Kernel]]:
    """Return the terms of the kernel whose features fit within the limit together, and the other terms."""
    features_left = float(MAX_EXTRA_FEATURES + columns)
    explicit_terms = []
    implicit_terms = []
    for term in kernel.terms():
        dimension = term.dimension(columns)
        if dimension <= features_left:
            explicit_terms.append(term)
            features_left -= dimension
        else:
            implicit_terms.append(term)
    return explicit_terms, implicit_terms


def _has_linear_features(kernel: Kernel) -> bool:
    """Tell whether φ is a linear function, so that φ(x − origin) = φ(x) − φ(origin)."""
    return all(isinstance(part, Linear | Bilinear | Scaled | Sum) for _, part in kernel.walk())


def kernel_sum(kernel: Kernel, sources: Inputs, weights: Floats, X: Inputs) -> Floats:
    """Return Σᵢ weights[i]·k(sources[i], x) for each x in X, without storing the matrix of kernel values."""
    if len(X) == 0 or len(sources) == 0:
        return np.zeros(len(X))
    return choose_engine().weighted_sum(kernel.program(np.concatenate([sources, X])), weights)
