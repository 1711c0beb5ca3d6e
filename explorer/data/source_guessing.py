"""Fills in the choices that a `TableSource` leaves open: the label, the classes and the two axes.

A `TableSource` is the scene's record of which table its points come from, and of what was chosen from that
table. A choice may be missing because the user has not made it yet. It may also have become impossible, for
example because the file is now read without its header. Both kinds are replaced by a guess.
"""

from explorer.data.reading.choosing.axes import (
    classification_axes,
    classification_label,
    novelty_axes,
    regression_axes,
)
from explorer.data.reading.choosing.choice import Classes
from explorer.data.reading.columns.table import Table
from explorer.scene.sources import TableSource

_Axes = list[str | None]
"""The feature on each axis, or None for an axis that is still to be guessed.

In regression the first axis is the input, and the second is the column to predict.
"""


def complete_source(source: TableSource, table: Table) -> TableSource:
    """Return a copy of the source that keeps each choice that the table allows, and guesses the others."""
    label = source.label if source.label in table.columns else None
    classes = None
    if source.task == "classify":
        label = label or classification_label(table)
        classes = _allowed_classes(source, table, label)

    axes = _allowed_axes(source, table, label)
    lacks_an_axis = None in axes
    if source.task == "classify" and (lacks_an_axis or classes is None):
        guess = classification_axes(table, label, classes)
        classes = guess.classes
        axes = _fill_axes(axes, guess.columns)
    elif source.task == "regress" and lacks_an_axis:
        axes = _fill_regression_axes(axes, table)
    elif source.task == "novelty" and lacks_an_axis:
        axes = _fill_axes(axes, novelty_axes(table))

    choices = {
        "label": label,
        "classes": classes,
        "columns": tuple(name for name in axes if name),
        "without": tuple(name for name in source.without if table.is_numeric_feature(name)),
        "categories": tuple(
            name for name in source.categories if name in (*table.categorical, *table.with_sentences)
        ),
        "rows": table.rows,
    }
    return source.model_copy(update=choices)


def _allowed_classes(source: TableSource, table: Table, label: str) -> Classes | None:
    """Return the source's classes if the label column has them all, and otherwise None."""
    allowed: set[str | None] = {name for name, _ in table.classes(label)}
    allowed.add(None)  # In one class against the rest, None stands for the rest.
    if source.classes and set(source.classes) <= allowed:
        return source.classes
    return None


def _allowed_axes(source: TableSource, table: Table, label: str | None) -> _Axes:
    """Return the source's axes, with None in place of each one that is missing or impossible."""

    def is_allowed(name: str) -> bool:
        if not table.is_numeric_feature(name):
            return False
        is_label = source.task == "classify" and table.source_column(name) == label
        return not is_label

    if not source.columns:
        return [None, None]
    axes = [name if is_allowed(name) else None for name in source.columns]
    if source.task == "regress":
        if len(axes) == 1:
            axes.append(None)
        elif axes[1] not in table.columns:
            axes[1] = None  # A one-hot feature, such as "colour=red", cannot be predicted by regression.
    return axes


def _fill_regression_axes(axes: _Axes, table: Table) -> _Axes:
    """Guess the column to predict first, since the input must be another one."""
    best_input, best_output = regression_axes(table)
    input_name, output_name = axes
    if output_name is None:
        output_name = best_output
        if input_name == output_name:
            input_name = None
    return _fill_axes([input_name, output_name], (best_input, best_output))


def _fill_axes(axes: _Axes, suggestions: tuple[str, ...]) -> _Axes:
    """Give each open axis the next suggestion that is on no axis yet. It stays open if none is left."""
    unused = [name for name in suggestions if name not in axes]
    filled = []
    for name in axes:
        if name is None and unused:
            name = unused.pop(0)
        filled.append(name)
    return filled
