"""A first choice from a table that makes a good picture."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from core.arrays import Floats, Mask
from core.errors import InputError
from explorer.data.reading.choice import Choice, Classes, Task
from explorer.data.reading.dataset import select
from explorer.data.reading.labels import class_indices, looks_continuous, resolve_classes
from explorer.data.reading.scaling import moments
from explorer.data.reading.table import Table
from explorer.data.reading.wording import quoted
from explorer.scene.base import MAX_CLASSES

_SHORTLIST = 12


def guess(table: Table, label: str | None = None, classes: Classes | None = None) -> Choice:
    """The likeliest label, its largest classes, and the two columns that separate them best."""
    label = _likeliest_label(table) if label is None else table.resolve(label)
    classes = resolve_classes(table, label, classes, MAX_CLASSES)
    features = _features(table, label)
    if len(features) > 2:
        features = _best_pair(table, features, class_indices(table.columns[label].labels, classes))
    return Choice(label, classes, features)


def guess_columns(table: Table, task: Task, label: str | None = None) -> tuple[str, ...]:
    """For a picture without classes. To regress: the best predictor, and the last column of measurements."""
    numeric = table.features("")
    if len(numeric) < 1 + (task == "regress"):
        raise InputError(f"This task needs {'two columns' if task == 'regress' else 'a column'} of numbers.")
    if task == "novelty":
        others = (name for name in numeric if label is None or name != table.resolve(label))
        return tuple(sorted(others, key=lambda name: name in table.label_candidates)[:2])
    measured = [name for name in numeric if looks_continuous(table, name)]
    label = table.resolve(label) if label else (measured or numeric)[-1]
    if (values := table.columns[label].numbers) is None:
        raise InputError(f"Column {quoted(label)} holds text; regression needs numbers to predict.")
    rows = np.isfinite(values)
    targets = values[rows, None] / (np.abs(values[rows]).max() or 1.0)
    return max(_features(table, label), key=lambda name: _merit(_matrix(table, [name], rows), targets)), label


def _features(table: Table, label: str) -> tuple[str, ...]:
    if not (features := table.features(label)):
        raise InputError(f"Apart from the label {quoted(label)}, no column holds numbers to use as features.")
    return features


def scales_differ(table: Table, choice: Choice) -> bool:
    """Whether to suggest standardising: one column would drown another, or γ = 1 suits none."""
    _, spread = moments(select(table, replace(choice, pca=False, standardise=False)).X)
    spread = spread[spread > 0]
    if not len(spread):
        return False
    return bool(spread.max() / 10 > spread.min() or not 0.1 <= spread.max() <= 5)


def _likeliest_label(table: Table) -> str:
    candidates = table.label_candidates
    if not candidates:
        raise InputError(
            "No column holds class labels; add one that gives each row its class, such as 0 or 1."
        )
    return next((name for name in candidates if table.features(name)), candidates[0])


def _matrix(table: Table, names: list[str], rows: Mask) -> Floats:
    return np.column_stack([np.asarray(table.columns[name].numbers)[rows] for name in names])


def _best_pair(table: Table, features: tuple[str, ...], classes: Floats) -> tuple[str, ...]:
    rows = classes >= 0
    readable = [name for name in features if not table.columns[name].unreadable[rows].any()]
    names = readable if len(readable) >= 2 else list(features)
    X, y = _matrix(table, names, rows), 1.0 * (classes[rows, None] == np.unique(classes[rows]))
    alone = [_merit(X[:, [j]], y) for j in range(len(names))]
    shortlist = sorted(sorted(range(len(names)), key=lambda j: -alone[j])[:_SHORTLIST])
    best = max(combinations(shortlist, 2), key=lambda pair: _merit(X[:, pair], y))
    return tuple(names[j] for j in best)


def _merit(X: Floats, y: Floats) -> float:
    """The share of y's variance that a quadratic in X explains, less for gaps and for few distinct values.

    y has a column for each class, or one of values. A quadratic sees rings and XOR as well as a shift of the
    mean.
    """
    complete = np.isfinite(X).all(axis=1)
    X, y = X[complete], y[complete]
    if not len(y) or not (variance := y.var(axis=0).sum()):
        return -1.0
    # Points that share a few values hide each other in the picture.
    variety = min(len(np.unique(column)) for column in X.T)
    if variety == 1:
        return -0.5
    X = X / np.abs(X).max(axis=0)
    Z = (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-300)
    terms = np.column_stack([np.ones(len(Z)), Z, Z**2, Z.prod(axis=1)])
    residual = y - terms @ np.linalg.lstsq(terms, y)[0]
    return float((1 - residual.var(axis=0).sum() / variance) * complete.mean() ** 2 * min(1.0, variety / 10))
