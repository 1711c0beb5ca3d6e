"""The SVM dual, and the outer steps of solving it, which both engines share.

    maximise  Σ pᵢαᵢ − ½ Σ Σ αᵢαⱼyᵢyⱼKᵢⱼ   subject to  0 ≤ αᵢ ≤ Cᵢ,  with Σ αᵢyᵢ kept as it starts.

The gradient with respect to αᵢyᵢ is gᵢ = yᵢpᵢ − Σⱼ αⱼyⱼKᵢⱼ. Fan, Chen and Lin (2005) write it −yᵢ∇f(α)ᵢ. It
is also the b that would put point i exactly on its margin. The KKT conditions ask for a b such that

    b ≥ gᵢ  for each point whose αᵢyᵢ can rise (their set I_up), and
    b ≤ gᵢ  for each point whose αᵢyᵢ can fall (their set I_low).

Until α is optimal, the largest of the lower limits, m(α), lies above the smallest of the upper limits, M(α).
The difference m(α) − M(α) belongs to the "maximal violating pair", and is called the pair violation here.

Some more terms:

- The decision scale is the size of the decision function f, by which all errors are judged.
- The largest term is the largest α times the magnitude of K. Rounding errors in f grow with it.
- A kernel has explicit features if it is ⟨φ(x), φ(z)⟩ for a short vector φ that is written out.
- A group is a set of variables that keeps its own Σ αᵢyᵢ and has its own b. The ν formulations have two
  groups, one for each sign. All other problems have one.
- A start is cold if α says little about which multipliers will end up free, that is, between their bounds.
- A deadline is a value of `time.perf_counter()`.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.engines.program import Program
from core.engines.tolerances import EPSILON, TOLERANCE
from core.errors import InputError

LARGEST_KERNEL_VALUE = 1e100  # Its square, times C, must still be a finite number.
OVERFLOW_MESSAGE = (
    "The kernel's values overflow on these points. Lower the degree or γ, or standardise the data."
)

_MIN_TYPICAL_KERNEL_VALUE = 1e-100  # so that it can be divided by, even where K is 0
_MAX_GRADIENT_ERROR = 10 * TOLERANCE  # as a share of the decision scale. Beyond it, g is computed afresh.
_MAX_SUM_ERROR = 1e-14  # of Σ αᵢyᵢ, as a share of Σ αᵢ

# `climb` solves the problem in stages, in each of which the bounds are a share of the final ones.
_FIRST_STAGE_SIZE = 20  # In the first stage, C·K is this many times the decision scale.
_STAGE_FACTOR = 30.0  # Each stage has bounds this many times those of the stage before.
_MAX_STAGE_SHARE = 0.5  # A stage that would come closer than this to the final bounds is left out.
_STAGE_TOLERANCE = 0.5  # A stage is solved only roughly, since the next one will move the multipliers again.


class Outcome(IntEnum):
    """The reason why a solver stopped."""

    OUT_OF_TIME = 0
    CONVERGED = 1  # The KKT conditions hold, to the tolerance.
    STALLED = 2  # Further steps brought no progress.
    ABOVE_CEILING = 3  # A multiplier grew so large that rounding errors would swamp f.
    W_IS_ZERO = 4  # The dual value passed the one at which the caller takes w to be 0.


@dataclass(frozen=True, eq=False)
class Dual:
    """The dual problem without its bounds Cᵢ, which each start of a solver may give anew."""

    program: Program  # the kernel, together with its inputs
    y: Floats
    target: Floats  # yᵢpᵢ, which is also the gradient g at α = 0
    is_explicit: bool = False  # whether the program is a single dot product of explicit features
    groups: Ints | None = None  # each variable's group, 0 or 1. None if there is only one group.
    decision_scale: float | None = 1.0  # None if p = 0, where only the answer shows the size of f
    has_inputs_twice: bool = False  # whether the second half of the inputs repeats the first, as in SVR

    @property
    def group_count(self) -> int:
        return 1 if self.groups is None else 2

    @property
    def input_count(self) -> int:
        """The number of inputs, not counting those that a regression repeats."""
        return len(self.y) // 2 if self.has_inputs_twice else len(self.y)


class RunSettings(NamedTuple):
    """The scales of a problem, and the limits at which a run ends. Compiled code can take this tuple."""

    decision_scale: float
    has_linear_term: bool  # Without one, the decision scale is estimated from the present α instead.
    typical_kernel_value: float
    kernel_magnitude: float
    ceiling: float  # the limit on the largest term, as a multiple of the decision scale
    max_dual_value: float
    tolerance: float  # the limit on the pair violation, as a share of the decision scale


class Measurement(NamedTuple):
    """The numbers about the present α by which a run decides whether to go on."""

    pair_violation: float
    tolerance: float  # the pair violation that counts as optimal
    decision_scale: float
    largest_term: float
    dual_value: float


class RunResult(NamedTuple):
    """Why a run ended, and two numbers about the α at which it did."""

    outcome: Outcome
    decision_scale: float
    dual_value: float


class Optimality(NamedTuple):
    """What the multipliers say about b, and the sums from which the duality gap is computed."""

    b: float  # With two groups, this is the mean of their b.
    rho: float  # With two groups, this is half the difference of their b. With one, it is 0.
    b_half_width: float  # how far b may move either way. It is 0 if a multiplier is free.
    violation: float  # the largest violation of the KKT conditions at this b
    quadratic_term: float  # Σ Σ αᵢαⱼyᵢyⱼKᵢⱼ
    linear_term: float  # Σ pᵢαᵢ
    alpha_sum: float


class DualSolver(ABC):
    """Solves one `Dual`, for any number of bounds in turn: call `start`, perhaps `climb`, and then `solve`.

    Each engine has a subclass, which supplies the arrays below and the inner steps. The arrays are always
    changed in place.
    """

    C: Floats
    alpha: Floats
    g: Floats
    w: Floats  # Σ αᵢyᵢφ(xᵢ), from which g is read far more exactly. It is empty without explicit features.
    diagonal: Floats  # Kᵢᵢ
    total_change: Floats  # an array of one number: Σ |Δα| since g was last computed afresh

    def __init__(self, dual: Dual) -> None:
        """Measure the kernel. A subclass calls this once it has made the arrays and filled the diagonal."""
        self.dual = dual
        self.y = dual.y
        self.decision_scale = 1.0 if dual.decision_scale is None else float(dual.decision_scale)
        self._has_climbed = False

        magnitudes = np.abs(self.diagonal)
        self.largest_kernel_value = float(magnitudes.max())
        if not self.largest_kernel_value < LARGEST_KERNEL_VALUE:  # NaN fails this test too.
            raise InputError(OVERFLOW_MESSAGE)
        # This is the mean of Kᵢᵢ + Kⱼⱼ, and so the usual size of the curvature along a pair.
        self.typical_kernel_value = max(
            2 * float(magnitudes.sum()) / len(magnitudes), _MIN_TYPICAL_KERNEL_VALUE
        )
        self.kernel_magnitude = max(self.largest_kernel_value, self.typical_kernel_value)

    @abstractmethod
    def recompute_gradient(self, deadline: float = math.inf) -> bool:
        """Compute g and w afresh from α. Return False if the time ran out."""

    @abstractmethod
    def check_optimality(self, target: Floats, sums: Floats) -> Optimality:
        """Return b and the violation of the KKT conditions, where `sums` is Σⱼ αⱼyⱼKᵢⱼ at each point.

        This sets g to `target` − `sums`, and puts each multiplier that is within rounding of a bound onto it.
        """

    @abstractmethod
    def run(self, settings: RunSettings, deadline: float, is_cold: bool) -> RunResult:
        """Improve α until it is optimal, or until one of the limits is reached."""

    @property
    def gradient_error(self) -> float:
        """An upper bound on the rounding error that the updates have left in g."""
        return EPSILON * self.largest_kernel_value * float(self.total_change[0])

    @gradient_error.setter
    def gradient_error(self, error: float) -> None:
        self.total_change[0] = error / (EPSILON * self.kernel_magnitude)

    def start(self, C: Floats | float, alpha: Floats, g: Floats | None, deadline: float = math.inf) -> bool:
        """Set the bounds and a feasible α. Compute g unless it is given. Return False if time runs out."""
        self.C[:] = C
        self.alpha[:] = alpha
        if g is None or self.dual.is_explicit:  # Explicit features need w as well as g.
            return self.recompute_gradient(deadline)
        self.g[:] = g
        return True

    def solve(
        self,
        deadline: float = math.inf,
        ceiling: float = math.inf,
        max_dual_value: float = math.inf,
        is_cold: bool = False,
    ) -> Outcome:
        """Optimise α, and return the reason for stopping.

        The solver gives up when the largest term exceeds `ceiling` times the decision scale. It also stops,
        with the outcome W_IS_ZERO, when the dual value exceeds `max_dual_value`.
        """
        settings = self._run_settings(ceiling, max_dual_value, TOLERANCE)
        outcome = self._checked_run(settings, deadline, is_cold)
        if outcome != Outcome.CONVERGED:
            return outcome

        was_sum_wrong = self._has_climbed and self._repair_signed_sum()
        if was_sum_wrong or self.gradient_error > _MAX_GRADIENT_ERROR * self.decision_scale:
            return self._polish(settings, deadline)
        return outcome

    def climb(self, deadline: float, ceiling: float) -> bool:
        """Go from α = 0 to near the answer, by solving the problem with smaller bounds and raising them.

        A multiplier reaches a low bound in one step and a high bound in many, and much the same multipliers
        end at their bounds either way. Return False, and do nothing, if the bounds are small already or are
        too large for the ceiling.
        """
        final_C = self.C.copy()
        share = _FIRST_STAGE_SIZE * self.decision_scale / (self.typical_kernel_value * float(final_C.max()))
        if not 1 / ceiling < share < _MAX_STAGE_SHARE:
            return False

        self._has_climbed = True
        self.C[:] = final_C * share
        settings = self._run_settings(ceiling, math.inf, _STAGE_TOLERANCE)
        is_cold = True
        while share < 1:
            outcome = self._checked_run(settings, deadline, is_cold)
            if outcome != Outcome.CONVERGED or not (self.alpha == self.C).any():
                break
            if share * _STAGE_FACTOR < _MAX_STAGE_SHARE:
                factor = _STAGE_FACTOR
                share *= factor
            else:
                factor = 1 / share
                share = 1.0
            self._scale_up(factor, new_C=final_C * share)
            is_cold = False
        self.C[:] = final_C
        return True

    def _scale_up(self, factor: float, new_C: Floats) -> None:
        """Multiply α by the factor by which the bounds rise, and keep g and w in step with it."""
        is_at_bound = self.alpha == self.C
        self.C[:] = new_C
        self.alpha[:] = np.where(is_at_bound, self.C, self.alpha * factor)
        self.g[:] = self.dual.target - factor * (self.dual.target - self.g)
        self.w *= factor
        self.total_change *= factor

    def _polish(self, settings: RunSettings, deadline: float) -> Outcome:
        """Compute g afresh, without the rounding errors of its updates, and optimise once more."""
        self.recompute_gradient()
        outcome = self._checked_run(settings, deadline, is_cold=False)

        # A step too small to change α still changes g, which then looks better than it is. With explicit
        # features that is no fault, since w does hold such steps.
        resolution_of_f = EPSILON * self.largest_kernel_value * self.alpha.max()
        if not self.dual.is_explicit and resolution_of_f > TOLERANCE * self.decision_scale:
            self.recompute_gradient()
        return outcome

    def _run_settings(self, ceiling: float, max_dual_value: float, tolerance: float) -> RunSettings:
        return RunSettings(
            decision_scale=self.decision_scale,
            has_linear_term=self.dual.decision_scale is not None,
            typical_kernel_value=self.typical_kernel_value,
            kernel_magnitude=self.kernel_magnitude,
            ceiling=ceiling,
            max_dual_value=max_dual_value,
            tolerance=tolerance,
        )

    def _checked_run(self, settings: RunSettings, deadline: float, is_cold: bool) -> Outcome:
        """Call `run`, raise an error if it overflowed, and keep its estimate of the decision scale."""
        result = self.run(settings, deadline, is_cold)
        if not math.isfinite(result.dual_value):
            raise InputError(OVERFLOW_MESSAGE)
        if result.decision_scale != 0:  # Other code divides by the scale.
            self.decision_scale = result.decision_scale
        return result.outcome

    def _repair_signed_sum(self) -> bool:
        """Restore Σ αᵢyᵢ = 0 after a climb, and return whether the sum was wrong.

        Multipliers that climbed too high, and came down again, leave their rounding errors in the sum. The
        excess is taken from the multiplier that is furthest from its bounds, if it has room for that.
        """
        excess = float(self.alpha @ self.y)
        if abs(excess) < _MAX_SUM_ERROR * self.alpha.sum():
            return False
        distances_to_bounds = np.minimum(self.alpha, self.C - self.alpha)
        furthest = int(distances_to_bounds.argmax())
        if distances_to_bounds[furthest] > abs(excess):
            self.alpha[furthest] -= excess * self.y[furthest]
        return True
