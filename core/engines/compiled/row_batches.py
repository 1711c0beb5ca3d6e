"""Fills the kernel cache in batches, because rows of wide data cost far less together than one by one.

SMO asks for one row at a time, and nobody knows which will be next. So `batched_smo` turns this round: it
loads the rows of the points that violate the KKT conditions most, and lets SMO choose only among the points
whose rows are loaded. When those have little left to gain, it loads the next batch. Wen, Shi, Li, He and Chen
choose their batches in the same way, in "ThunderSVM" (2018).

Rows of narrow data are left to be computed when they are needed. `state` explains I_up and I_low.
"""

import time
from collections.abc import Iterator

import numpy as np

from core.arrays import Ints, Mask
from core.engines.compiled.cache import NOT_CACHED, KernelCache, store_rows
from core.engines.compiled.matrix_products import ROWS_PER_PRODUCT, KernelRows
from core.engines.compiled.rounds import measure, rough_tolerance
from core.engines.compiled.smo import smo_burst
from core.engines.compiled.state import EXCLUDED, State
from core.engines.compiled.work import work_for_next_call
from core.engines.compiled.workspace import Workspace
from core.engines.dual_solver import RunSettings
from core.engines.tolerances import MIN_CURVATURE

MIN_NUMBERS = 300_000
"""Inputs with fewer numbers than this stay in the processor's cache, and single rows are fast enough."""

# A batch is this share of the rows that are loaded already, so that few are wasted if few are needed.
_BATCH_SHARE = 0.3
_MIN_BATCH_SIZE = 16

_VIOLATION_SHARE = 0.3  # SMO works on the loaded rows until the pair violation has fallen to this share.


class RowLoader:
    """Loads rows of K into a cache."""

    def __init__(self, cache: KernelCache) -> None:
        self._cache = cache
        self.kernel_rows = KernelRows(cache.program)
        self._input_count = len(cache.slot_of_input)  # In regression, this is half the number of points.
        # A batch must not push its own rows, or most of the others, out of the cache.
        self.max_batch_size = min(ROWS_PER_PRODUCT, len(cache.input_of_slot) // 2)
        is_large = cache.program.columns.size >= MIN_NUMBERS
        self.loads_batches = self.kernel_rows.is_wide and is_large and self.max_batch_size >= _MIN_BATCH_SIZE

    def load(self, points: Ints) -> None:
        """Compute and store those rows of these points that are missing. They must fit in one batch."""
        if not self.loads_batches:
            return
        inputs = np.unique(points % self._input_count)
        missing_inputs = inputs[self._cache.slot_of_input[inputs] == NOT_CACHED]
        rows = np.empty((len(missing_inputs), self._input_count))
        self.kernel_rows.fill(missing_inputs, 0, rows)
        store_rows(self._cache, missing_inputs, rows)

    def in_batches(self, points: Ints) -> Iterator[slice]:
        """Yield consecutive slices of `points`. Before each, load the rows of its points."""
        batch_size = self.max_batch_size if self.loads_batches else ROWS_PER_PRODUCT
        for start in range(0, len(points), batch_size):
            batch = slice(start, start + batch_size)
            self.load(points[batch])
            yield batch

    def is_missing(self, point_count: int) -> Mask:
        """Return which of the points have no row in the cache."""
        return np.tile(self._cache.slot_of_input == NOT_CACHED, point_count // self._input_count)

    def load_violators(self, state: State, count: int, min_violation: float) -> None:
        """Load up to this many rows, for the points at the two ends of each group's violations.

        A point counts only if it forms a pair that violates the KKT conditions by more than `min_violation`.
        """
        is_missing = self.is_missing(len(state.g))
        count_per_end = min(count, self.max_batch_size) // (2 * len(state.up_penalty))
        chosen = []
        for up_penalty, low_penalty in zip(state.up_penalty, state.low_penalty, strict=True):
            up_scores = up_penalty + state.g
            low_scores = low_penalty - state.g
            for scores, partner_scores in ((up_scores, low_scores), (low_scores, up_scores)):
                points = np.flatnonzero(is_missing & (scores + partner_scores.max() > min_violation))
                if len(points) > count_per_end:
                    points = points[np.argpartition(-scores[points], count_per_end)[:count_per_end]]
                chosen.append(points)
        self.load(np.concatenate(chosen))


def _restrict_to_next_batch(workspace: Workspace, loader: RowLoader, tolerance: float) -> None:
    """Load the worst violators' rows, and take all points without a row out of I_up and I_low."""
    state = workspace.state
    wanted_size = max(_MIN_BATCH_SIZE, int(_BATCH_SHARE * workspace.cache.counters.touched_slots))
    loader.load_violators(state, wanted_size, tolerance)
    penalty = EXCLUDED * loader.is_missing(len(state.g))
    np.minimum(state.up_penalty, penalty, out=state.up_penalty)
    np.minimum(state.low_penalty, penalty, out=state.low_penalty)


def batched_smo(
    workspace: Workspace,
    loader: RowLoader,
    settings: RunSettings,
    max_steps: int,
    deadline: float,
    tolerance_share: float = 1.0,
) -> None:
    """Take SMO steps until α is within this share of the rough tolerance, or steps or time run out."""
    state, cache, gradient, _ = workspace
    min_curvature = MIN_CURVATURE * settings.typical_kernel_value
    steps_left = max_steps
    can_go_on = steps_left > 0
    while True:
        measurement = measure(state, gradient.target, settings)  # This also restores I_up and I_low.
        final_tolerance = max(measurement.tolerance, tolerance_share * rough_tolerance(settings, measurement))
        is_close = not measurement.pair_violation > final_tolerance
        if is_close or not can_go_on or measurement.dual_value > settings.max_dual_value:
            return

        tolerance = _VIOLATION_SHARE * measurement.pair_violation
        if loader.loads_batches:
            _restrict_to_next_batch(workspace, loader, tolerance)
        work_limit = cache.counters.work + work_for_next_call(deadline)
        steps = smo_burst(state, cache, gradient, steps_left, min_curvature, tolerance, work_limit)
        steps_left -= steps
        can_go_on = steps > 0 and steps_left > 0 and time.perf_counter() <= deadline
