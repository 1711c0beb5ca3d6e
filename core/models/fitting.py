"""Solves a dual `Problem`, by trying strategies in turn until rounding errors no longer spoil the answer.

The first strategy solves nearly every problem. The others are slower, and are for ill-conditioned ones.
"""

import math
import time
from dataclasses import replace

import numpy as np

from core.engines.interface import DEFAULT_CACHE_BYTES
from core.errors import InputError
from core.models.fit import Fit
from core.models.strategies.attempt import Attempt, Strategy
from core.models.strategies.decimal_arithmetic import decimal_arithmetic
from core.models.strategies.general import general_solver
from core.models.strategies.scaled_features import orthogonal_basis, rescaled_features
from core.problem import Problem

STRATEGIES: list[Strategy] = [general_solver, rescaled_features, orthogonal_basis, decimal_arithmetic]


def solve(
    problem: Problem,
    C: float,
    seconds: float | None = None,
    last: Fit | None = None,
    cache_bytes: int = DEFAULT_CACHE_BYTES,
) -> Fit:
    """Return the fit for the problem. If that takes longer than `seconds`, return it unfinished.

    `last` is an earlier fit to start from, which changes the speed but never f. Where many α are optimal, it
    can change which one is returned. A caller that needs a unique α then applies `with_min_norm_alpha`.

    C is the bound of a point of weight 1. The fit reports it, and a warm start scales α by it, but the answer
    depends on the problem's own bounds alone.
    """
    deadline = math.inf if seconds is None else time.perf_counter() + seconds
    attempt = Attempt(problem, C, deadline, cache_bytes, previous=last)
    try:
        return _try_strategies(attempt)
    except InputError:  # The kernel has overflowed. If it was typed, this names the points at which it did.
        problem.kernel.check_inputs(problem.X, all_pairs=True)
        raise


@np.errstate(all="ignore")  # The solver reports an overflow.
def _try_strategies(attempt: Attempt) -> Fit:
    for strategy in STRATEGIES:
        fit = strategy(attempt)
        if fit is None:  # The strategy does not apply.
            continue
        if not fit.beyond_precision:
            return fit
        attempt = replace(attempt, previous=fit)

    # Rounding errors stopped every strategy that applies. The status of the last fit says so.
    assert attempt.previous, "The general solver takes every problem."
    return attempt.previous
