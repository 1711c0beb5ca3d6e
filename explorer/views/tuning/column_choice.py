"""Lets a view fit the selected panel's SVM on the two axes or, for a wide table, on all its columns.

Distances grow with the number of columns, so on all columns each γ is the panel's times the axes' share of
the columns. A view shows the γ that the SVM really has, and converts it when it sets the panel's.
"""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from core.analysis.model_selection import folds_for
from core.analysis.parameter_grid import (
    SVM_PARAMETERS,
    Combination,
    Experiment,
    LabelledRows,
    kernel_with_values,
)
from core.analysis.sampling import stratified_sample
from core.arrays import Floats, Ints, Mask
from core.formulations.formulation import Formulation
from core.kernels import Formula, Kernel, Mapped
from explorer.data.extra_columns import ExtraColumns, find_extra_columns, inputs_on_all_columns
from explorer.data.fold_scaling import fold_inputs
from explorer.plane.all_columns import (
    complete_rows_of,
    gamma_factor,
    held_out_set_on_all_columns,
    with_scaled_gamma,
)
from explorer.plane.models import panel_svm, require_points
from explorer.plane.panel_controls import set_kernel, set_parameter
from explorer.scene.edits import Edit
from explorer.scene.protocol.blocks import Note, Row
from explorer.scene.scene import Scene
from explorer.ui.blocks import note, row
from explorer.ui.number_format import format_number
from explorer.ui.options import SwitchOption

ALL_COLUMNS = SwitchOption("all-columns")


def all_columns_row(scene: Scene) -> Row | None:
    """Return the switch between the axes and all columns, or None if the axes show all that there are."""
    extra = find_extra_columns(scene)
    if extra is None:
        return None
    return row(ALL_COLUMNS.control(scene, f"Use all {extra.total_feature_count:,} columns"))


@dataclass(frozen=True, eq=False)
class ChosenColumns:
    """The scene's points on the columns that the switch has chosen."""

    scene: Scene
    extra: ExtraColumns | None  # None for the axes alone

    @classmethod
    def from_scene(cls, scene: Scene) -> "ChosenColumns":
        return cls(scene, find_extra_columns(scene) if ALL_COLUMNS.read(scene) else None)

    @cached_property
    def _X(self) -> Floats:
        if self.extra is None:
            return self.scene.inputs(self.scene.points)
        return inputs_on_all_columns(self.scene, self.extra, self.scene.points)

    @cached_property
    def rows(self) -> Ints:
        """The indices of the points that have a value in each of the columns."""
        require_points(self.scene.whole)
        return complete_rows_of(self._X)

    def sample_rows(self, max_count: int) -> Ints:
        """Return `rows`, or a stratified sample of them. Their order, which decides the folds, stays."""
        sample = stratified_sample(self.scene.points.targets[self.rows], max_count)
        return self.rows[np.sort(sample)]

    def row_weights(self, rows: Ints) -> Floats | None:
        """Return these points' own weights, without those of their classes."""
        points = self.scene.points
        return None if points.is_unweighted else points.weights[rows]

    @property
    def _gamma_factor(self) -> float:
        return 1.0 if self.extra is None else gamma_factor(self.scene, self.extra.total_feature_count)

    @property
    def kernel(self) -> Kernel:
        """The panel's kernel, with the γ that it has on these columns."""
        return with_scaled_gamma(self.scene.panel.parsed_kernel, self._gamma_factor)

    def resolve(self, kernel: Kernel) -> Kernel:
        """Return the kernel with a number in place of any gamma="scale"."""
        if self.extra is None:
            return self.scene.resolve_kernel(kernel)
        return kernel.resolved(self._X[self.rows], self.row_weights(self.rows))

    def svm(self, rows: Ints, kernel: Kernel, **changes: Any) -> Formulation:
        """Return the panel's SVM on these points, with this kernel and with changes such as C=10."""
        svm = panel_svm(self.scene, self.scene.active, kernel=self.resolve(kernel), **changes).subset(rows)
        return svm if self.extra is None else replace(svm, X=self._X[rows])

    def fold_inputs(self, rows: Ints, folds: list[Mask]) -> list[Floats] | None:
        """Return these points' inputs in each fold's own scaling, or None if they are not scaled."""
        return fold_inputs(self.scene, rows, folds, on_all=self.extra is not None)

    def experiment(self, fold_count: int, **changes: Any) -> Experiment:
        """Return the panel's SVM with its folds and its test set, ready to be scored at any values."""
        svm = self.svm(self.rows, self.kernel, **changes)
        folds = folds_for(svm, fold_count)
        return Experiment(
            svm=svm,
            kernel=self.kernel,
            row_weights=self.row_weights(self.rows),
            folds=folds,
            inputs_by_fold=partial(self.fold_inputs, self.rows, folds),
            test=self.test_set,
        )

    @cached_property
    def test_set(self) -> LabelledRows | None:
        """The test points that have a value in each of the columns, or None if there are none."""
        scene = self.scene
        if self.extra is not None:
            return held_out_set_on_all_columns(scene, self.extra)
        if len(scene.test) == 0:
            return None
        return LabelledRows(scene.inputs(scene.test), scene.targets(scene.test))

    def edits_to_use(self, combination: Combination, kernel: Kernel | None = None) -> list[Edit]:
        """Return the edits after which the panel has these values on these columns, in its kernel or this."""
        scene = self.scene
        edits = []
        for path, value in combination.items():
            if path in SVM_PARAMETERS:
                edits.append(set_parameter(scene, scene.active, path, "inf" if value == np.inf else value))
        if combination.keys() - set(SVM_PARAMETERS):
            changed = kernel_with_values(kernel or self.kernel, combination)
            edits.append(set_kernel(scene.active, with_scaled_gamma(changed, 1 / self._gamma_factor)))
        return edits

    def explanation(self) -> Note | None:
        """Return the small print for all columns: how γ differs from the panel's, and who is left out."""
        if self.extra is None:
            return None
        sentences = [f"These SVMs see all {self.extra.total_feature_count:,} columns."]
        if self.kernel != self.scene.panel.parsed_kernel:
            factor = format_number(1 / self._gamma_factor)
            sentences.append(f"The plane has fewer, so its γ is {factor} times the γ here.")
        if any(isinstance(part, Formula | Mapped) for _, part in self.kernel.walk()):
            if self.scene.task == "regress":
                columns = "x1 is the horizontal axis, and x2 is the next column"
            else:
                columns = "x1 and x2 are the axes, and x3 is the next column"
            sentences.append(f"What you typed applies as it stands: {columns}.")
        test_count = 0 if self.test_set is None else len(self.test_set.targets)
        left_out = len(self.scene.points) - len(self.rows) + len(self.scene.test) - test_count
        if left_out > 0:
            sentences.append(f"Training and test points left out for a missing value: {left_out:,}.")
        return note(" ".join(sentences), "quiet")

    def sampling_note(self, rows: Ints) -> Note | None:
        """Return a note which says that these rows are only a sample, or None if they are not."""
        if len(rows) == len(self.rows):
            return None
        return note(f"This uses a stratified sample of {len(rows):,} of the {len(self.rows):,} points.")
