"""A first choice from a table that makes a good picture."""

from dataclasses import replace
from itertools import combinations

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer.data.reading.choice import Choice
from explorer.data.reading.dataset import select
from explorer.data.reading.labels import Classes, resolve_classes, signs
from explorer.data.reading.scaling import moments
from explorer.data.reading.table import Table
from explorer.data.reading.wording import quoted

_SHORTLIST = 12


def guess(table: Table, label: str | None = None, classes: Classes | None = None) -> Choice:
    """The likeliest label, its two largest classes, and the two columns that separate them best."""
    label = _likeliest_label(table) if label is None else table.resolve(label)
    classes = resolve_classes(table, label, classes)
    features = table.features(label)
    if not features:
        raise InputError(f"Apart from the label {quoted(label)}, no column holds numbers to use as features.")
    if len(features) > 2:
        features = _best_pair(table, features, signs(table.columns[label].labels, classes))
    return Choice(label, classes, features)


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


def _best_pair(table: Table, features: tuple[str, ...], y: Floats) -> tuple[str, ...]:
    rows = np.abs(y) == 1
    readable = [name for name in features if not table.columns[name].unreadable[rows].any()]
    names = readable if len(readable) >= 2 else list(features)
    X = np.column_stack([np.asarray(table.columns[name].numbers)[rows] for name in names])
    y = y[rows]
    alone = [_merit(X[:, [j]], y) for j in range(len(names))]
    shortlist = sorted(sorted(range(len(names)), key=lambda j: -alone[j])[:_SHORTLIST])
    best = max(combinations(shortlist, 2), key=lambda pair: _merit(X[:, pair], y))
    return tuple(names[j] for j in best)


def _merit(X: Floats, y: Floats) -> float:
    """The share of y's variance that a quadratic in X explains, less for gaps and for few distinct values.

    A quadratic sees rings and XOR as well as a shift of the mean.
    """
    complete = np.isfinite(X).all(axis=1)
    X, y = X[complete], y[complete]
    if len(np.unique(y)) < 2:
        return -1.0
    # Points that share a few values hide each other in the picture.
    variety = min(len(np.unique(column)) for column in X.T)
    if variety == 1:
        return -0.5
    X = X / np.abs(X).max(axis=0)
    Z = (X - X.mean(axis=0)) / np.maximum(X.std(axis=0), 1e-300)
    terms = np.column_stack([np.ones(len(Z)), Z, Z**2, Z.prod(axis=1)])
    residual = y - terms @ np.linalg.lstsq(terms, y)[0]
    return float((1 - residual.var() / y.var()) * complete.mean() ** 2 * min(1.0, variety / 10))
