"""Builds the table of numbers beside a panel, such as its training error and its margin.

Which rows the table has depends only on the scene, and not on the model. So nothing moves on the page when
there is no fit: the values just turn into dashes. For that reason the rows are chosen first, each as a name
and a formatter. A formatter is a function that takes the model, and returns the row's value as text.

A machine is one fitted SVM. A model for many classes has several, and any other model has one.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from core.analysis.metrics import confusion_counts, precision_and_recall
from core.analysis.nu_bounds import nu_bounds
from core.models.fit import Status
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.regression import Regression
from explorer.plane.models import uses_nu
from explorer.plane.readout.error_rates import (
    error_name,
    format_error,
    held_out_error,
    slack_points_name,
    training_error,
)
from explorer.scene.panel import Panel
from explorer.scene.scene import Scene
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number, format_percent

PENDING = "…"
"""Stands for a value that is yet to be computed."""
NO_VALUE = "–"

_SUPPORT_VECTORS = "support vectors"
_DIGITS = 3
_MAX_RARE_SHARE = 0.2  # A class with at most this share of the points is rare.
_MIN_POINTS_FOR_RARE_CLASS = 20  # The first few points that a user places say nothing about the classes.
_MAX_CLASS_NAME_LENGTH = 24

# Each formatter takes the subclass of `Model` that the scene's task has, so its argument has no single type.
Formatters = dict[str, Callable[[Any], str]]
"""The formatter of each row by the row's name, in the order of the table."""


def statistics_table(
    scene: Scene, panel: Panel, model: Model | None, with_test: bool = True
) -> list[tuple[str, str]]:
    """Return the table's rows as (name, value). Without a model, each value is a dash.

    If `with_test` is false, the test error is not computed, and is shown as pending.
    """
    formatters = _error_rows(scene, with_test) | _task_rows(scene, panel)

    # The name of a row that shows a share of the points also says how the points are counted.
    share_names = {slack_points_name(scene)}
    if uses_nu(scene, panel):
        share_names.add(_SUPPORT_VECTORS)
    share_suffix = _how_shares_are_counted(scene, panel)

    rows = []
    for name, formatter in formatters.items():
        full_name = name + share_suffix if name in share_names else name
        value = NO_VALUE if model is None else formatter(model)
        rows.append((full_name, value))
    return rows


def _how_shares_are_counted(scene: Scene, panel: Panel) -> str:
    """Return the words that follow the name of a share, such as ", by weight". There may be none."""
    suffix = ""
    if not scene.points.is_unweighted or (scene.task == "classify" and panel.class_weight):
        suffix += ", by weight"
    if scene.mode == "many":
        suffix += ", per machine"
    return suffix


# Choosing the rows


def _error_rows(scene: Scene, with_test: bool) -> Formatters:
    """Return the rows with which the table starts: the training error, and the test error if there is one."""
    rows: Formatters = {error_name(scene): partial(_format_training_error, scene)}
    if len(scene.test) > 0:
        rows[error_name(scene, "test")] = partial(_format_test_error, scene, with_test)
    return rows


def _task_rows(scene: Scene, panel: Panel) -> Formatters:
    """Return the rows that follow the errors."""
    has_nu = uses_nu(scene, panel)
    mode = scene.mode
    if mode == "many":
        return _support_rows(scene, has_nu) | {"machines": _format_machine_count}
    if mode == "novelty":
        return _novelty_rows()
    if mode == "regress":
        return _regression_rows(scene, has_nu)
    return _two_class_rows(scene, panel, has_nu)


def _support_rows(scene: Scene, has_nu: bool) -> Formatters:
    """Return the number of support vectors, or with ν the two shares of the points that ν lies between."""
    if has_nu:
        return {slack_points_name(scene): _format_share_below_nu, _SUPPORT_VECTORS: _format_share_above_nu}
    return {_SUPPORT_VECTORS: _format_support_count}


def _novelty_rows() -> Formatters:
    # The share of outliers is not among these, because it is this task's training error.
    return {
        _SUPPORT_VECTORS: _format_share_above_nu,
        "ρ": _format_rho,
        in_notation("‖@w‖"): _format_norm_of_w,
    }


def _regression_rows(scene: Scene, has_nu: bool) -> Formatters:
    rows = _support_rows(scene, has_nu)
    if has_nu:
        rows["ε"] = _format_epsilon  # ν-regression finds ε by itself.
    else:
        rows[slack_points_name(scene)] = _format_share_with_slack
    rows[in_notation("‖@w‖")] = _format_norm_of_w
    return rows


def _two_class_rows(scene: Scene, panel: Panel, has_nu: bool) -> Formatters:
    """Return the rows for two classes. Recall and precision, if shown, take the room of ‖w‖ and the loss."""
    rows: Formatters = {}
    shows_rare_class = bool(panel.class_weight) or _is_unbalanced(scene)
    if shows_rare_class:
        rows |= _rare_class_rows(scene)
    rows |= _support_rows(scene, has_nu)

    margin_name = in_notation("margin 1/‖@w‖")
    if has_nu:
        rows["same as C ="] = _format_equivalent_C
        rows[margin_name] = _format_margin
    elif shows_rare_class:
        rows[margin_name] = _format_margin
    else:
        rows[in_notation("‖@w‖")] = _format_norm_of_w
        rows[margin_name] = _format_margin
        rows["mean hinge loss"] = _format_hinge_loss
    return rows


def _rarer_class(scene: Scene) -> int:
    """Return the index of the class with fewer points, or that of +1 if there are equally many."""
    positive_count = np.count_nonzero(scene.points.targets)
    negative_count = len(scene.points) - positive_count
    return 1 if positive_count <= negative_count else 0


def _is_unbalanced(scene: Scene) -> bool:
    """Return whether one of the two classes is so rare that a low error says little."""
    point_count = len(scene.points)
    rare_count = np.count_nonzero(scene.points.targets == _rarer_class(scene))
    return bool(point_count >= _MIN_POINTS_FOR_RARE_CLASS and 0 < rare_count <= _MAX_RARE_SHARE * point_count)


def _rare_class_rows(scene: Scene) -> Formatters:
    """Return the rows for the recall and the precision of the class with fewer points."""
    rare_class = _rarer_class(scene)
    name = scene.classes[rare_class]
    if len(name) > _MAX_CLASS_NAME_LENGTH:
        name = f"{name[: _MAX_CLASS_NAME_LENGTH - 1]}…"

    def format_recall(model: Model) -> str:
        _, recall = precision_and_recall(
            confusion_counts(scene.points.targets, model.predict_from_decision(model.f), 2)
        )
        return format_percent(recall[rare_class])

    def format_precision(model: Model) -> str:
        precision, _ = precision_and_recall(
            confusion_counts(scene.points.targets, model.predict_from_decision(model.f), 2)
        )
        return format_percent(precision[rare_class])

    return {f"recall of {name}": format_recall, f"precision of {name}": format_precision}


# The formatters


def _format_training_error(scene: Scene, model: Model) -> str:
    if scene.task == "novelty":
        return _format_share_below_nu(model)
    is_fitted_on_all_points = len(model.alpha) == len(scene.points)  # A view may show a fit on a subset.
    if is_fitted_on_all_points:
        return format_error(scene, training_error(scene, model))
    return format_percent(model.mistakes.mean())


def _format_test_error(scene: Scene, with_test: bool, model: Model) -> str:
    if not with_test:
        return PENDING
    return format_error(scene, held_out_error(scene, model))


def _format_support_count(model: Model) -> str:
    return f"{len(model.support):,} of {len(model.alpha):,}"


def _format_machine_count(model: Model) -> str:
    return str(len(model.machines))


def _format_share_with_slack(model: Model) -> str:
    return format_percent(nu_bounds(model).share_with_slack)


def _format_share_below_nu(model: Model) -> str:
    """Format the share of points with slack, as in "15.0% ≤ ν"."""
    if _has_zero_w(model):
        return NO_VALUE
    return _format_bounded_share(model, nu_bounds(model).share_with_slack, "≤ ν")


def _format_share_above_nu(model: Model) -> str:
    """Format the share of support vectors, as in "25.0% ≥ ν"."""
    if _has_zero_w(model):
        return NO_VALUE
    share = nu_bounds(model).share_of_support_vectors
    # If the tube has no width, the bound is certain only when every point is a support vector.
    if isinstance(model, Regression) and model.epsilon == 0 and share < 1:
        return format_percent(share)
    return _format_bounded_share(model, share, "≥ ν")


def _has_zero_w(model: Model) -> bool:
    return any(fit.w_is_zero for fit in model.machines)


def _format_bounded_share(model: Model, share: float, bound: str) -> str:
    """Format a share. The bound follows it only if the model is optimal, since it holds only there."""
    if model.status == Status.OPTIMAL:
        return f"{format_percent(share)} {bound}"
    return format_percent(share)


def _format_norm_of_w(model: Model) -> str:
    fit = model.machine
    return format_number(0.0 if fit.is_constant else fit.norm_w, _DIGITS)


def _format_margin(model: Model) -> str:
    return format_number(model.machine.margin, _DIGITS)


def _format_hinge_loss(model: Model) -> str:
    loss = round(model.machine.mean_hinge_loss, 9)  # A loss that is only a rounding error is shown as 0.
    return format_number(loss, _DIGITS)


def _format_equivalent_C(model: Model) -> str:
    """Format the C for which a C-SVM has the same solution as this ν-SVM."""
    if model.machine.w_is_zero:
        return NO_VALUE
    return format_number(model.machine.C, _DIGITS)


def _format_rho(model: Novelty) -> str:
    return format_number(model.rho, _DIGITS)


def _format_epsilon(model: Regression) -> str:
    return format_number(model.epsilon, _DIGITS)
