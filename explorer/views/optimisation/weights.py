"""Tells the student what the weights of points and classes do to the formulas that have a C."""

import math

import numpy as np

from core.arrays import Floats
from core.models.fit import Fit
from explorer.scene.protocol.blocks import Note
from explorer.ui.blocks import note

WEIGHTS_SENTENCE = "With weights, each point has its own C: the panel's C times the point's weight."


def has_weighted_bounds(fit: Fit) -> bool:
    return bool((fit.bounds != fit.C).any())


def weighted_sum_of_slack(fit: Fit, slack: Floats) -> float:
    """Return Σξ, in which each point counts by its weight. With a hard margin, weights have no effect."""
    weights = np.ones(len(slack)) if math.isinf(fit.C) else fit.bounds / fit.C
    return float(weights @ slack)


def weights_note(fit: Fit) -> Note | None:
    """Return a note for a view that shows the objective with C·Σξ, or None if there are no weights."""
    if not has_weighted_bounds(fit):
        return None
    return note(f"{WEIGHTS_SENTENCE} So its slack counts that many times in Σξ.")
