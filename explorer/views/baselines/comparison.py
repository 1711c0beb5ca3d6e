"""The "Perceptron, logistic, SVM" view, which compares three ways to separate two classes by a line.

The student sees the three lines on the plane, a table of their errors and margins, and one of three figures:
the methods' loss functions, their lines on resamples of the points, or the SVM's leave-one-out error. This
teaches that many lines separate the points, and what is gained by choosing the one with the widest margin.
"""

import math
from collections.abc import Sequence

from core.analysis.baselines import MAX_PERCEPTRON_VISITS
from core.kernels import Linear
from core.models.fit import find_misclassified
from explorer.data import generated_points
from explorer.data.replacing import replace_with_notice
from explorer.plane.marks import Overlay
from explorer.plane.panel_controls import set_kernel
from explorer.scene.protocol.blocks import Button, Table
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Data, Scene
from explorer.ui.blocks import Blocks, main_figure, note, row, table
from explorer.ui.controls import button
from explorer.ui.number_format import format_number
from explorer.ui.options import ChoiceOption
from explorer.views import tabs
from explorer.views.baselines.labelled_lines import labelled_lines
from explorer.views.baselines.leave_one_out import leave_one_out_blocks
from explorer.views.baselines.losses import losses_chart
from explorer.views.baselines.methods import (
    LINEAR_ONLY_MESSAGE,
    LOGISTIC_C_FOR_HARD_MARGIN,
    MAX_RESAMPLED_POINTS,
    METHODS,
    RESAMPLE_COUNT,
    baselines_use_sample,
    fitted_line,
    least_signed_distance,
)
from explorer.views.baselines.resampling import resampling_chart
from explorer.views.context import Context
from explorer.views.view import Requirement, View

# A teacher can reveal the methods one by one. Each choice adds a method to those before it.
LAST_METHOD = ChoiceOption(
    "baselines-shown",
    choices={"perceptron": "Perceptron", "logistic": "+ logistic", "all": "+ SVM"},
    default="all",
)
FIGURE = ChoiceOption(
    "baselines-figure", choices={"losses": "Losses", "wobble": "Resampling", "bound": "Leave one out"}
)


def render(context: Context) -> Blocks:
    scene = context.scene
    visible_methods = _visible_methods(scene)
    figure = FIGURE.read(scene)
    yield row(
        FIGURE.control(scene, "Figure", tabs=True),
        LAST_METHOD.control(scene, "Lines", tabs=True),
        look="toolbar",
    )
    yield context.remark_note()

    if figure == "bound":
        yield from leave_one_out_blocks(context)
    elif figure == "wobble":
        yield main_figure(resampling_chart(context, visible_methods), look="low")
        yield note(
            f"Each thin line is fitted to one of {RESAMPLE_COUNT} resamples, drawn with replacement "
            "within each class. The angle is their root mean square turn from the mean direction.",
            "quiet",
        )
        yield context.sampling_note(context.sample_rows(MAX_RESAMPLED_POINTS))
    else:
        yield main_figure(losses_chart(visible_methods), look="low")

    yield _comparison_table(context, visible_methods)
    yield note(_describe_baselines(context.svm.C), "quiet")


def _visible_methods(scene: Scene) -> list[str]:
    """Return the keys of the methods that have been revealed so far."""
    count = list(LAST_METHOD.choices).index(LAST_METHOD.read(scene)) + 1
    return list(METHODS)[:count]


def _comparison_table(context: Context, visible_methods: Sequence[str]) -> Table:
    X, y = context.svm.X, context.svm.y
    rows = []
    for key in visible_methods:
        f = fitted_line(context, key).decision(X)
        error_count = find_misclassified(y, f).sum()
        least_distance = least_signed_distance(context, key)
        rows.append([METHODS[key].name, f"{error_count:,}", format_number(least_distance, 3)])
    return table(["method", "errors", "least signed distance"], rows, "The lines compared")


def _describe_baselines(C: float) -> str:
    """Say how logistic regression and the perceptron are trained, when the SVM has this C."""
    if math.isfinite(C):
        logistic = "Logistic regression has the SVM's penalty and the same C."
    else:
        finite_C = format_number(LOGISTIC_C_FOR_HARD_MARGIN)
        logistic = f"Logistic regression has no minimum at C = ∞, so it takes C = {finite_C}."
    return (
        f"{logistic} The perceptron visits the standardised points in a shuffled order, until none is wrong "
        f"or for about {MAX_PERCEPTRON_VISITS:,} visits."
    )


def overlay(context: Context) -> Overlay:
    """Draw the visible methods' lines on the plane, and hide the panel's usual picture of its SVM."""
    if context.window is None:
        return Overlay()
    if FIGURE.read(context.scene) == "bound":  # That figure is about the SVM alone.
        return Overlay()
    lines = labelled_lines(context, _visible_methods(context.scene), context.window)
    return Overlay(lines, hides_solution=True, unfinished=baselines_use_sample(context))


def _example_data() -> Data:
    """Return the few separable points that the view loads in place of the app's opening example."""
    return generated_points.generate_scene("separable", size=16, seed=3).data


def _load_example(scene: Scene) -> Reaction:
    return replace_with_notice(scene, _example_data(), set_kernel(scene.active, "linear"))


def _shows_unchanged_example(scene: Scene) -> bool:
    return scene.points == _example_data().points and generated_points.has_default_names(scene)


def _buttons_for_other_kernel(scene: Scene) -> list[Button]:
    return [button("Use the linear kernel", set_kernel(scene.active, "linear"), look="primary")]


# What the view requires of the scene, and what it offers if that is missing.
NEED = Requirement(
    is_met=lambda scene: isinstance(scene.panel.parsed_kernel, Linear),
    reason=LINEAR_ONLY_MESSAGE,
    remedy_buttons=_buttons_for_other_kernel,
    remedy_for_example=_load_example,
    shows_view_example=_shows_unchanged_example,
)
VIEW = View(
    title="Perceptron, logistic, SVM",
    summary="Three lines, three losses",
    group="Advanced",
    render=render,
    overlay=overlay,
    requirement=NEED,
    updates_during_drag=False,
    options=(LAST_METHOD, FIGURE),
    tabs=tabs.BASELINES,
)
