"""The words and numbers beside a panel's picture."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.kernels import Kernel, Linear, Quadratic
from core.models.fit import Fit, Status, mistakes
from explorer.scene.points import Points
from explorer.scene.protocol.frames import FixName
from explorer.scene.value import Scene
from explorer.ui.style import format_number, format_percent, in_notation, plain_formula, remark_in_notation

CLASH = "Points with opposite labels lie in one place, and no boundary can part them."
NO_LINE = "No line separates these classes, so no hard margin exists."
FEW = 200
POOR = 0.25  # a training error from which a rigid kernel is said not to suit the points
OFF_CENTRE = 0.4  # the mean's distance from the origin, as a share of the points' spread


class Remark(NamedTuple):
    """What the user should know, and the ways out."""

    text: str = ""
    fixes: tuple[FixName, ...] = ()


@lru_cache(maxsize=256)
def _spellings(kernel: Kernel) -> tuple[str, str]:
    """As a formula and as text. Each frame of a drag asks for the same."""
    return plain_formula(kernel.latex()), str(kernel)


def formula(kernel: Kernel) -> str:
    return in_notation("@k(x, z) = ") + _spellings(kernel)[0]


def held_out_error(scene: Scene, fit: Fit) -> float:
    return float(mistakes(scene.test.signs, fit.decision(scene.test.X)).mean()) if len(scene.test) else np.nan


def is_slow_to_test(scene: Scene, fit: Fit) -> bool:
    return fit.space.implicit is not None and len(scene.test) * len(fit.support) > 5e6


def statistics(scene: Scene, fit: Fit | None, with_test: bool = True) -> list[tuple[str, str]]:
    """Always the same rows, so that nothing moves when there is no fit."""
    names = [
        "training error",
        "test error",
        "support vectors",
        in_notation("‖@w‖"),
        in_notation("margin 1/‖@w‖"),
        "mean hinge loss",
    ]
    values = ["–"] * len(names)
    if fit:
        values = [
            format_percent(fit.training_error),
            format_percent(held_out_error(scene, fit)) if with_test else "…",
            f"{len(fit.support):,} of {len(fit.y):,}",
            format_number(0.0 if fit.margin == np.inf else fit.norm_w, 3),
            format_number(fit.margin, 3),
            format_number(round(fit.hinge, 9), 3),
        ]
    return [row for row in zip(names, values, strict=True) if len(scene.test) or row[0] != "test error"]


def against_quadratic(fit: Fit) -> Remark:
    """Why the quadratic kernel does not suit these points, and the ways out; nothing if it does."""
    X = fit.X
    mean = np.ones(len(X)) @ X / len(X)
    if mean @ mean > OFF_CENTRE**2 * (np.vdot(X, X) / len(X) - mean @ mean):
        return Remark(
            "The data is off centre. This kernel folds x onto −x, "
            "so it draws only conics centred on the origin.",
            ("centre", "full-quadratic"),
        )
    if fit.training_error > POOR and not _is_held_back(fit):
        return Remark(
            "This kernel cannot tell x from −x: it draws only conics centred on the origin.",
            ("full-quadratic",),
        )
    return Remark()


def _is_held_back(fit: Fit) -> bool:
    """Whether a small C keeps f from spanning the margin, so that the errors say little about the kernel."""
    return not fit.flat and bool(np.ptp(fit.f) < 1.8)


def remark(points: Points, fit: Fit) -> Remark:
    if fit.status == Status.NOT_SEPARABLE:
        reason = (
            f"{CLASH} Move one, or choose a finite C."
            if points.has_clash
            else NO_LINE
            if isinstance(fit.kernel, Linear)
            else fit.remark
        )
        return Remark(reason, ("finite-C",))
    if fit.status == Status.STOPPED_EARLY:
        return Remark(fit.remark)
    # In a large data set of rounded measurements a clash is commonplace, and not worth a remark.
    if len(fit.y) <= FEW and points.has_clash:
        return Remark(f"{CLASH} One of them pays slack until you move it.")
    if isinstance(fit.kernel, Quadratic) and (advice := against_quadratic(fit)).text:
        return advice
    if (
        isinstance(fit.kernel, Linear)
        and fit.training_error > POOR
        and not (fit.remark or _is_held_back(fit))
    ):
        return Remark("This kernel draws only straight lines, and none parts these classes.")
    if fit.remark or fit.b_play <= 1e-9:
        return Remark(remark_in_notation(fit.remark))
    return Remark(
        in_notation(f"No support vector is free, so @b is the middle of its interval {b_interval(fit)}.")
    )


def b_interval(fit: Fit) -> str:
    return f"[{format_number(fit.b - fit.b_play)}, {format_number(fit.b + fit.b_play)}]"


def summary(scene: Scene, index: int, rows: list[tuple[str, str]]) -> str:
    """The panel in words, for screen readers."""
    panel, positive = scene.panels[index], np.count_nonzero(scene.points.signs > 0)
    counts = (
        f"{len(scene.points) - positive} points of {scene.classes[0]} and {positive} of {scene.classes[1]}"
    )
    figures = "; ".join(f"{name} {value}" for name, value in rows if value != "–")
    return f"Kernel {_spellings(panel.k)[1]}, C = {format_number(panel.cost)}. {counts}. {figures}"
