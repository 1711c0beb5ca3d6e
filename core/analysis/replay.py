"""A run of pure SMO, recorded for replay."""

import math
import time
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.kernels import Kernel
from core.kernels.space import Space
from core.models.fit import Fit
from core.models.fitting import read_off
from core.solver.run import FLAT, Outcome, Solver
from core.solver.smo import smo_burst

TOLERANCE = 1e-6
MAX_STEPS = 200_000
ALL_KEPT = 150
SPACING = 1.06  # of the steps kept after that: fewer than 300 frames in all


@dataclass(frozen=True, eq=False)
class Frame:
    """The state after `steps` steps, the last of which raised α_i y_i and lowered α_j y_j by `step`."""

    steps: int
    alpha: Floats
    primal: float
    dual: float
    i: int = 0
    j: int = 0
    step: float = 0.0
    unclipped: float = 0.0


class Replay:
    def __init__(self, X: Floats, y: Floats, kernel: Kernel, C: float, seconds: float = 1.0) -> None:
        deadline = time.perf_counter() + seconds
        self.X, self.y, self.kernel, self.C = X, y, kernel.resolved(X), C
        self._space, self._phi = Space.around(self.kernel, X)
        solver = self._solver(np.zeros(len(y)))
        self.frames = [self._frame(solver, 0)]
        self.converged = False
        while (done := self.frames[-1].steps) < MAX_STEPS and time.perf_counter() < deadline:
            wanted = 1 if done < ALL_KEPT else int(done * (SPACING - 1))
            arguments = solver.state, solver.cache, solver.gradient, wanted
            taken, last = smo_burst(*arguments, FLAT * solver.scale, TOLERANCE, 2**62)
            if taken:
                self.frames.append(self._frame(solver, done + taken, *last))
            if taken < wanted:
                self.converged = True
                break

    @property
    def thinned(self) -> bool:
        return self.frames[-1].steps >= len(self.frames)

    def fit_at(self, frame: Frame) -> Fit:
        return self._read(self._solver(frame.alpha))

    def _solver(self, alpha: Floats) -> Solver:
        solver = Solver(self._space.program(self.X, self._phi), self.y, self._space.implicit is None, 2**26)
        solver.start(self.C, alpha, None, math.inf)
        return solver

    def _read(self, solver: Solver) -> Fit:
        return read_off(solver, Outcome.OUT_OF_TIME, self.X, self.kernel, self.C, self._space, self._phi)

    def _frame(
        self, solver: Solver, steps: int, i: int = 0, j: int = 0, step: float = 0.0, unclipped: float = 0.0
    ) -> Frame:
        now = self._read(solver)
        return Frame(steps, now.alpha, now.primal, now.dual, i, j, step, unclipped)
