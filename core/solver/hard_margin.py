"""Decides whether a hard margin exists.

Divided by ½Σα, the multipliers pick one point in each class's convex hull, and w joins the two. So the hulls
are at most 2‖w‖/Σα apart. If they meet, the dual is unbounded and α runs off to prove it.
"""

import math

import numpy as np

from core.arrays import Floats, column_directions
from core.kernels import Linear
from core.solver.run import Outcome, Solver

KERNEL_PRECISION = 1e-6  # distances below this share of the data's size drown in the rounding of K
FEATURE_PRECISION = 1e-8  # the same, where the features themselves are at hand


def hulls_meet(solver: Solver) -> bool:
    """Whether the solver's present α shows that the hulls meet, to working precision."""
    state = solver.state
    total, signed = state.alpha.sum(), state.alpha * state.y
    if len(solver.gradient.w):
        norm_w, precision = math.hypot(*solver.cache.program.columns @ signed), FEATURE_PRECISION
    else:
        norm_w, precision = math.sqrt(abs(signed @ (solver.gradient.target - state.g))), KERNEL_PRECISION
    return bool(total > 0 and 2 * norm_w / total <= precision * math.sqrt(solver.magnitude))


def meeting_point(phi: Floats, y: Floats, deadline: float) -> Solver | None:
    """A solver whose α shows that the hulls of these centred features meet, if they do.

    Whether they do is the same in any basis, so the features are whitened first: a thin direction that
    separates the classes must not be overlooked beside a wide one.
    """
    directions, spread = column_directions(phi)
    solver = Solver(Linear().program(directions * (spread > 1e-12 * spread[0])), y, explicit=True)
    solver.start(math.inf, np.zeros(len(y)), y)
    for ceiling in (1e11, 1e13, 1e15):
        outcome = solver.solve(deadline, ceiling)
        if hulls_meet(solver):
            return solver
        if outcome != Outcome.ABOVE_CEILING:
            break
    return None
