"""Chooses the settings with which a newly opened table starts, so that its first fit is a sensible one.

These are the task, the scaling of the columns, and the kernel or its γ. The user can change them all.
"""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from core.datasets import Task
from core.errors import InputError
from core.kernels import RBF, Linear
from explorer.data.images import find_image_shape
from explorer.data.reading.choosing.choice import Choice, Request
from explorer.data.reading.choosing.choose import choose
from explorer.data.reading.column_names import is_message_name
from explorer.data.reading.columns.table import Table
from explorer.data.reading.wording import join_quoted
from explorer.data.scale_advice import reason_to_standardise
from explorer.data.table_selection import Selection
from explorer.scene.panel import Panel
from explorer.scene.scene import Data
from explorer.scene.sources import TableSource

_FEWEST_ROWS_TO_STANDARDISE = 10  # Fewer classified points are an exercise, whose numbers must stay.
_MAX_FEATURES_BESIDE_MESSAGES = 10
_SUITABLE_FACTOR = 10  # A γ suits the points if it is within this factor of gamma="scale".
_MIN_VARIANCE, _MAX_VARIANCE = 1e-200, 1e200  # Outside this range, 1 / variance is no usable γ.
_MAX_NAME_CHARACTERS = 40  # of a column, in a message


class FirstSettings(NamedTuple):
    """How a table's columns are scaled at first."""

    standardise: bool = False
    pca: bool = False
    reason: str = ""  # explains to the user why one of the two is on


def bundled_source(name: str, task: Task) -> TableSource:
    """Return the choices with which a bundled data set starts."""
    # No two pixels or words tell the classes apart, so these need PCA. They share one scale already.
    needs_pca = name in ("digits", "messages")
    return TableSource(bundled=name, task=task, standardise=not needs_pca, pca=needs_pca)


def guess_task(table: Table, request: Request) -> Task:
    """Return the task that the table's label suggests. In doubt it is to classify."""
    try:
        return choose(table, request).task
    except InputError:
        return table.task or "classify"


def with_messages_as_words(source: TableSource, table: Table, choice: Choice) -> TableSource:
    """Return the source with a bag of words in place of the chosen features, if the table is about messages.

    It is if a column of sentences has a name such as "message", and there are only a few other features.
    """
    other_features = tuple(name for name in choice.columns if not table.is_word(name))
    names = [name for name in table.with_sentences if is_message_name(name) and name != choice.label]
    if source.task != "classify" or not names or len(other_features) > _MAX_FEATURES_BESIDE_MESSAGES:
        return source
    return source.model_copy(update={"categories": (names[0],), "without": other_features})


def guess_scaling(table: Table, choice: Choice) -> FirstSettings:
    """Decide how to scale the table, from all its features and not only the two that the plane shows."""
    if table.task:  # Only a CSV that this app saved states its task, and it must give the saved points.
        return FirstSettings()
    is_regression = choice.task == "regress"
    if any(map(table.is_word, choice.columns)) and not is_regression:
        return FirstSettings(
            pca=True, reason="Each text is a bag of words, shown by two principal components."
        )
    # A one-hot feature, such as "colour=red", is not itself a column of the table.
    are_all_one_hot = all(name not in table.columns for name in choice.columns)
    if are_all_one_hot and len(choice.columns) > 2 and not is_regression:
        # Two such features as the axes would put all rows on four points.
        return FirstSettings(
            pca=True, reason="The categories are one-hot coded, and shown by two principal components."
        )
    if table.rows < _FEWEST_ROWS_TO_STANDARDISE and not is_regression:
        return FirstSettings()

    inputs = np.column_stack([table.values(name) for name in choice.columns])
    image_shape = find_image_shape(choice.columns, inputs)
    if image_shape and image_shape.is_evident and not is_regression:
        # All pixels share one scale, and standardising would magnify those that are nearly always blank.
        return FirstSettings(pca=True, reason="The rows are images, shown by two principal components.")
    reason = reason_to_standardise(inputs, choice.columns)
    if is_regression and not reason:
        reason = reason_to_standardise(table.values(choice.label)[:, None], [choice.label])
    if reason:
        return FirstSettings(standardise=True, reason=f"{reason} So the columns are standardised.")
    return FirstSettings()


def explain_first_settings(selection: Selection) -> str:
    """Return sentences that explain those of a file's first settings that the user has not changed."""
    source = selection.source
    table = selection.table
    if source.file is None or table.task:  # a bundled data set, or a CSV that this app saved
        return ""
    reasons = []
    with suppress(InputError):
        choice = selection.all_columns_choice
        if source.task == "regress" and guess_task(table, Request(label=choice.label)) == "regress":
            label = choice.label[:_MAX_NAME_CHARACTERS]
            reasons.append(f"“{label}” holds measurements, so the task is regression.")
        if source.standardise or source.pca:
            first = guess_scaling(table, choice)
            if (first.standardise and source.standardise) or (first.pca and source.pca):
                reasons.append(first.reason)
        if source.without and has_words(selection):
            reasons.append(f"Left out {join_quoted(source.without)}; you can take columns back below.")
    return " ".join(reasons)


def has_words(selection: Selection) -> bool:
    return any(map(selection.table.is_word, selection.features))


def with_linear_kernel(panels: Sequence[Panel], index: int) -> list[Panel]:
    """Return the panels with the linear kernel in the one at this index. It suits a bag of words best."""
    linear_panel = panels[index].model_copy(update={"kernel": str(Linear())})
    return [*panels[:index], linear_panel, *panels[index + 1 :]]


def with_suitable_gamma(old: Data, panels: tuple[Panel, ...], new: Data) -> list[Panel]:
    """Return the panels, each of which has an SVM of its own, with a γ that suits the new points."""
    adapted = []
    for panel in panels:
        kernel = panel.parsed_kernel
        if isinstance(kernel, RBF) and _needs_new_gamma(kernel, old, new):
            gamma = float(f"{_scale_gamma(new):.1g}")  # rounded to one significant digit
            panel = panel.model_copy(update={"kernel": str(RBF(gamma))})
        adapted.append(panel)
    return adapted


def _needs_new_gamma(kernel: RBF, old: Data, new: Data) -> bool:
    if _gamma_suits(kernel, new):
        return False
    # A γ that is not the default, and did not suit the old points either, is extreme on purpose.
    return kernel == RBF() or _gamma_suits(kernel, old)


def _gamma_suits(kernel: RBF, data: Data) -> bool:
    if isinstance(kernel.gamma, str):  # gamma="scale" adapts itself.
        return True
    return bool(1 / _SUITABLE_FACTOR <= kernel.gamma / _scale_gamma(data) <= _SUITABLE_FACTOR)


def _scale_gamma(data: Data) -> float:
    """Return gamma="scale" for the centred points: 1 / the sum of the variances of the inputs.

    They are centred because where the points lie makes no difference to the RBF kernel.
    """
    if len(data.points) == 0:
        return 1.0
    with np.errstate(all="ignore"):
        variance = float(data.inputs(data.points).var(axis=0).sum())
    return 1 / variance if _MIN_VARIANCE < variance < _MAX_VARIANCE else 1.0
