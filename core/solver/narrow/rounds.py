"""The order of the steps, and whether a problem is narrow at all."""

import math
import time

import numpy as np

from core.arrays import Floats, Ints, row_keys
from core.kernels import RBF, Kernel
from core.solver.narrow.band import factorised, new_band, subtract_rows, windows
from core.solver.narrow.sweeps import STIFFNESS, Point, sweep, tiles
from core.solver.narrow.walk import Walk
from core.solver.run import EPSILON, TOLERANCE, Solver

FEWEST, FEWEST_CELLS = 400, 250  # points; and cells of side 1/√γ that hold any
SHORT = 1e-3  # the least kernel value that a sweep heeds
WIDEST = 0.75  # the share of K that the band may cover
LARGEST_C = 1e6  # in units of f; beyond it, rounding needs the general solver's care
ROUNDS, CUT_WALKS = 20, 3  # after so many, or so many walks that were cut short, the general solver goes on
FIRST_SWEEPS, LATER_SWEEPS = 16, 2
PIECE = 4 * 10**6  # numbers of the band between two looks at the clock
FIRST_JITTER, LEAST_JITTER = 1e-3, 1e-12  # it keeps early steps short, while the free set is still wrong
LONG_WALK = 40_000  # bounds ahead times the band's width, beyond which a round of tiles is cheaper
FEW_BOUNDS, GOOD_LEAP = (
    30,
    0.5,
)  # that a walk meets quickly; the share of the step's gain that a leap must keep
ROUND_SECONDS = 4e-9  # for each number of the band
HURRY = 0.05  # seconds; with so few, and too few for a round, Newton's step is left out
MENDINGS, PATCH, UNSEEN = (
    4,
    250,
    0.03,
)  # in a hurry: how many patches, of how many points, down to what fault in f
TILINGS, FREE_IN_TILE, TILE_TOLERANCE = 6, 110, 1e-4


class Narrow:
    """One problem, with its points sorted."""

    def __init__(self, kernel: RBF, X: Floats, y: Floats, C: Floats, target: Floats, unit: float) -> None:
        self._axis = int(X.var(axis=0).argmax())
        self._order = order = np.argsort(X[:, self._axis], kind="stable")
        self._kernel, self._X, self._y, self._C, self._unit = kernel, X[order], y[order], C[order], unit
        self.gave_up = False  # in a hurry, where the general solver would only overrun the time
        self._target, self._places = target[order], self._X[:, self._axis].copy()
        self._first, self._end = windows(self._places, float(kernel.gamma), 1e-16 / max(C.max() / unit, 1))

    @classmethod
    def of(
        cls, kernel: Kernel, X: Floats, y: Floats, C: Floats, target: Floats, unit: float
    ) -> "Narrow | None":
        """None where the general solver is better off alone."""
        if not isinstance(kernel, RBF) or len(y) < FEWEST or not C.max() <= LARGEST_C * unit:
            return None
        if float(kernel.gamma) * X.var(axis=0).max() < 8:  # spares the sorting
            return None
        # Points within 1/√γ of each other look much alike, so few of them can be free.
        if len(np.unique(row_keys(np.floor(X * math.sqrt(kernel.gamma))))) < FEWEST_CELLS:
            return None
        own = cls(kernel, X, y, C, target, unit)
        return own if (own._end - own._first).mean() <= WIDEST * len(y) else None

    def improved(
        self, alpha: Floats, g: Floats | None, drift: float, deadline: float, size: int
    ) -> tuple[Floats, Floats, float]:
        """A better feasible α, its g, and g's rounding error. `size` is the memory that it may use."""
        self._drift = drift
        self._deadline, self._size, y, m = deadline, 2 * size // 5, self._y, len(alpha)
        program, short = (
            self._kernel.program(self._X),
            windows(self._places, float(self._kernel.gamma), SHORT),
        )
        self._band = new_band(program, self._first, self._end, 0)
        self._short = new_band(program, *short, self._size)
        self._near = np.array(windows(self._places, float(self._kernel.gamma), 1 / math.e))
        bounds = np.minimum(y * self._C, 0.0), np.maximum(y * self._C, 0.0)
        self._point = point = Point(alpha[self._order] * y, np.empty(m), *bounds)
        if g is None:
            self._refresh()
        else:
            point.g[:] = g[self._order]
        self._run()
        self._balance()
        back = np.argsort(self._order)
        return np.abs(point.u)[back], point.g[back], self._drift + EPSILON * float(np.abs(point.u).max())

    def _run(self) -> None:
        if self._is_late(min(self._round_seconds(), HURRY)) and not self._is_done():
            self.gave_up = True
            if not self._mend():
                self._sweep(FIRST_SWEEPS)
            return
        self._jitter, self._tilings, self._may_leap, self._cut_walks = FIRST_JITTER, TILINGS, True, 0
        for number in range(ROUNDS):
            if self._is_done() or self._cut_walks == CUT_WALKS:
                return
            self._sweep(LATER_SWEEPS if number else FIRST_SWEEPS)
            while (has_stepped := self._newton()) is False:
                self._solve_tiles(FREE_IN_TILE * len(self._y) // len(self._free()), self._tilings)
                self._jitter, self._tilings = self._jitter / 3, self._tilings - 1
            if has_stepped is None:
                return

    def _newton(self) -> bool | None:
        """False if tiles had better come first, and None if there is no time or room for the step."""
        u, g, low, high = self._point
        if self._is_late() or len(free := self._free()) < 2:
            return None
        if not (factor := factorised(self._kernel, self._X[free], self._axis, self._jitter, self._size)):
            return None
        walk = Walk(factor, u[free], g[free] - self._b(), low[free], high[free], float(u.sum()))
        if (ahead := walk.bounds_ahead) > FEW_BOUNDS and self._may_leap:
            self._may_leap = self._leap(free, walk)
        if ahead <= FEW_BOUNDS or not self._may_leap:
            if self._tilings and ahead * factor.width > LONG_WALK:
                return False
            self._cut_walks += not walk.go(self._deadline, self._size // 2)
            self._move(free, walk.u)
        self._jitter, self._tilings = max(self._jitter * (0.1 if ahead else 1e-4), LEAST_JITTER), 0
        return True

    def _is_done(self) -> bool:
        u, tolerance = self._point.u, TOLERANCE * self._unit
        if self._point.violation() >= tolerance / 4 or abs(u.sum()) > 1e-13 * np.abs(u).sum():
            return False
        if self._drift > tolerance / 4:
            self._refresh()
        return self._point.violation() < tolerance / 2

    def _leap(self, free: Ints, walk: Walk) -> bool:
        """Clip the whole step at the bounds, if that gains nearly as much. It does where points lie apart."""
        (u, g, *_), b = self._point, self._b()
        start, miss = u[free], g[free] - b
        self._move(free, walk.clipped)
        if (u[free] - start) @ (miss + g[free] - b) > GOOD_LEAP * (walk.d @ miss):
            return True
        self._move(free, start)
        return False

    def _round_seconds(self) -> float:
        return ROUND_SECONDS * (float((self._end - self._first).sum()) + 1000 * len(self._y))

    def _is_late(self, after: float = 0.0) -> bool:
        return time.perf_counter() + after > self._deadline

    def _free(self) -> Ints:
        u, _, low, high = self._point
        return np.flatnonzero((u > low) & (u < high))

    def _b(self) -> float:
        return float(self._point.g[free].mean()) if len(free := self._free()) else 0.0

    def _move(self, points: Ints, values: Floats) -> None:
        u, g, *_ = self._point
        subtract_rows(self._band, points, values - u[points], g)
        self._drift += EPSILON * float(np.abs(values - u[points]).sum())
        u[points] = values

    def _refresh(self) -> None:
        u, g, *_ = self._point
        g[:], self._drift = self._target, 0.0
        subtract_rows(self._band, np.arange(len(u)), u, g)

    def _sweep(self, count: int) -> None:
        """On a copy, with rows that are cut short. The outcome is then entered exactly."""
        u, g, low, high = self._point
        copy, b, score = Point(u.copy(), g.copy(), low, high), self._b(), np.empty(len(u))
        step = PIECE // int((self._end - self._first).max()) + 1
        until = 0.4 * time.perf_counter() + 0.6 * self._deadline  # the rest is for entering it
        for _ in range(count):
            if time.perf_counter() > until:
                break
            least, b = copy.violation() / 300, b + STIFFNESS * copy.u.sum()
            for start in range(0, len(u), step):
                if time.perf_counter() < until:
                    b = sweep(
                        self._short, copy, self._near, score, start, min(start + step, len(u)), b, least
                    )
        self._move(np.arange(len(u)), copy.u)

    def _solve_tiles(self, most: int, turn: int) -> None:
        """Where f is flat along the margin, thousands of points come and go. In a tile each costs little."""
        for rows in tiles(self._X, most, turn):
            if not self._is_late():
                self._solve_among(rows)

    def _solve_among(self, rows: Ints) -> None:
        (u, g, *_), y, unit = self._point, self._y[rows], self._unit * TILE_TOLERANCE / TOLERANCE
        solver = Solver(self._kernel.program(self._X[rows]), y, False, self._size, unit=unit)
        solver.start(self._C[rows], np.abs(u[rows]), g[rows])
        solver.solve(self._deadline)
        self._move(rows, solver.state.alpha * y)

    def _mend(self) -> bool:
        """Solve around the worst points, as after a drag. True if that leaves no fault that would show."""
        u, g, low, high = self._point
        for _ in range(MENDINGS):
            miss = g - self._b()
            miss = np.abs(miss) * (u != np.where(miss > 0, high, low))
            if not 0 < np.count_nonzero(miss > UNSEEN * self._unit) < len(u) / 8:
                break
            distances = ((self._X - self._X[miss.argmax()]) ** 2).sum(axis=1)
            self._solve_among(np.argpartition(distances, PATCH)[:PATCH])
        return bool(miss.max() <= UNSEEN * self._unit)

    def _balance(self) -> None:
        """Take what is left of Σ u from its own sign: from the free multipliers, the largest first."""
        u, _, low, high = self._point
        excess = float(np.sum(u, dtype=np.longdouble))
        rows = np.flatnonzero(u * excess > 0)
        rows = rows[np.lexsort((-np.abs(u[rows]), (u == low)[rows] | (u == high)[rows]))]
        sizes = np.abs(u[rows])
        taken = np.clip(abs(excess) - (np.cumsum(sizes) - sizes), 0.0, sizes)
        self._move(rows, np.copysign(sizes - taken, excess))
