"""Decides whether an RBF kernel is narrow enough for the banded method, and runs that method's steps.

The method brings the multipliers near the optimum before the general solver begins. It works in rounds:

1. Sweeps of cheap local steps find out roughly which multipliers are free, that is, between their bounds.
2. One Newton step moves all free multipliers at once, with a Cholesky factor of their banded K.

If the Newton step would cross many bounds, there are three ways on. The cheapest is to clip the step at the
bounds. If that loses too much, the step follows a path that bends at each bound. If that path would be very
long, the free set is first improved by solving small tiles of neighbouring points, one at a time.

While a point is being dragged there may be no time for a round. Then only patches of points around the worst
violations of the KKT conditions are solved. The decision scale is the size of the decision function f.
"""

import math
import time
from enum import Enum, auto

import numpy as np

from core.arrays import Floats, Ints, row_keys
from core.engines.compiled.banded_rbf.factor import factorise
from core.engines.compiled.banded_rbf.newton_path import NewtonPath
from core.engines.compiled.banded_rbf.sorted_dual import SortedDual
from core.engines.compiled.banded_rbf.sweeps import Variables
from core.engines.compiled.banded_rbf.tiles import split_into_tiles
from core.engines.compiled.constraints import MAX_LARGEST_TERM
from core.engines.dual_solver import Dual
from core.engines.interface import StartingValues

# Which problems get a head start. The kernel's width is 1/√γ.
MIN_POINTS = 400
MIN_OCCUPIED_CELLS = 250  # of a grid whose cells are as wide as the kernel
MIN_VARIANCE = 8  # along the widest axis, in squared widths of the kernel

# The rounds. After either of the first two limits, the general solver takes over.
MAX_ROUNDS = 30
MAX_UNFINISHED_PATHS = 6
SWEEPS_IN_FIRST_ROUND = 16
SWEEPS_IN_LATER_ROUNDS = 2

# The jitter is added to the diagonal of K. It keeps early Newton steps short, while the free set is wrong.
FIRST_JITTER = 1e-3
MIN_JITTER = 1e-12
JITTER_FACTOR_AFTER_BOUNDS = 0.1  # after a step that met a bound
JITTER_FACTOR_AFTER_FULL_STEP = 1e-4
JITTER_DIVISOR_AFTER_TILES = 1.5
MIN_JITTER_FOR_TILES = 1e-6  # Below this, only Newton steps lower it.

# The choice between clipping, following the path, and tiles.
FEW_BOUNDS = 30  # A path with no more bounds than this is quick to follow.
MIN_CLIPPED_GAIN = 0.5  # the share of the full step's gain that a clipped step must keep
MAX_PATH_COST = 80_000  # the bounds ahead times the bandwidth. Beyond it, a round of tiles is cheaper.
MAX_TILINGS = 6  # before each Newton step
TILINGS_PER_ATTEMPT = 2  # Each attempt at a Newton step costs a factor.
FREE_POINTS_PER_TILE = 200
TILE_VIOLATION_SHARE = 0.005  # Tiles are solved until the violations are below this share of the largest.
SUBSET_TOLERANCE = 1e-4  # They are solved to at least this share of the decision scale, and so are patches.

# Patches take the place of rounds if the time left is below INTERACTIVE_SECONDS and too short for a round.
INTERACTIVE_SECONDS = 0.05
SECONDS_PER_BAND_ENTRY = 4e-9  # for one round
ROW_OVERHEAD = 1000  # Each row takes as long as if it had this many more entries.
MAX_PATCHES = 4
POINTS_PER_PATCH = 250
MAX_VIOLATOR_SHARE = 1 / 8  # With more violators than this, a few patches cannot help.
INVISIBLE_VIOLATION = 0.03  # times the decision scale. A picture of f does not show an error this small.


class _NewtonOutcome(Enum):
    STEP_TAKEN = auto()
    NEEDS_TILES = auto()
    IMPOSSIBLE = auto()  # for lack of time, memory, precision or free points


class BandedHeadStart:
    """The head start for one problem. It implements `core.engines.interface.HeadStart`."""

    def __init__(self, dual: SortedDual) -> None:
        self.gave_up = False  # whether time was so short that the general solver would only overrun it
        self._dual = dual
        self._jitter = FIRST_JITTER
        self._tilings_left = MAX_TILINGS
        self._tiling_count = 0
        self._does_clipping_work = True
        self._unfinished_paths = 0

    def improve(
        self, alpha: Floats, g: Floats | None, gradient_error: float, deadline: float, max_bytes: int
    ) -> StartingValues:
        """Return better multipliers than this feasible α. Its gradient g is computed if it is None."""
        dual = self._dual
        self._deadline = deadline
        # Two fifths of the memory are for rows of K, two for the factor, and one for the path.
        cache_bytes = 2 * max_bytes // 5
        self._factor_bytes = cache_bytes
        self._path_bytes = cache_bytes // 2
        dual.start(alpha, g, gradient_error, cache_bytes)

        seconds_per_round = SECONDS_PER_BAND_ENTRY * float((dual.row_widths + ROW_OVERHEAD).sum())
        is_time_short = self._seconds_left() < min(seconds_per_round, INTERACTIVE_SECONDS)
        self.gave_up = is_time_short and not dual.is_optimal()
        if self.gave_up:
            looks_right = self._solve_patches()
            if not looks_right:
                dual.sweep(SWEEPS_IN_FIRST_ROUND, deadline)
        else:
            self._run_rounds()
        return dual.finish()

    def _seconds_left(self) -> float:
        return self._deadline - time.perf_counter()

    def _run_rounds(self) -> None:
        for round_number in range(MAX_ROUNDS):
            if self._dual.is_optimal() or self._unfinished_paths == MAX_UNFINISHED_PATHS:
                return
            sweep_count = SWEEPS_IN_FIRST_ROUND if round_number == 0 else SWEEPS_IN_LATER_ROUNDS
            self._dual.sweep(sweep_count, self._deadline)
            outcome = self._try_newton_step()
            while outcome == _NewtonOutcome.NEEDS_TILES:
                for _ in range(TILINGS_PER_ATTEMPT):
                    self._solve_tiles()
                outcome = self._try_newton_step()
            if outcome == _NewtonOutcome.IMPOSSIBLE:
                return

    def _try_newton_step(self) -> _NewtonOutcome:
        """Move all free multipliers at once, unless that is impossible or tiles should come first."""
        dual = self._dual
        free = dual.free_points()
        if self._seconds_left() < 0 or len(free) < 2:
            return _NewtonOutcome.IMPOSSIBLE
        factor = factorise(dual.gamma, dual.X[free], dual.axis, self._jitter, self._factor_bytes)
        if factor is None:
            return _NewtonOutcome.IMPOSSIBLE

        u, g, low, high, group, _ = dual.variables
        free_variables = Variables(u[free], g[free], low[free], high[free], group[free], dual.estimate_b())
        try:
            path = NewtonPath(factor, free_variables, dual.sum_errors(u))
        except np.linalg.LinAlgError:
            return _NewtonOutcome.IMPOSSIBLE
        bounds_ahead = path.count_bounds_ahead()

        was_clipped = False
        if bounds_ahead > FEW_BOUNDS and self._does_clipping_work:
            was_clipped = self._try_clipped_step(free, path)
            self._does_clipping_work = was_clipped
        if not was_clipped:
            if self._tilings_left > 0 and bounds_ahead * factor.bandwidth > MAX_PATH_COST:
                return _NewtonOutcome.NEEDS_TILES
            has_reached_end = path.follow(self._deadline, self._path_bytes)
            if not has_reached_end:
                self._unfinished_paths += 1
            dual.set_multipliers(free, path.u)

        jitter_factor = JITTER_FACTOR_AFTER_BOUNDS if bounds_ahead > 0 else JITTER_FACTOR_AFTER_FULL_STEP
        self._jitter = max(self._jitter * jitter_factor, MIN_JITTER)
        self._tilings_left = MAX_TILINGS
        return _NewtonOutcome.STEP_TAKEN

    def _try_clipped_step(self, free: Ints, path: NewtonPath) -> bool:
        """Take the whole Newton step, clipped at the bounds. Undo it and return False if it gains too little.

        It gains nearly as much as the full step where the points lie far apart.
        """
        variables = self._dual.variables
        u, g = variables.u, variables.g
        b = self._dual.estimate_b()[variables.group[free]]
        old_u = u[free]
        old_residuals = g[free] - b
        self._dual.set_multipliers(free, path.clipped_end())

        # The dual is quadratic, so a step gains its length times the mean of the slopes at its two ends.
        twice_clipped_gain = (u[free] - old_u) @ (old_residuals + g[free] - b)
        twice_full_gain = path.d @ old_residuals
        if twice_clipped_gain > MIN_CLIPPED_GAIN * twice_full_gain:
            return True
        self._dual.set_multipliers(free, old_u)
        return False

    def _solve_tiles(self) -> None:
        """Split the points into tiles, and solve each tile while the others are held fixed.

        Where f is flat along the margin, thousands of points enter and leave the free set. Within a small
        tile, each such change costs little.
        """
        dual = self._dual
        max_tile_size = FREE_POINTS_PER_TILE * len(dual.X) // len(dual.free_points())
        tolerance = min(
            SUBSET_TOLERANCE * dual.decision_scale, TILE_VIOLATION_SHARE * dual.violations().max()
        )
        self._tiling_count += 1
        self._tilings_left -= 1
        for tile in split_into_tiles(dual.X, max_tile_size, self._tiling_count):
            if self._seconds_left() >= 0:
                dual.solve_subset(tile, tolerance, self._deadline)
        if self._jitter > MIN_JITTER_FOR_TILES:
            self._jitter /= JITTER_DIVISOR_AFTER_TILES

    def _solve_patches(self) -> bool:
        """Solve for the points around the worst violations. Return True if no visible violation is left."""
        dual = self._dual
        invisible = INVISIBLE_VIOLATION * dual.decision_scale
        violations = dual.violations()
        for _ in range(MAX_PATCHES):
            violator_count = np.count_nonzero(violations > invisible)
            if not 0 < violator_count < MAX_VIOLATOR_SHARE * len(violations):
                break
            worst_point = dual.X[violations.argmax()]
            squared_distances = ((dual.X - worst_point) ** 2).sum(axis=1)
            nearest_points = np.argpartition(squared_distances, POINTS_PER_PATCH)[:POINTS_PER_PATCH]
            dual.solve_subset(nearest_points, SUBSET_TOLERANCE * dual.decision_scale, self._deadline)
            violations = dual.violations()
        return bool(violations.max() <= invisible)


def make_head_start(dual: Dual, C: Floats, gamma: float, X: Floats) -> BandedHeadStart | None:
    """Return a head start for this problem, or None where the general solver is better off alone."""
    if len(X) < MIN_POINTS:
        return None
    if dual.decision_scale is not None and not C.max() <= MAX_LARGEST_TERM * dual.decision_scale:
        return None
    if gamma * X.var(axis=0).max() < MIN_VARIANCE:  # This quick test spares the sorting below.
        return None
    # Points within the kernel's width of each other look much alike to it, so few of them can be free.
    cells = np.floor(X * math.sqrt(gamma))
    if len(np.unique(row_keys(cells))) < MIN_OCCUPIED_CELLS:
        return None
    return BandedHeadStart(SortedDual(dual, C, gamma, X))
