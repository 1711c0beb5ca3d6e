"""The live numbers that a lesson's text can quote as {{margin}}, or as {{2.margin}} for the second panel."""

import math
import re
from collections.abc import Callable
from typing import NamedTuple

from core.errors import InputError
from core.models.fit import AlphaState, Fit, Status
from explorer.plane import readout
from explorer.plane.models import panel_model
from explorer.scene.value import Scene
from explorer.ui.style import format_number, format_percent
from explorer.views.tuning.true_error import truth_behind

PLACEHOLDER = re.compile(r"\{\{\s*((?:[1-4]\.)?[A-Za-z_]{2,}|(?:[1-4]\.)?[Cb])\s*\}\}")
NAN = float("nan")


class Quantity(NamedTuple):
    title: str
    measure: Callable[[Scene, Fit], float | None]
    spell: Callable[[float], str] = lambda value: format_number(value, 3)


QUANTITIES = {
    "points": Quantity("the number of points", lambda scene, fit: len(fit.y)),
    "support": Quantity("the number of support vectors", lambda scene, fit: len(fit.support)),
    "free": Quantity(
        "the number of free support vectors",
        lambda scene, fit: int((fit.alpha_states == AlphaState.FREE).sum()),
    ),
    "bounded": Quantity(
        "the number of support vectors at C",
        lambda scene, fit: int((fit.alpha_states == AlphaState.AT_C).sum()),
    ),
    "C": Quantity("C", lambda scene, fit: fit.C),
    "b": Quantity("@b", lambda scene, fit: fit.b),
    "norm": Quantity("‖@w‖", lambda scene, fit: fit.norm_w),
    "margin": Quantity("the margin", lambda scene, fit: fit.margin),
    "hinge": Quantity("the mean hinge loss", lambda scene, fit: round(fit.hinge, 9)),
    "primal": Quantity(
        "the primal value", lambda scene, fit: fit.primal, lambda value: format_number(value, 6)
    ),
    "dual": Quantity("the dual value", lambda scene, fit: fit.dual, lambda value: format_number(value, 6)),
    "training_error": Quantity("the training error", lambda scene, fit: fit.training_error, format_percent),
    "test_error": Quantity("the test error", readout.held_out_error, format_percent),
    "true_error": Quantity(
        "the true error",
        lambda scene, fit: t.error(fit) if (t := truth_behind(scene)) else NAN,
        format_percent,
    ),
    "bayes_error": Quantity(
        "the Bayes error",
        lambda scene, fit: t.bayes_error if (t := truth_behind(scene)) else NAN,
        format_percent,
    ),
}


def locate(reference: str, scene: Scene) -> tuple[int, Quantity]:
    panel, _, name = reference.rpartition(".")
    if name not in QUANTITIES:
        raise InputError(f"There is no quantity named {name[:40]}; there are {', '.join(QUANTITIES)}.")
    if panel and panel not in map(str, range(1, len(scene.panels) + 1)):
        raise InputError(f"{reference[:40]} asks for a panel that the step does not have.")
    return int(panel) - 1 if panel else scene.active, QUANTITIES[name]


def measure(reference: str, scene: Scene) -> float:
    """NaN where the panel has no such number just now."""
    try:
        index, quantity = locate(reference, scene)
        fit = panel_model(scene, index).machine
    except InputError:
        return NAN
    value = None if fit.status == Status.NOT_SEPARABLE else quantity.measure(scene, fit)
    return NAN if value is None else value


def spelt(reference: str, value: float) -> str:
    return QUANTITIES[reference.rpartition(".")[2]].spell(value)


def filled_in(text: str, scene: Scene) -> str:
    """The text with its numbers. A sentence is left out while one of its numbers does not exist."""
    values = {reference: measure(reference, scene) for reference in PLACEHOLDER.findall(text)}
    sentences = re.split(r"(?<=[.?!])(?=\s)", text)
    known = [s for s in sentences if not any(math.isnan(values[name]) for name in PLACEHOLDER.findall(s))]
    return PLACEHOLDER.sub(lambda found: spelt(found[1], values[found[1]]), "".join(known))
