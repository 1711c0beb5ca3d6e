"""A first choice from a table that makes a good picture."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from core.arrays import Floats, Mask
from core.errors import InputError
from explorer.data.reading.choice import Choice, Classes, Task, class_indices, resolve_classes
from explorer.data.reading.roles import looks_continuous, looks_like_serials
from explorer.data.reading.table import Table
from explorer.data.reading.wording import quoted
from explorer.scene.base import MAX_CLASSES


def guess(table: Table, label: str | None = None, classes: Classes | None = None) -> Choice:
    """The likeliest label, its largest classes, and the two columns that separate them best."""
    if label is None and not table.label_candidates:
        raise InputError("No column holds class labels; add one that gives each row a class, such as 0 or 1.")
    label = max(table.label_candidates, key=lambda own: bool(table.features(own))) if label is None else label
    label = table.resolve(label)
    classes, features = resolve_classes(table, label, classes, MAX_CLASSES), measurements(table, label)
    return Choice(label, classes, best_pairs(table, label, classes)[0] if len(features) > 2 else features)


def guess_columns(table: Table, task: Task, label: str | None = None) -> tuple[str, ...]:
    """For a picture without classes. To regress: the best predictor, and the last column of measurements."""
    if len(table.features("")) < 1 + (task == "regress"):
        raise InputError(f"This task needs {'two columns' if task == 'regress' else 'a column'} of numbers.")
    numeric, label = measurements(table, ""), table.resolve(label) if label else ""
    if task == "novelty":
        others = (name for name in numeric if name != label)
        return tuple(sorted(others, key=lambda name: not table.task and name in table.label_candidates)[:2])
    measured = [name for name in numeric if looks_continuous(table.columns[name])]
    is_given = table.given_label in (numeric if table.task else measured)
    label = label or (table.given_label if is_given else (measured or numeric)[-1])
    return best_inputs(table, label)[0], label


def best_inputs(table: Table, label: str, only: Mask | bool = True) -> list[str]:
    if (values := table.columns[label].numbers) is None:
        raise InputError(f"Column {quoted(label)} holds text; regression needs numbers to predict.")
    rows = np.isfinite(values) & only
    y = values[None, rows] / (np.abs(values[rows]).max() or 1.0)
    return sorted(measurements(table, label), key=lambda name: -_merit(table, [name], rows, y))


def measurements(table: Table, label: str) -> tuple[str, ...]:
    """The features, without the doubtful ones if that leaves a picture."""
    if not (features := table.features(label)):
        raise InputError(f"Apart from the label {quoted(label)}, no column holds numbers to use as features.")
    doubtful = table.doubtful(label)
    return tuple(name for name in features if name not in doubtful or len(features) < len(doubtful) + 2)


def best_pairs(table: Table, label: str, classes: Classes, only: Mask | bool = True) -> list[tuple[str, ...]]:
    """The pairs among the twelve columns that tell most alone, the best first."""
    features, indices = measurements(table, label), class_indices(table.columns[label], classes)
    rows = (indices >= 0) & only
    readable = [name for name in features if not table.columns[name].unreadable[rows].any()]
    names = readable if len(readable) >= 2 else list(features)
    y = 1.0 * (indices[rows] == np.unique(indices[rows])[:, None])
    shortlist = sorted(names, key=lambda name: -_merit(table, [name], rows, y))[:12]
    # Where one column tells all, chance picks its partner. That had better not be a student's number.
    doubt = {name: 0.05 * looks_like_serials(table.columns[name]) for name in names if name in shortlist}
    pairs = combinations(doubt, 2)
    return sorted(pairs, key=lambda pair: doubt[pair[0]] + doubt[pair[1]] - _merit(table, pair, rows, y))


def _merit(table: Table, names: Sequence[str], rows: Mask, y: Floats) -> float:
    """The share of y's variance that a quadratic in the columns explains, less for gaps and few values.

    A quadratic sees rings and XOR as well as a shift of the mean. X and y have a column for each point."""
    X = np.array([table.columns[name].values[rows] for name in names])
    complete = np.isfinite(X).all(axis=0)
    X, y = X.compress(complete, axis=1), y.compress(complete, axis=1)
    if not y.size or not (variance := y.var(axis=1).sum()):
        return -1.0
    if (variety := min(len(np.unique(column)) for column in X)) == 1:  # equal points hide each other
        return -0.5
    X /= np.abs(X).max(axis=1, keepdims=True)
    Z = (X - X.mean(axis=1, keepdims=True)) / np.maximum(X.std(axis=1, keepdims=True), 1e-300)
    terms = np.vstack([np.ones(Z.shape[1]), Z, Z**2, Z.prod(axis=0)])
    fitted = np.linalg.lstsq(terms.T, y.T)[0].T @ terms
    merit = fitted.var(axis=1).sum() / variance * complete.mean() ** 2 * min(1.0, variety / 10)
    return round(float(merit), 9)  # rounding must not decide between equal columns
