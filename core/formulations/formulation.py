"""The base class of the formulations, and the checks of their settings.

A formulation is one kind of SVM, such as the C-SVM or regression, together with its data and its settings.
Solving it gives a `Model`, which predicts.
"""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from core.arrays import Floats, Inputs, Ints, Mask
from core.digest import digest
from core.engines.interface import DEFAULT_CACHE_BYTES
from core.errors import InputError
from core.kernels import Kernel
from core.kernels.base import Parameter, describe_value
from core.models.fit import Fit
from core.models.model import Model

NU = Parameter("ν", 0.01, 1, scale="unit")

_MIN_NU = 1e-9
_MIN_BOUND, _MAX_BOUND = 1e-100, 1e100  # for a finite C, and for C times a weight
_PER_POINT_FIELDS = ("X", "y", "weights")


@dataclass(frozen=True, eq=False)
class Formulation(ABC):
    """A learning problem on some points. Creating one checks the input and resolves gamma="scale".

    A subclass adds fields for its settings, and then a field `weights`, which is None where each point has
    the weight 1. That field cannot be declared here, because a dataclass puts inherited fields first. So
    this class reads it from `vars(self)`.
    """

    X: Inputs
    y: Floats
    kernel: Kernel

    @abstractmethod
    def solve(
        self, seconds: float | None = None, last: Model | None = None, cache_bytes: int = DEFAULT_CACHE_BYTES
    ) -> Model:
        """Return the fitted model. If it takes longer than `seconds`, return it unfinished.

        `last` is an earlier model to start from, which changes the speed but never the answer. `cache_bytes`
        limits the memory for rows of the kernel matrix.
        """

    @property
    def targets(self) -> Inputs:
        """What the model should predict for each point."""
        return self.y

    @cached_property
    def point_weights(self) -> Floats:
        """Each point's weight, which is 1 if no weights were given."""
        weights: Floats | None = vars(self)["weights"]
        return np.ones(len(self.y)) if weights is None else weights

    @cached_property
    def key(self) -> bytes:
        """A hash of all fields, for caches. The dual problem's key would not tell C from the weights."""
        setting_names = [field.name for field in fields(self) if field.name not in _PER_POINT_FIELDS]
        settings = [getattr(self, name) for name in setting_names]
        return digest(self.X, self.y, self.point_weights, f"{type(self).__name__} {settings!r}")

    def subset(self, rows: Ints | Mask) -> Self:
        """Return the same formulation on some of the points. It keeps the γ that was resolved on all."""
        return replace(self, **self._fields_for_rows(rows))

    def _fields_for_rows(self, rows: Ints | Mask) -> dict[str, Any]:
        """Return the fields that have an entry for each point, cut down to these rows."""
        arrays = {name: vars(self)[name] for name in _PER_POINT_FIELDS}
        return {name: array[rows] for name, array in arrays.items() if array is not None}

    def _finish_init(self, **checked_settings: float | None) -> None:
        """Store the settings that a subclass has checked, check the kernel and weights, and resolve γ."""
        field_values = vars(self)  # A frozen dataclass refuses assignments, but its dictionary does not.
        field_values.update(checked_settings)

        _check_input_kind(self.kernel, self.X)
        weights = field_values["weights"]
        if weights is not None:
            C = checked_settings.get("C")
            # In a formulation without C, the weights themselves are the bounds on α.
            _check_weights(weights, len(self.X), 1.0 if C is None else C)
        field_values["kernel"] = self.kernel.resolved(self.X, weights)
        self.kernel.check_inputs(self.X)


def solve_together(
    svms: Sequence[Formulation],
    starts: Sequence[Model | None],
    seconds: float,
    cache_bytes: int = DEFAULT_CACHE_BYTES,
) -> list[Model]:
    """Solve several formulations within one time limit, each from its model in `starts`.

    Each in turn gets an equal share of the time that is left. Those that run out of time go on from where
    they stopped in a further round, for as long as the time lasts.
    """
    deadline = time.perf_counter() + seconds
    models: dict[int, Model] = {}
    unfinished = list(range(len(svms)))
    while unfinished:
        for position, index in enumerate(unfinished):
            seconds_left = max(deadline - time.perf_counter(), 0.0)
            waiting_count = len(unfinished) - position
            start = models.get(index, starts[index])
            models[index] = svms[index].solve(seconds_left / waiting_count, start, cache_bytes)
        one_had_all_the_time = len(unfinished) == 1
        if one_had_all_the_time or time.perf_counter() >= deadline:
            break
        unfinished = [index for index in unfinished if models[index].out_of_time]
    return list(models.values())


def first_machine(model: Model | None) -> Fit | None:
    """Return the model's first fitted SVM, as a warm start for a formulation that needs only one."""
    return model.machines[0] if model else None


def checked_nu(nu: object) -> float:
    """Return ν as a float, or raise an InputError."""
    number = NU.checked("ν", nu)
    if number < _MIN_NU:
        raise InputError(f"ν must be at least 1e-9; it is {number:g}.")
    return float(number)


def checked_C(C: float, kernel: Kernel) -> float:
    """Return C as a float, or raise an InputError. An infinite C asks for a hard margin."""
    is_number = isinstance(C, int | float | np.number) and not isinstance(C, bool)
    if not is_number or not (_MIN_BOUND <= C <= _MAX_BOUND or math.inf == C):
        raise InputError(
            f"C must be a positive number (from 1e-100 to 1e100) or inf; it is {describe_value(C)}."
        )
    if math.isinf(C) and not kernel.definite:
        raise InputError("C = ∞ needs a valid kernel, and this one may not be valid. Choose a finite C.")
    return float(C)


def _check_input_kind(kernel: Kernel, X: Inputs) -> None:
    """Refuse a kernel on strings for rows of numbers, and a kernel on numbers for strings."""
    kernel_kind = "strings" if kernel.on_strings else "numbers"
    data_kind = "strings" if X.ndim == 1 else "numbers"
    if kernel_kind != data_kind:
        raise InputError(f"The kernel {kernel} works on {kernel_kind}, but the data holds {data_kind}.")


def _check_weights(weights: Floats, point_count: int, C: float) -> None:
    """Refuse weights unless each point has a positive one, and its bound C·weight is within the limits."""
    if weights.shape != (point_count,):
        raise InputError(f"Each of the {point_count} points needs one weight, but there are {weights.size}.")
    for weight in (float(weights.min()), float(weights.max())):
        if not 0 < weight < math.inf:
            raise InputError(f"A weight must be a positive number; one is {weight:g}.")
        if math.isfinite(C) and not _MIN_BOUND <= C * weight <= _MAX_BOUND:
            raise InputError(f"C times a weight must be from 1e-100 to 1e100; one is {C:g} × {weight:g}.")
