"""The "Probabilities" view, which turns the SVM's decision value f into a probability, by Platt scaling.

The student sees Platt's sigmoid from f to the probability, and a reliability diagram, which compares the
predicted probabilities with how often they came true. The plane shows the probabilities too. This teaches
that f is no probability by itself, and how to check whether a probability can be trusted.

A "machine" is one two-class SVM. A model of more than two classes (a `Vote`) has several machines, and each
of them has a sigmoid of its own.
"""

import numpy as np

from core.analysis.probability import CALIBRATION_OUT_OF_TIME, FOLDS, Calibration, Sigmoid, reliability_curve
from core.arrays import Floats
from core.models.model import Model
from core.models.vote import Vote
from explorer.plane.marks import Overlay
from explorer.plane.models import calibrate_cached
from explorer.scene.class_pair import pair_title
from explorer.scene.protocol.blocks import Chart
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, text
from explorer.ui.number_format import format_number
from explorer.ui.options import SwitchOption
from explorer.ui.style import TINTS, colour
from explorer.views.context import Context
from explorer.views.tuning.classification_charts import DASHES, MAX_CURVES_IN_LEGEND, decision_axis_limit
from explorer.views.tuning.evaluation_set import JUDGED_ON, judged_on_option
from explorer.views.view import View

MAX_POINTS = 1000  # Of more points, the sigmoid's chart shows a sample.
SHOW_RELIABILITY = SwitchOption("reliability", default=True)  # A lesson shows the sigmoid alone at first.

_SAMPLES_PER_SIGMOID = 120
_MAX_SIGMOIDS_IN_LEGEND = 6
_MAX_F = 1e100  # A larger |f| could overflow when it is multiplied by the sigmoid's slope.
_DECIMALS = 9  # Rounding to this many makes a rounding error show as 0.


def calibrate_panel(context: Context) -> Calibration:
    """Return the selected panel's model with its fitted sigmoids."""
    return calibrate_cached(context.scene, context.solved_model, context.formulation.key, context.interactive)


def render(context: Context) -> Blocks:
    scene = context.scene
    model = context.solved_model
    calibrated_model = calibrate_panel(context)

    judged_on = judged_on_option(len(scene.test) > 0, training_title="Cross-validated")
    set_name = judged_on.read(scene)
    if len(judged_on.choices) > 1:
        yield row(judged_on.control(scene, "Judged on", tabs=True))

    if set_name == "test":
        true_classes = scene.test.targets
        f = model.machine_values(scene.test.X)
    else:
        true_classes = scene.points.targets
        f = calibrated_model.held_out_values  # from fits that were not trained on the point
    probabilities = _probabilities_by_class(model, calibrated_model, f)

    shows_reliability = SHOW_RELIABILITY.read(scene)
    figures = [_sigmoid_chart(context, calibrated_model)]
    if shows_reliability:
        figures.append(_reliability_chart(scene, true_classes, probabilities))
    yield main_figure(*figures, look="low")

    if isinstance(model, Vote):
        combination = "coupled" if model.scheme == "ovo" else "scaled to the sum 1"
        yield note(
            f"Each machine has its own sigmoid, and their probabilities are {combination}. "
            "The likeliest class need not be the one that the votes decide on."
        )
    else:
        (sigmoid,) = calibrated_model.sigmoids
        yield from _formula_blocks(sigmoid)
    yield note(
        f"The sigmoid is fitted on f from {FOLDS}-fold cross-validation, "
        "since the training points' own f is too optimistic. "
        "Forecasts that can be trusted lie on the diagonal.",
        "quiet",
    )
    if calibrated_model.out_of_time and not context.interactive:  # After a drag it gets more time.
        yield note(CALIBRATION_OUT_OF_TIME)
    yield context.remark_note()


def _probabilities_by_class(model: Model, calibrated_model: Calibration, f: Floats) -> dict[int, Floats]:
    """Return, for each class's index, the probability of that class at each point.

    `f` has a row for each point and a column for each machine.
    """
    class_indices = model.classes.tolist() if isinstance(model, Vote) else [0, 1]
    probabilities = calibrated_model(np.nan_to_num(f).clip(-_MAX_F, _MAX_F))
    return dict(zip(class_indices, probabilities.T, strict=True))


def _formula_blocks(sigmoid: Sigmoid) -> Blocks:
    """Yield the sigmoid's formula, its coefficients, and the f at which the probability is ½."""
    is_constant = sigmoid.slope == 0
    if is_constant:
        midpoint_text = "–"
    else:
        midpoint = -sigmoid.intercept / sigmoid.slope
        midpoint_text = format_number(round(midpoint, _DECIMALS), 3)

    yield text(r"$P(y = +1 \mid x) = 1 / (1 + e^{-(A f(x) + B)})$")
    yield facts(
        ("A", format_number(sigmoid.slope, 3)),
        ("B", format_number(round(sigmoid.intercept, _DECIMALS), 3)),
        ("P = ½ where f =", midpoint_text),
    )
    if is_constant:
        yield note("On unseen points a larger f does not make +1 more likely, so P is a constant.")


def _sigmoid_chart(context: Context, calibrated_model: Calibration) -> Chart:
    """Return the chart of the probability as a function of f."""
    scene = context.scene
    model = calibrated_model.model
    sigmoids = calibrated_model.sigmoids
    limit = decision_axis_limit(np.concatenate([sigmoid.f for sigmoid in sigmoids]))
    f_grid = np.linspace(-limit, limit, _SAMPLES_PER_SIGMOID)

    if isinstance(model, Vote):
        y_title = "P(the class named first)"
        traces = _curve_per_machine(scene, model, sigmoids, f_grid)
    else:
        (sigmoid,) = sigmoids
        y_title = f"P({charts.escape_for_plotly(scene.classes[1][:20])})"
        curve = charts.line(f_grid, sigmoid(f_grid), "Platt's sigmoid", "accent", width=3.5)
        traces = [*_training_point_traces(context, sigmoid, limit), curve]

    x_axis = charts.axis("cross-validated f", showgrid=False, nticks=7)
    figure = charts.figure(traces, x_axis, _probability_axis(y_title), shapes=[charts.vertical_line(0)])
    return chart("sigmoid", figure, "The probability as a function of f")


def _curve_per_machine(
    scene: Scene, model: Vote, sigmoids: tuple[Sigmoid, ...], f_grid: Floats
) -> list[charts.Trace]:
    """Return each machine's sigmoid. Its colour shows its positive class, and its dash its negative class."""
    has_legend = len(model.pairs) <= _MAX_SIGMOIDS_IN_LEGEND
    curves = []
    for sigmoid, pair in zip(sigmoids, model.pairs, strict=True):
        dash_index = max(pair.negative, 0) % len(DASHES)  # In one-vs-rest, "the rest" has the index −1.
        curve = charts.line(
            f_grid, sigmoid(f_grid), tint=TINTS[pair.positive], width=2, dash=DASHES[dash_index]
        )
        if has_legend:
            curve |= {"name": charts.escape_for_plotly(pair_title(scene, pair)), "showlegend": True}
        curves.append(curve)
    return curves


def _training_point_traces(context: Context, sigmoid: Sigmoid, limit: float) -> list[charts.Trace]:
    """Return the points that the sigmoid was fitted on, each at its f, and at the height 0 or 1 by class."""
    scene = context.scene
    rows = context.sample_rows(MAX_POINTS)
    positions = np.column_stack([sigmoid.f.clip(-limit, limit), scene.points.targets])
    traces = charts.linked_points(scene, rows, positions[rows])
    return [trace | {"showlegend": False, "opacity": 0.8} for trace in traces]


def _reliability_chart(scene: Scene, true_classes: Floats, probabilities: dict[int, Floats]) -> Chart:
    """Return the reliability diagram, which has a marker for each bin of points with similar probabilities.

    The marker stands at their mean probability of a class, and at the share of them that has this class.
    Its size grows with the number of points in the bin.
    """
    class_styles = charts.group_by_class(scene, scene.points)
    class_indices = list(probabilities)
    if scene.mode == "two":
        class_indices = class_indices[1:]  # The first class's curve would only mirror the second's.
    has_legend = 2 < len(probabilities) <= MAX_CURVES_IN_LEGEND

    diagonal = charts.line([0, 1], [0, 1], tint="muted", width=1, dash="dot")
    traces = [diagonal]
    for class_index in class_indices:
        _, name, tint, symbol = class_styles[class_index]
        predicted, observed, counts = reliability_curve(
            probabilities[class_index], true_classes == class_index
        )
        sizes = 7 + 16 * np.sqrt(counts / counts.max())
        hover_texts = [
            f"{round(share * count)} of {count:,} points"
            for share, count in zip(observed, counts, strict=True)
        ]
        curve = charts.line(predicted, observed, tint=tint, width=2, text=hover_texts)
        curve |= {
            "mode": "lines+markers",
            "marker": {"size": sizes.tolist(), "symbol": symbol, "color": colour(tint), "opacity": 1},
            "hoverinfo": "text",
            "name": name,
            "showlegend": has_legend,
        }
        traces.append(curve)

    x_axis = _probability_axis("forecast probability")
    y_axis = _probability_axis(
        "share that is really +1" if scene.mode == "two" else "share that is of the class"
    )
    return chart("reliability", charts.figure(traces, x_axis, y_axis), "The reliability diagram")


def _probability_axis(title: str) -> charts.Settings:
    return charts.axis(title, range=[-0.06, 1.06], dtick=0.25)


def overlay(context: Context) -> Overlay:
    """Turn on the plane's layer of probabilities while this view is open."""
    return Overlay(layers=("probability",))


VIEW = View(
    title="Probabilities",
    summary="Platt's sigmoid, reliability",
    group="Advanced",
    render=render,
    overlay=overlay,
    updates_during_drag=False,
    options=(JUDGED_ON, SHOW_RELIABILITY),
    modes=("two", "many"),
)
