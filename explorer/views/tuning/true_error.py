"""The "Confusion matrix, true error" view, which shows how good the classifier really is.

The student sees the training and test errors, the confusion matrix and the ROC curve. If the points come from
a generator whose density is known, the view adds the true error, which is the error on infinitely many new
points, and the Bayes error, which no classifier can beat. It then also draws the Bayes boundary on the plane.
This teaches that the training error is too optimistic, and that one number does not describe all mistakes.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.analysis.metrics import confusion_counts, roc_curve
from core.analysis.true_distribution import MIN_KNOWN_NOISE, TrueDistribution, generator_distribution
from core.arrays import Floats, Ints
from core.errors import InputError
from core.models.fit import Status
from core.models.model import Model
from core.models.vote import Vote
from explorer.plane import marks
from explorer.plane.contours import contour_lines
from explorer.plane.marks import Overlay
from explorer.plane.models import panel_model
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.points import Points
from explorer.scene.protocol.blocks import Note
from explorer.scene.protocol.frames import Line
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, facts, heading, main_figure, note, row
from explorer.ui.notation import remark_in_notation
from explorer.ui.number_format import format_percent
from explorer.ui.style import TINTS
from explorer.views.context import Context
from explorer.views.tuning.all_columns_view import fit_on_all_columns
from explorer.views.tuning.classification_charts import (
    DASHES,
    RocSeries,
    class_summary_table,
    confusion_chart,
    confusion_table,
    decision_histogram,
    roc_chart,
)
from explorer.views.tuning.column_choice import ALL_COLUMNS, ChosenColumns, all_columns_row
from explorer.views.tuning.evaluation_set import JUDGED_ON, judged_on_option
from explorer.views.view import View

# The columns and rows of the grid on which the Bayes boundary is traced. Each node costs a term for each
# Gaussian of the density, so a density with many of them gets the coarse grid.
_FINE_GRID = (160, 120)
_COARSE_GRID = (70, 50)
_GAUSSIANS_FOR_COARSE_GRID = 50  # in one class
_LABEL_CANDIDATES = 12  # the number of places along the boundary that are tried for its label, at most


class _Evaluation(NamedTuple):
    """The true classes of the test points or the training points, and a model's decision values for them."""

    classes: Floats  # as indices, from 0
    decision: Floats  # f for two classes. For more, it has a column for each class.


def known_distribution(scene: Scene) -> TrueDistribution | None:
    """Return the distribution that the scene's two classes were drawn from, or None if it is not known."""
    if scene.mode != "two":
        return None
    source = scene.source
    if source is None:
        return None
    return generator_distribution(source.generator, source.noise, source.seed)


def render(context: Context) -> Blocks:
    scene = context.scene
    columns = ChosenColumns.from_scene(scene)
    yield all_columns_row(scene)
    model = context.solved_model if columns.extra is None else fit_on_all_columns(context).model
    evaluations = _evaluations(columns, model)
    yield from _error_blocks(context, model, evaluations)

    judged_on = judged_on_option(has_test_points="test" in evaluations, training_title="Training points")
    set_name = judged_on.read(scene)
    yield heading(f"Mistakes on the {set_name} points")
    if len(judged_on.choices) > 1:
        yield row(judged_on.control(scene, "Judged on", tabs=True))

    evaluation = evaluations[set_name]
    counts = confusion_counts(
        evaluation.classes, model.predict_from_decision(evaluation.decision), len(scene.classes)
    )
    if isinstance(model, Vote):  # more than two classes
        yield from _many_class_blocks(scene, model, evaluation, counts)
    elif columns.extra is None:
        yield from _two_class_blocks(scene, evaluation, counts, _series_per_panel(context, set_name))
    else:
        series = RocSeries("ROC", evaluation.classes > 0, evaluation.decision, evaluation.decision > 0)
        yield from _two_class_blocks(scene, evaluation, counts, [series])
    if np.ptp(evaluation.classes) == 0:
        yield note("An ROC curve needs points of both classes.")
    yield columns.explanation()
    yield context.remark_note() if columns.extra is None else note(remark_in_notation(model.remark))


def _evaluations(columns: ChosenColumns, model: Model) -> dict[str, _Evaluation]:
    """Apply the model to the "training" points, and to the "test" points if there are any."""
    evaluations = {"training": _Evaluation(columns.scene.points.targets[columns.rows], model.f)}
    if columns.test_set is not None:
        evaluations["test"] = _Evaluation(columns.test_set.targets, model.decision(columns.test_set.X))
    return evaluations


def _error_blocks(context: Context, model: Model, evaluations: dict[str, _Evaluation]) -> Blocks:
    """Yield the errors that are known, and a note on the true error."""
    scene = context.scene
    truth = known_distribution(scene)

    errors = {f"{name} error": model.error(*evaluation) for name, evaluation in evaluations.items()}
    if truth is not None:
        errors["true error"] = truth.error(context.fit)
        errors["Bayes error"] = truth.bayes_error
    yield facts(*((name, format_percent(error)) for name, error in errors.items()))

    if truth is not None:
        yield _true_error_note(scene)
    elif scene.whole.mode == "two":  # and not just two classes of many, which the panel shows alone
        yield note(
            "The true error needs a known density: under Data, choose a generator other than Separable "
            f"and Checkerboard, with noise of at least {MIN_KNOWN_NOISE}."
        )


def _true_error_note(scene: Scene) -> Note | None:
    explanation = (
        "The true error is this SVM's error on new points. "
        "No classifier has less than the Bayes error, whose boundary is dashed on the plane."
    )
    if _has_edited_points(scene):
        return note(
            f"{explanation} The points have been edited: both refer to the generator, not to your edits."
        )
    return note(explanation, "quiet")


def _has_edited_points(scene: Scene) -> bool:
    """Tell whether the points differ from the generator's. Setting some aside for testing is no edit."""
    if scene.source is None:
        return False
    generated = _sorted_points(scene.source.draw())
    training = _sorted_points(scene.points)
    training_and_test = _sorted_points(scene.points, scene.test)
    return generated not in (training, training_and_test)


def _sorted_points(*point_sets: Points) -> list[tuple[float, float, float]]:
    """Return the coordinates and the class of all these points, in an order that depends only on those."""
    all_points: list[tuple[float, float, float]] = []
    for points in point_sets:
        all_points.extend(zip(points.x, points.y, points.target, strict=True))
    return sorted(all_points)


def _evaluate(scene: Scene, model: Model, set_name: str) -> _Evaluation:
    """Apply the model to the "test" or the "training" points."""
    if set_name == "test":
        return _Evaluation(scene.test.targets, model.decision(scene.test.X))
    return _Evaluation(scene.points.targets, model.f)


def _two_class_blocks(
    scene: Scene, evaluation: _Evaluation, counts: Ints, all_series: Iterable[RocSeries]
) -> Blocks:
    yield confusion_table(scene, counts)
    if np.isfinite(evaluation.decision).all():
        signs = 2 * evaluation.classes - 1
        histogram = decision_histogram(scene, signs, evaluation.decision)
        yield main_figure(histogram, roc_chart(all_series), look="low")


def _series_per_panel(context: Context, set_name: str) -> Iterator[RocSeries]:
    """Yield an ROC curve's data for each panel that has a model for the selected panel's two classes."""
    scene = context.scene
    panel_count = len(scene.panels)
    for index, dash in zip(range(panel_count), DASHES, strict=False):
        panel_scene = scene_for_panel(scene, index)
        if panel_scene.mode != "two" or panel_scene.class_pair != scene.class_pair:
            continue
        with suppress(InputError):  # A panel whose settings allow no fit has no curve.
            model = panel_model(scene, index, context.interactive)
            classes, f = _evaluate(scene, model, set_name)
            if model.status != Status.NOT_SEPARABLE:
                yield RocSeries(
                    name="ROC" if panel_count == 1 else f"panel {index + 1}",
                    is_positive=classes > 0,
                    scores=f,
                    is_predicted_positive=f > 0,
                    tint="ink" if index == scene.active else "muted",
                    dash=dash,
                )


def _many_class_blocks(scene: Scene, model: Vote, evaluation: _Evaluation, counts: Ints) -> Blocks:
    all_series = _series_per_class(scene, model, evaluation)
    roc_areas = [
        roc_curve(series.is_positive, series.scores).area if series.has_curve else None
        for series in all_series
    ]
    yield class_summary_table(scene, counts, roc_areas)
    yield main_figure(confusion_chart(scene, counts), roc_chart(all_series), look="low")
    yield note("Each curve is one class against the rest. Its marker is what the votes decide.", "quiet")


def _series_per_class(scene: Scene, model: Vote, evaluation: _Evaluation) -> list[RocSeries]:
    """Return an ROC curve's data for each class against the rest. Its scores are its decision values."""
    classes, decision = evaluation
    scores_by_class = dict(zip(model.classes.tolist(), decision.T, strict=True))
    no_scores = np.full(len(classes), np.nan)  # for a class that has no training points
    predicted_classes = model.predict_from_decision(decision)
    return [
        RocSeries(
            name=charts.escape_for_plotly(name[:12]),
            is_positive=classes == class_index,
            scores=scores_by_class.get(class_index, no_scores),
            is_predicted_positive=predicted_classes == class_index,
            tint=TINTS[class_index],
            symbol=charts.SYMBOLS[class_index],
        )
        for class_index, name in enumerate(scene.classes)
    ]


def overlay(context: Context) -> Overlay:
    """Draw the Bayes boundary on the plane, with its label, if the points' distribution is known."""
    truth = known_distribution(context.scene)
    if truth is None or context.window is None:
        return Overlay()
    boundary = _bayes_boundary(truth, context.window)
    position = _label_position(boundary, context.scene)
    if position is None:
        return Overlay([boundary])
    return Overlay([boundary, marks.label(position, "Bayes")])


@lru_cache(maxsize=16)
def _bayes_boundary(truth: TrueDistribution, window: Window) -> Line:
    """Return a dashed line along the places in the window where both classes are equally likely."""
    gaussian_count = len(truth.centres[0])
    columns, rows = _FINE_GRID if gaussian_count < _GAUSSIANS_FOR_COARSE_GRID else _COARSE_GRID
    xs, ys = window.grid(columns, rows)
    (boundary,) = contour_lines(xs, ys, truth.log_odds(xs, ys), (0.0,))
    return marks.polyline(boundary, width=3, dashed=True)


def _label_position(boundary: Line, scene: Scene) -> tuple[float, float] | None:
    """Return a place on the boundary that is far from the points, or None if too little of it is in view."""
    # None marks a break in the line.
    vertices = [
        (x, y) for x, y in zip(boundary.x, boundary.y, strict=True) if x is not None and y is not None
    ]
    stride = len(vertices) // _LABEL_CANDIDATES + 1
    left_to_right = sorted(vertices)[::stride]
    candidates = left_to_right[1:-1]  # At an end, the label could leave the window.
    if not candidates:
        return None

    def distance_to_nearest_point(position: tuple[float, float]) -> float:
        offsets = scene.points.X - position
        return float(np.hypot(*offsets.T).min(initial=np.inf))

    return sorted(candidates, key=distance_to_nearest_point)[-1]


VIEW = View(
    title="Confusion matrix, true error",
    summary="With ROC curves",
    group="Main views",
    render=render,
    overlay=overlay,
    options=(JUDGED_ON, ALL_COLUMNS),
    modes=("two", "many"),
)
