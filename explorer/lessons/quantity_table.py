"""The table of all quantities that a lesson can quote, as in {{margin}}, or ask a question about.

The names in `QUANTITIES` are part of the lesson format, and docs/lessons.md lists them. A quantity is
measured on a `Context`, which holds the scene and fits its selected panel on demand: `context.solved_model`
is the fitted model, and `context.fit` is its one two-class SVM.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from core.analysis.feature_maps import MemoryUse
from core.analysis.nu_bounds import nu_bounds
from core.analysis.spectrum import Spectrum
from core.models.fit import AlphaState
from explorer.lessons import measurements
from explorer.lessons.measurements import from_smo_step, single_machine, true_distribution, without_noise
from explorer.plane.coefficients import b_for_display
from explorer.plane.panel_setup import largest_nu
from explorer.ui.number_format import format_number, format_percent
from explorer.views.baselines.leave_one_out import panel_leave_one_out_error
from explorer.views.baselines.methods import METHODS, direction_spread, least_signed_distance
from explorer.views.context import Context
from explorer.views.feature_space import taylor
from explorer.views.kernel import gram, memory
from explorer.views.optimisation import descent, replay
from explorer.views.optimisation.dual_by_hand import read_trial
from explorer.views.strings import classifier


def _two_digits(value: float) -> str:
    return format_number(value, 2)


def _three_digits(value: float) -> str:
    return format_number(value, 3)


def _six_digits(value: float) -> str:
    return format_number(value, 6)


class Quantity(NamedTuple):
    """A number that can be measured on a scene."""

    # Its name in a sentence such as "the margin is 0.5". Symbols such as @w follow the user's notation.
    title: str
    # Where the number does not exist, this returns None or NaN, or raises an InputError.
    measure: Callable[[Context], float | None]
    format_value: Callable[[float], str] = _three_digits

    @property
    def is_percentage(self) -> bool:
        """Whether the value is a share from 0 to 1, which is shown and typed in per cent."""
        return self.format_value is format_percent


def _percentage(title: str, measure: Callable[[Context], float | None]) -> Quantity:
    """Return a quantity whose value is a share from 0 to 1, and is shown in per cent."""
    return Quantity(title, measure, format_percent)


_PANEL = {
    "points": Quantity("the number of points", lambda context: len(context.scene.points)),
    "C": Quantity("C", measurements.effective_C),
    "nu": Quantity("ν", lambda context: context.scene.panel.nu),
    "nu_share": _percentage("ν", lambda context: context.scene.panel.nu),
    "largest_nu": Quantity("the largest ν", lambda context: largest_nu(context.scene, context.scene.active)),
    "gamma": Quantity("γ", lambda context: getattr(context.formulation.kernel, "gamma", None)),
    # The dimension of the feature space, for inputs with the plane's two coordinates.
    "dimension": Quantity(
        "the number of features", lambda context: context.scene.panel.parsed_kernel.dimension(2)
    ),
    "machines": Quantity("the number of machines", lambda context: len(context.solved_model.machines)),
}

_FIT = {
    "b": Quantity("@b", lambda context: b_for_display(single_machine(context))),
    "norm": Quantity("‖@w‖", lambda context: single_machine(context).norm_w),
    "margin": Quantity("the margin", lambda context: context.fit.margin),
    "penalty": Quantity("½‖@w‖²", lambda context: single_machine(context).norm_w_squared / 2),
    "slack": Quantity("Σξ", measurements.total_slack),
    "hinge": Quantity("the mean hinge loss", lambda context: without_noise(context.fit.mean_hinge_loss)),
    "objective": Quantity("the objective", lambda context: context.fit.primal),
    "primal": Quantity("the primal value", lambda context: context.fit.primal, _six_digits),
    "dual": Quantity("the dual value", lambda context: context.fit.dual, _six_digits),
    "hull_distance": Quantity("the distance between the hulls", measurements.hull_distance),
    # Only some kinds of model have these two.
    "epsilon": Quantity("ε", lambda context: getattr(context.solved_model, "epsilon", None)),
    "rho": Quantity("ρ", lambda context: getattr(context.solved_model, "rho", None)),
}

_MULTIPLIERS = {
    "support": Quantity("the number of support vectors", lambda context: len(context.solved_model.support)),
    "free": Quantity(
        "the number of free support vectors", partial(measurements.count_multipliers, state=AlphaState.FREE)
    ),
    "bounded": Quantity(
        "the number of bounded support vectors",
        partial(measurements.count_multipliers, state=AlphaState.AT_C),
    ),
    "idle": Quantity(
        "the number of points with α = 0", partial(measurements.count_multipliers, state=AlphaState.ZERO)
    ),
    "support_share": _percentage(
        "the share of support vectors",
        lambda context: len(context.solved_model.support) / len(context.solved_model.alpha),
    ),
    "slack_share": _percentage(
        "the share of points with slack", lambda context: nu_bounds(context.solved_model).share_with_slack
    ),
    "alpha_sum": Quantity("Σα", lambda context: float(context.fit.alpha.sum())),
    "positive_sum": Quantity("Σα of the class +1", partial(measurements.class_alpha_sum, label=1)),
    "negative_sum": Quantity("Σα of the class −1", partial(measurements.class_alpha_sum, label=-1)),
}

_ERRORS = {
    "training_error": _percentage("the training error", measurements.training_error),
    "rmse": Quantity("the training RMSE", measurements.training_rmse),
    "test_error": _percentage("the test error", measurements.held_out_error),
    "all_test_error": _percentage(
        "the test error on all columns", measurements.held_out_error_on_all_columns
    ),
    "cv_error": _percentage(
        "the cross-validated error", partial(measurements.cross_validated_error, on_all_columns=False)
    ),
    "all_cv_error": _percentage(
        "the cross-validated error on all columns",
        partial(measurements.cross_validated_error, on_all_columns=True),
    ),
    "true_error": _percentage(
        "the true error", lambda context: true_distribution(context).error(context.fit)
    ),
    "bayes_error": _percentage("the Bayes error", lambda context: true_distribution(context).bayes_error),
    "leave_one_out": _percentage("the leave-one-out error", panel_leave_one_out_error),
    "precision": _percentage("the precision of the class +1", measurements.positive_precision),
    "recall": _percentage("the recall of the class +1", measurements.positive_recall),
}

_CHOSEN_POINTS = {
    # The point that was selected last.
    "point_yf": Quantity("y·f", measurements.selected_functional_margin),
    "point_slack": Quantity("the marked point's slack", measurements.selected_slack),
    "point_alpha": Quantity("the marked point's α", measurements.selected_alpha),
    # A support vector with 0 < α < C.
    "free_y": Quantity("a free support vector's label", measurements.free_vector_label),
    "free_dot": Quantity("⟨@w, x⟩ of a free support vector", measurements.free_vector_dot_product),
    # Two selected points.
    "pair_kernel": Quantity("@k(x, z)", measurements.pair_kernel_value),
    "pair_features": Quantity("⟨@phi(x), @phi(z)⟩", measurements.pair_feature_product),
}

# The probe is a marker that the user can drag to any place on the plane.
_PROBE = {
    "probe_f": Quantity("f at the purple square", measurements.probe_decision_value),
    "probe_p": _percentage("P(+1) at the purple square", measurements.probe_probability),
    "probe_distance": Quantity("the signed distance", partial(measurements.probe_distance, signed=True)),
    "probe_gap": Quantity("the distance", partial(measurements.probe_distance, signed=False)),
}


def _gram_spectrum(context: Context) -> Spectrum:
    """Return the eigenvalues of the Gram matrix, as its view shows them."""
    _sampled_rows, spectrum = gram.compute_spectrum(context)
    return spectrum


_GRAM_MATRIX = {
    "rank": Quantity("the Gram matrix's rank", lambda context: _gram_spectrum(context).rank),
    "least_eigenvalue": Quantity(
        "the least eigenvalue", lambda context: _gram_spectrum(context).smallest_eigenvalue
    ),
    "spectral_share": _percentage(
        "the three leading eigenvalues' share", lambda context: _gram_spectrum(context).leading_share(3)
    ),
}

# The replay view plays a recorded run of SMO. All but the first of these describe the frame that it shows.
_SMO = {
    "smo_steps": Quantity(
        "the number of steps", lambda context: replay.record_replay(context).frames[-1].steps
    ),
    "smo_step": Quantity("the step's number", lambda context: replay.current_frame(context).steps),
    "smo_dual": Quantity("the dual value", lambda context: replay.current_frame(context).dual),
    "smo_primal": Quantity("the primal value", lambda context: replay.current_frame(context).primal),
    "smo_slope": Quantity("yⱼ(Eᵢ − Eⱼ)", measurements.smo_slope),
    "smo_eta": Quantity("η", from_smo_step(lambda step: step.eta)),
    "smo_L": Quantity("L", from_smo_step(lambda step: step.L)),
    "smo_H": Quantity("H", from_smo_step(lambda step: step.H)),
    "smo_old_i": Quantity("the old αᵢ", from_smo_step(lambda step: step.old_i)),
    "smo_old_j": Quantity("the old αⱼ", from_smo_step(lambda step: step.old_j)),
    "smo_top": Quantity("αⱼ at the parabola's top", from_smo_step(lambda step: step.unclipped)),
    "smo_new_i": Quantity("the new αᵢ", from_smo_step(lambda step: step.new_i)),
    "smo_new_j": Quantity("the new αⱼ", from_smo_step(lambda step: step.new_j)),
}

# These describe the multipliers that the user sets by hand, not those of the fit.
_MULTIPLIERS_BY_HAND = {
    "hand_norm": Quantity("‖@w‖", lambda context: read_trial(context).norm),
    "hand_dual": Quantity("the dual value", lambda context: without_noise(read_trial(context).dual)),
    "hand_gap": Quantity("the gap", lambda context: without_noise(read_trial(context).gap)),
}


def _baseline_quantities() -> dict[str, Quantity]:
    """Return two quantities for each of the compared linear methods, such as "perceptron_nearest"."""
    quantities = {}
    for method in METHODS:
        quantities[f"{method}_nearest"] = Quantity(
            "the least distance", partial(least_signed_distance, method=method)
        )
        quantities[f"{method}_spread"] = Quantity(
            "the spread", partial(direction_spread, method=method), _two_digits
        )
    return quantities


def _memory_use(context: Context) -> MemoryUse:
    """Return how many numbers the primal and the kernel form store, for the sizes set in the memory view."""
    sizes = memory.read_size_settings(context)[0]
    return sizes.numbers_stored


_MEMORY = {
    "primal_training": Quantity(
        "what the primal form stores", lambda context: _memory_use(context).primal_training
    ),
    "kernel_training": Quantity(
        "what the kernel form stores", lambda context: _memory_use(context).kernel_training
    ),
    "primal_rule": Quantity("the primal rule's size", lambda context: _memory_use(context).primal_rule),
    "kernel_rule": Quantity("the kernel rule's size", lambda context: _memory_use(context).kernel_rule),
}

_OTHER_VIEWS = {
    "descent_primal": Quantity("the objective of gradient descent", descent.current_objective),
    # The error of the RBF kernel's truncated Taylor series.
    "taylor_error": Quantity("the largest error", lambda context: taylor.compute_series(context.scene).error),
    "string_kernel": Quantity("@k(s, t)", measurements.string_kernel_value),
    "string_f": Quantity("f of the new string", classifier.new_string_decision_value),
}

QUANTITIES: dict[str, Quantity] = {
    **_PANEL,
    **_FIT,
    **_MULTIPLIERS,
    **_ERRORS,
    **_CHOSEN_POINTS,
    **_PROBE,
    **_GRAM_MATRIX,
    **_SMO,
    **_MULTIPLIERS_BY_HAND,
    **_baseline_quantities(),
    **_MEMORY,
    **_OTHER_VIEWS,
}
