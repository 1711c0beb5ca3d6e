"""Solves for explicit features whose scales lie too far apart for one kernel matrix to hold.

A column in the thousands, cubed, leaves no digits in K for a column near 1. So the wide directions are
shrunk by factors s < 1. With w = s·u, the penalty on u should be ½s²u², but the solver charges ½u². The
surplus ½(1 − s²)u² is therefore measured from the last answer u₀ instead of from 0, which is the proximal
point method: it vanishes as the answers converge. Each round is an ordinary SVM with another linear term.
"""

import math

import numpy as np

from core.arrays import Floats
from core.kernels import Linear
from core.solver.run import Outcome, Solver

COMFORTABLE = 1e7  # C·K at which rounding is still far below the tolerance on f
ROUNDS = 60


def solve_rescaled(phi: Floats, y: Floats, C: float, deadline: float) -> tuple[Solver, Floats, Outcome]:
    """The solver in its final state, w for the original features, and how it ended."""
    rotation = np.linalg.svd(phi, full_matrices=False)[2].T
    rotated = phi @ rotation
    spread = np.maximum(np.sqrt((rotated**2).mean(axis=0)), 1e-300)
    narrowest = spread[spread >= 1e-15 * spread.max()].min()
    shrink = np.minimum(1.0, (math.sqrt(COMFORTABLE / C) if C < math.inf else 1e3 * narrowest) / spread)
    features = rotated * shrink
    solver = Solver(Linear().program(features), y, explicit=True)
    solver.start(C, np.zeros(len(y)), y)

    u, outcome = np.zeros(len(shrink)), Outcome.STALLED
    for _ in range(ROUNDS):
        prior = (1 - shrink**2) * u
        solver.gradient.target[:] = y - features @ prior
        solver.refresh()
        outcome = solver.solve(deadline, 1e15 / max(solver.largest, solver.scale))
        u, previous = prior + solver.gradient.w, u
        if outcome != Outcome.CONVERGED or np.abs(features @ ((1 - shrink**2) * (u - previous))).max() < 1e-10:
            break
    return solver, rotation @ (shrink * u), outcome
