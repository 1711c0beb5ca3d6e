"""Computes those of a lesson's live numbers, such as {{probe_f}}, that take more than one short expression.

The table `QUANTITIES` gives these functions the names that lessons use. Each takes a `Context`, which holds
the scene and fits its selected panel on demand: `context.solved_model` is the fitted model, and `context.fit`
is its one two-class SVM. Where a number does not exist, the function returns None or raises an InputError.

The page asks for a text again whenever a part of the scene that was read for it changes. So a function reads
no more than it needs.
"""

import math
from collections.abc import Callable

import numpy as np

from core.analysis.hulls import closest_points
from core.analysis.metrics import confusion_counts, precision_and_recall
from core.analysis.true_distribution import TrueDistribution
from core.arrays import Floats
from core.errors import InputError
from core.kernels import Linear, Subsequence
from core.models.fit import AlphaState, Fit
from core.solver.textbook import Step
from explorer.data.extra_columns import find_extra_columns
from explorer.plane import readout
from explorer.plane.all_columns import cross_validated_errors
from explorer.plane.models import CROSS_VALIDATION_SECONDS
from explorer.views.context import Context
from explorer.views.feature_space import polynomial_features
from explorer.views.kernel import probe
from explorer.views.optimisation import duality, replay
from explorer.views.strings.shared_subsequences import compared_string_indices
from explorer.views.tuning import all_columns_view, probabilities
from explorer.views.tuning.column_choice import ChosenColumns
from explorer.views.tuning.tabs import FOLD_COUNT
from explorer.views.tuning.true_error import known_distribution

_KEPT_DECIMALS = 9


def without_noise(value: float) -> float:
    """Round a value so that a rounding error, such as a slack of 1e-16, is shown as 0."""
    return round(value, _KEPT_DECIMALS)


# The fit


def single_machine(context: Context) -> Fit:
    """Return the one SVM of a two-class, regression or one-class model. Many classes raise an InputError."""
    if context.scene.task == "classify":
        return context.fit
    return context.solved_model.machine


def effective_C(context: Context) -> float:
    """Return the panel's C. For a ν-SVM, return the C that its solution has."""
    if context.scene.panel.formulation == "c-svm":
        return context.scene.panel.cost
    return context.solved_model.machines[0].C


def total_slack(context: Context) -> float:
    """Return Σξ, in which each point's slack is multiplied by the point's weight."""
    return without_noise(float(context.formulation.point_weights @ context.solved_model.slack))


def hull_distance(context: Context) -> float | None:
    """Return the distance between the classes' convex hulls, for a linear SVM whose f is not constant."""
    fit = context.fit
    if not isinstance(fit.kernel, Linear) or fit.is_constant:
        return None
    return math.dist(*closest_points(fit))


def count_multipliers(context: Context, state: AlphaState) -> int:
    """Return the number of points whose α is in this state: at 0, free, or at C."""
    return int((context.solved_model.alpha_states == state).sum())


def class_alpha_sum(context: Context, label: int) -> float:
    """Return Σα over the points with this label, which is −1 or 1."""
    fit = context.fit
    return float(fit.alpha[label * fit.y > 0].sum())


# Errors


def training_error(context: Context) -> float | None:
    """Return the share of training points that the model gets wrong, or None for a regression."""
    if context.scene.task == "regress":
        return None
    return readout.training_error(context.scene, context.solved_model)


def training_rmse(context: Context) -> float | None:
    """Return a regression's root mean squared error on the training points, or None for another task."""
    if context.scene.task != "regress":
        return None
    return readout.training_error(context.scene, context.solved_model)


def held_out_error(context: Context) -> float | None:
    """Return the share of test points that the model gets wrong, or None for a regression."""
    if context.scene.task == "regress":
        return None
    return readout.held_out_error(context.scene, context.solved_model)


def held_out_error_on_all_columns(context: Context) -> float | None:
    """Return the test error of a classifier that is fitted on all of a table's columns, not just two."""
    extra_columns, _svm, model, _rows = all_columns_view.fit_on_all_columns(context)
    if context.scene.task != "classify":
        return None
    return all_columns_view.error_on_test_points(context.scene, extra_columns, model)


def cross_validated_error(context: Context, on_all_columns: bool) -> float | None:
    """Return a classifier's cross-validated error on the two plotted columns, or on all columns.

    The latter exists only if the points come from a table that has more columns than the two.
    """
    scene = context.scene
    if scene.task != "classify":
        return None
    extra_columns = find_extra_columns(scene)
    if extra_columns is None:
        if on_all_columns or context.interactive:
            return None
        experiment = ChosenColumns(scene, extra=None).experiment(int(FOLD_COUNT.default))
        return experiment.cross_validated_error(CROSS_VALIDATION_SECONDS).value
    errors = cross_validated_errors(scene, scene.active, extra_columns, context.interactive)
    if errors is None:  # During a drag there is no time to compute them.
        return None
    error_on_plotted, error_on_all = errors
    return error_on_all if on_all_columns else error_on_plotted


def true_distribution(context: Context) -> TrueDistribution:
    """Return the distribution from which the points were generated. Raise an InputError if it is unknown."""
    distribution = known_distribution(context.scene)
    if distribution is None:
        raise InputError("The points have no known density.")
    return distribution


def positive_precision(context: Context) -> float:
    """Return the precision of the class +1 on the training points."""
    precisions, _recalls = _precisions_and_recalls(context.fit)
    return float(precisions[1])


def positive_recall(context: Context) -> float:
    """Return the recall of the class +1 on the training points."""
    _precisions, recalls = _precisions_and_recalls(context.fit)
    return float(recalls[1])


def _precisions_and_recalls(fit: Fit) -> tuple[Floats, Floats]:
    """Return the precisions and the recalls. In each array, index 0 is the class −1 and index 1 is +1."""
    return precision_and_recall(confusion_counts(fit.y > 0, fit.f > 0, 2))


# The point that was selected last


def selected_functional_margin(context: Context) -> float | None:
    """Return y·f(x) of the point that was selected last."""
    if not context.scene.selected:
        return None
    return _at_last_selected(context, context.fit.y * context.fit.f)


def selected_slack(context: Context) -> float | None:
    """Return the slack ξ of the point that was selected last."""
    if not context.scene.selected:
        return None
    return _at_last_selected(context, context.solved_model.slack)


def selected_alpha(context: Context) -> float | None:
    """Return the multiplier α of the point that was selected last."""
    if not context.scene.selected:
        return None
    return _at_last_selected(context, context.solved_model.alpha)


def _at_last_selected(context: Context, value_per_point: Floats) -> float:
    row = context.scene.selected_rows[-1]
    return without_noise(float(value_per_point[row]))


# A free support vector, which has 0 < α < C. It is the selected point, if that is free.


def free_vector_label(context: Context) -> float:
    """Return the label y of a free support vector."""
    return context.fit.y[_free_vector_row(context)]


def free_vector_dot_product(context: Context) -> float:
    """Return ⟨w, x⟩ = f(x) − b of a free support vector."""
    fit = context.fit
    return fit.f[_free_vector_row(context)] - fit.b


def _free_vector_row(context: Context) -> int:
    row = duality.find_free_support_vector(context)
    if row is None:
        raise InputError("No support vector is free.")
    return row


# A selected pair of points, x and z, or of strings


def pair_kernel_value(context: Context) -> float:
    """Return k(x, z), as the kernel computes it."""
    gram_matrix = context.svm.kernel(_selected_pair(context))
    return float(gram_matrix[0, 1])


def pair_feature_product(context: Context) -> float | None:
    """Return ⟨φ(x), φ(z)⟩ from the explicit features, or None unless the kernel is a polynomial."""
    polynomial = polynomial_features.as_polynomial(context.svm.kernel)
    if polynomial is None:
        return None
    feature_rows = polynomial.features(_selected_pair(context))
    return math.fsum(np.prod(feature_rows, axis=0))


def _selected_pair(context: Context) -> Floats:
    """Return x and z as the two rows of an array."""
    X = context.svm.X
    rows = list(polynomial_features.chosen_pair(context.scene))
    return np.asarray(X[rows], float)


def string_kernel_value(context: Context) -> float:
    """Return the subsequence kernel's value, not normalised, for the two strings chosen in its view."""
    strings = context.scene.strings
    i, j = compared_string_indices(context.scene)
    kernel = Subsequence(strings.q, strings.decay)
    gram_matrix = kernel(np.array([strings.texts[i], strings.texts[j]], object))
    return float(gram_matrix[0, 1])


# The probe, which is a marker that the user can drag to any place on the plane


def probe_decision_value(context: Context) -> float:
    """Return f at the probe."""
    machine = single_machine(context)
    _position, inputs = probe.read_probe(context)
    return float(machine.decision(inputs)[0])


def probe_probability(context: Context) -> float:
    """Return the calibrated probability of the class +1 at the probe."""
    fit = context.fit
    _position, inputs = probe.read_probe(context)
    f = fit.decision(inputs)
    class_probabilities = probabilities.calibrate_panel(context)(f[:, None])
    return float(class_probabilities[0, 1])


def probe_distance(context: Context, signed: bool) -> float | None:
    """Return the probe's distance from the boundary: f/‖w‖ if it is signed, and otherwise |f|/‖w‖."""
    margin = context.fit.margin  # 1/‖w‖
    if margin is None or margin == 0:
        return margin
    f = probe_decision_value(context)
    return f * margin if signed else abs(f) * margin


# The step of SMO that the replay view shows. It changes two multipliers, αᵢ and αⱼ.


def from_smo_step(read_value: Callable[[Step], float]) -> Callable[[Context], float | None]:
    """Return a function that reads one value of the step, or gives None if the replay's frame has no step."""

    def measure_step(context: Context) -> float | None:
        step = replay.current_frame(context).step
        if step is None:
            return None
        return read_value(step)

    return measure_step


def smo_slope(context: Context) -> float | None:
    """Return yⱼ(Eᵢ − Eⱼ), the dual's slope in αⱼ before the step, or None if the frame has no step."""
    step = replay.current_frame(context).step
    if step is None:
        return None
    return context.svm.y[step.j] * (step.E_i - step.E_j)
