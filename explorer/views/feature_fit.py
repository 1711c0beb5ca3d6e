"""Fits the selected panel's SVM on a table's own features, for the views of images and of words.

These views speak of single pixels and words, so they fit on the columns as the table has them, standardised
if the plane's are, and never on principal components. `svm-explorer fit` gives the same model.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.models.fit import Fit, Status
from core.models.model import Model
from explorer.data.feature_rows import FeatureRows, RowsOfPoints, find_feature_rows
from explorer.data.reading.choosing.scaling import Scaling, apply_scaling, learn_scaling
from explorer.plane.all_columns import gamma_factor, with_scaled_gamma
from explorer.plane.models import panel_svm, solve_cached
from explorer.scene.protocol.blocks import FactList, Note
from explorer.scene.scene import Scene
from explorer.ui.blocks import facts, note
from explorer.ui.notation import remark_in_notation
from explorer.ui.number_format import format_number, format_percent


class Predictions(NamedTuple):
    """What a model says about those of the training or the test points that have all features."""

    rows: RowsOfPoints
    true_classes: Floats
    predicted_classes: Floats

    @property
    def is_wrong(self) -> np.ndarray:
        return np.asarray(self.true_classes != self.predicted_classes)

    @property
    def error_text(self) -> str:
        return f"{self.is_wrong.sum():,} of {len(self.is_wrong):,} ({format_percent(self.is_wrong.mean())})"


@dataclass(frozen=True, eq=False)
class FeatureFit:
    """A classifier on a table's features. Its methods take and give values in the table's own units."""

    scene: Scene
    table: FeatureRows
    training_rows: RowsOfPoints
    scaling: Scaling | None
    model: Model

    def decision(self, values: Floats) -> Floats:
        return self.model.decision(apply_scaling(values, self.scaling))

    def weights_and_offset(self, machine: Fit) -> tuple[Floats, float]:
        """Return the w and b of a machine with the linear kernel."""
        if self.scaling is None or self.scaling.standardisation is None:
            return machine.w, machine.b
        standardisation = self.scaling.standardisation
        w_per_deviation = machine.w / standardisation.deviations
        offset = machine.b - float(w_per_deviation @ standardisation.means)
        return w_per_deviation / standardisation.magnitudes, offset

    def training_predictions(self) -> Predictions:
        true_classes = self.scene.points.targets[self.training_rows.indices]
        return Predictions(self.training_rows, true_classes, self.model.predict_from_decision(self.model.f))

    def held_out_predictions(self) -> Predictions | None:
        """Return the predictions for the test points, or None if there are none."""
        rows = self.table.of_test_points(self.scene)
        if len(rows.indices) == 0:
            return None
        predicted_classes = self.model.predict_from_decision(self.decision(rows.values))
        return Predictions(rows, self.scene.test.targets[rows.indices], predicted_classes)

    def error_facts(self) -> FactList:
        pairs = [("training errors", self.training_predictions().error_text)]
        held_out = self.held_out_predictions()
        if held_out is not None:
            pairs.append(("test errors", held_out.error_text))
        return facts(*pairs, ("support vectors", f"{len(self.model.support):,}"))

    def small_print(self, feature_name: str) -> Note | None:
        """Say what this SVM is fitted on. `feature_name` is a plural, such as "pixels"."""
        text = (
            f"This SVM has the panel's settings, but sees all {len(self.table.names):,} {feature_name}, "
            "as the table has them. So moving a point on the plane does not change it."
        )
        kernel = self.model.machines[0].kernel
        gammas = [value for path, (_, value) in kernel.parameters_by_path().items() if path.endswith("gamma")]
        if gammas:
            text += f" Distances grow with the columns, so γ is {', '.join(map(format_number, gammas))} here."
        left_out = len(self.scene.points) - len(self.training_rows.indices)
        if left_out > 0:
            text += f" Points left out, since they were placed by hand or lack a value: {left_out:,}."
        return note(f"{text} {remark_in_notation(self.model.remark)}".strip(), "quiet")


def scene_features(scene: Scene) -> FeatureRows | None:
    return find_feature_rows(scene.table, scene.split)


def fit_on_features(scene: Scene) -> FeatureFit:
    """Fit the selected panel's SVM on the features of the scene's table, which must have some."""
    table = scene_features(scene)
    assert table is not None and scene.table is not None
    rows = table.of_training_points(scene)
    if len(np.unique(scene.points.targets[rows.indices])) < 2:
        raise InputError("This needs rows of the table from at least two classes.")

    scaling = learn_scaling(rows.values, scene.table.standardise)
    X = apply_scaling(rows.values, scaling)
    kernel = with_scaled_gamma(scene.panel.parsed_kernel, gamma_factor(scene, len(table.names)))
    kernel = kernel.resolved(X, scene.points.weights[rows.indices])
    svm = replace(panel_svm(scene, scene.active).subset(rows.indices), X=X, kernel=kernel)
    model = solve_cached(svm, go_on=True)
    if model.status == Status.NOT_SEPARABLE:
        raise InputError(remark_in_notation(model.remark))
    return FeatureFit(scene, table, rows, scaling, model)
