"""The setting nearest to one that double precision cannot hold, among those that it can."""

import math
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from core.errors import InputError
from core.kernels.base import Parameter
from core.models.fit import Status
from core.problems.formulation import Formulation

Changes = dict[str, float]  # by the path of a kernel's number, or "C"


def _steps(parameter: Parameter, value: float) -> Iterator[tuple[float, float]]:
    """Other values, each after the share of the slider that lies between."""
    low, high = parameter.low, parameter.high
    if parameter.scale == "integer":
        yield from (((value - n) / (high - low), n) for n in range(int(low), int(value)))
    elif parameter.scale == "signed":
        yield from [(0.5, -value)] * (value < 0)
    elif value > 0:
        start = min(value, 10 * high)
        for other in (float(f"{start * 10.0**decades:.3g}") for decades in range(-20, 21) if decades):
            if low <= other <= high:
                yield abs(math.log(other / start) / math.log(high / low)), other


def changed(svm: Formulation, changes: Changes) -> Formulation:
    own: dict[str, Any] = {path: value for path, value in changes.items() if path == "C"}
    kernel = svm.kernel
    for path in changes.keys() - own:
        kernel = kernel.with_value(path, changes[path])
    return replace(svm, kernel=kernel, **own)


def nearest_that_works(svm: Formulation, cost: Parameter | None, seconds: float) -> Changes:
    """One number is changed if that is enough, else two. `cost` is C's slider, if it has one."""
    numbers = svm.kernel.numbers() | ({"C": (cost, vars(svm)["C"])} if cost else {})
    singles = [
        (distance, path, other)
        for path, (parameter, value) in numbers.items()
        for distance, other in _steps(parameter, value)
        if path != "C" or other < value
    ]
    pairs = [(a + b, {p: x, q: y}) for a, p, x in singles for b, q, y in singles if p < q]
    tries = [{path: other} for _, path, other in sorted(singles)]
    tries += [changes for _, changes in sorted(pairs, key=lambda pair: pair[0])]
    deadline = time.perf_counter() + seconds
    for changes in tries:
        if (left := deadline - time.perf_counter()) < 0:
            break
        try:
            if changed(svm, changes).solve(left / 8).status == Status.OPTIMAL:
                return changes
        except InputError:  # it overflows
            continue
    raise InputError(
        "No setting that works was found nearby. Standardise the data, or choose another kernel."
    )
