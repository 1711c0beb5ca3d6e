"""Chooses the remark that a panel shows about its fit, such as "No line separates these classes".

A panel shows at most one remark, so each function here tests for the most pressing problem first. A remark
may come with fixes. These are buttons that change a setting or the data to remove the problem.

A machine is one fitted SVM. A model for many classes has several, and any other model has one.
"""

import math
from typing import NamedTuple

import numpy as np

from core.analysis.sampling import stratified_sample
from core.kernels import RBF, Linear, Quadratic
from core.models.fit import Fit, Status
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.vote import Vote
from core.solver.hard_margin import find_hull_overlap
from explorer.data.scale_advice import dominating_column_notice
from explorer.plane.panel_setup import largest_nu
from explorer.scene.class_pair import pair_title
from explorer.scene.points import Points
from explorer.scene.protocol.frames import FixName
from explorer.scene.scene import Scene
from explorer.ui.notation import in_notation, remark_in_notation
from explorer.ui.number_format import format_number

POOR_TRAINING_ERROR = 0.25
"""Above this training error, the linear or the quadratic kernel is said not to suit the points."""

# A clash is two points of different classes in the same place.
_CLASH_TEXT = "Points with opposite labels lie in one place, and no boundary can separate them."
_MAX_POINTS_FOR_CLASH_REMARK = 200  # In a large set of rounded measurements, a clash is commonplace.
_MAX_CENTRED_OFFSET = 0.4  # the mean's distance from the origin, as a share of the points' spread
_MIN_RANGE_OF_F = 1.8  # An f that reaches from one margin to the other has a range of at least 2.
_MAX_POINTS_IN_OVERLAP_TEST = 200
_TOLERANCE = 1e-9


class Remark(NamedTuple):
    """What the user should know about a fit, and the fixes to offer. An empty text means no remark."""

    text: str = ""
    fixes: tuple[FixName, ...] = ()


def choose_remark(scene: Scene, index: int, model: Model) -> Remark:
    """Return the remark on the model of the panel at this index."""
    scaling_remark = _unscaled_columns_remark(scene, model)
    if scaling_remark.text:
        return scaling_remark

    is_two_class = type(model) is Model  # Each other task has a subclass.
    if is_two_class and not model.machine.w_is_zero:
        return _two_class_remark(scene.points, model.machine)

    text = remark_in_notation(model.remark)
    fit = model.machines[0]
    if isinstance(model, Vote) and model.remark_machine_index is not None:
        # The model's remark is about one of its machines, so the text says which.
        text = f"{pair_title(scene, model.pairs[model.remark_machine_index])}: {text}"
        fit = model.machines[model.remark_machine_index]

    if fit.w_is_zero:
        if isinstance(model, Novelty):
            return Remark(text, ("rbf",))
        return _zero_w_remark(scene, index, fit, text)
    if fit.needs_another_setting:
        return Remark(text, ("nearest",))
    if fit.status == Status.NOT_SEPARABLE:
        return Remark(text, ("finite-C",))
    return Remark(text)


def _unscaled_columns_remark(scene: Scene, model: Model) -> Remark:
    """Return a remark if one of a table's columns has so large a scale that it dominates the other."""
    table = scene.table
    if table is None or table.standardise or table.pca or model.status != Status.OPTIMAL:
        return Remark()
    text = dominating_column_notice(scene.inputs(scene.points), scene.axes)
    if not text:
        return Remark()
    return Remark(text, ("standardise",))


def _zero_w_remark(scene: Scene, index: int, fit: Fit, text: str) -> Remark:
    """Return the remark on a ν-SVM whose w is 0. A larger ν is offered only if the classes allow one."""
    can_raise_nu = scene.panels[index].nu < largest_nu(scene, index) * (1 - _TOLERANCE)
    if can_raise_nu:
        return Remark(text, ("larger-nu",))

    # The fit's remark may advise raising ν. It is replaced, and any title of a pair before it stays.
    prefix = text.removesuffix(remark_in_notation(fit.remark))
    text = prefix + remark_in_notation(fit.remark_at_largest_nu)
    if isinstance(fit.kernel, RBF):
        return Remark(text)
    return Remark(text, ("rbf",))


def _two_class_remark(points: Points, fit: Fit) -> Remark:
    """Return the remark on a fit for two classes."""
    if fit.status == Status.NOT_SEPARABLE:
        return _not_separable_remark(points, fit)
    if fit.needs_another_setting:
        return Remark(fit.remark, ("nearest",))
    if fit.status == Status.STOPPED_EARLY:
        return Remark(fit.remark)
    return _optimal_fit_remark(points, fit)


def _not_separable_remark(points: Points, fit: Fit) -> Remark:
    """Return the remark that says why no hard margin exists."""
    if points.has_conflicting_labels:
        text = f"{_CLASH_TEXT} Move one, or choose a finite C."
    elif isinstance(fit.kernel, Linear):
        text = "No line separates these classes, so no hard margin exists."
    else:
        text = fit.remark
    return Remark(text, ("finite-C",))


def _optimal_fit_remark(points: Points, fit: Fit) -> Remark:
    """Return the remark on a two-class fit that was solved, but whose picture may surprise the user."""
    has_clash = len(fit.y) <= _MAX_POINTS_FOR_CLASH_REMARK and points.has_conflicting_labels
    if isinstance(fit.kernel, Quadratic):
        clash_explains_fit = has_clash and fit.is_constant
        if not clash_explains_fit:
            kernel_remark = quadratic_kernel_remark(fit)
            if kernel_remark.text:
                return kernel_remark
    if has_clash:
        return Remark(f"{_CLASH_TEXT} At least one of them has slack.")
    if fit.remark:
        return Remark(remark_in_notation(fit.remark))
    if isinstance(fit.kernel, Linear) and _is_kernel_too_simple(fit) and _classes_overlap(fit):
        return Remark("No straight line separates these classes.")
    if fit.b_half_width <= _TOLERANCE:
        return Remark()
    return Remark(
        in_notation(f"Several values of @b are equally good. We take the middle of {format_b_interval(fit)}.")
    )


def quadratic_kernel_remark(fit: Fit) -> Remark:
    """Return why the quadratic kernel ⟨x, z⟩² does not suit the points, or an empty remark if it does."""
    X = fit.X
    mean = np.ones(len(X)) @ X / len(X)
    squared_offset = mean @ mean
    squared_spread = np.vdot(X, X) / len(X) - squared_offset  # the mean of ‖x − mean‖²
    if squared_offset > _MAX_CENTRED_OFFSET**2 * squared_spread:
        return Remark(
            "The data is off centre. This kernel treats x and −x alike, "
            "so its curves are centred on the origin.",
            ("centre", "full-quadratic"),
        )
    if _is_kernel_too_simple(fit):
        return Remark(
            "This kernel treats x and −x alike, so its curves are centred on the origin.",
            ("full-quadratic",),
        )
    return Remark()


def _is_kernel_too_simple(fit: Fit) -> bool:
    """Return whether the fit makes many errors, and a small C is not the reason.

    A small C keeps f from reaching both margins. The errors then say little about the kernel.
    """
    if fit.training_error <= POOR_TRAINING_ERROR:
        return False
    is_limited_by_C = not fit.is_constant and np.ptp(fit.f) < _MIN_RANGE_OF_F
    return not is_limited_by_C


def _classes_overlap(fit: Fit) -> bool:
    """Return True only if no line separates the classes. Weights or a small C can cause many errors too.

    Only a sample is tested, to keep a drag fast. No line separates all points if none separates some of them.
    """
    rows = stratified_sample(fit.y, _MAX_POINTS_IN_OVERLAP_TEST)
    X, y = fit.X[rows], fit.y[rows]
    return find_hull_overlap(X - X.mean(axis=0), y, deadline=math.inf) is not None


def format_b_interval(fit: Fit) -> str:
    """Return the interval of all optimal values of b as text, such as "[−0.5, 0.5]"."""
    low, high = fit.b - fit.b_half_width, fit.b + fit.b_half_width
    return f"[{format_number(low)}, {format_number(high)}]"
