"""A panel's points as a spreadsheet, in which users' text stays text."""

import csv
import io

from core.models.fit import Fit
from explorer.scene.value import Scene

ALPHA_STATES = ("not a support vector", "free support vector", "bounded support vector")
POSITIONS = ("outside the margin", "on the margin", "inside the margin", "misclassified")


def _cell(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula; an apostrophe in front keeps it text."""
    is_plain_number = text.lstrip("+-").replace(".", "", 1).isdecimal() and not text.startswith(
        ("+-", "-+", "--", "++")
    )
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) and not is_plain_number else text


def points_csv(scene: Scene, fit: Fit | None) -> str:
    """The training points, then the test points. Without a fit, its columns stay empty."""
    out = io.StringIO()
    writer = csv.writer(
        out, quoting=csv.QUOTE_NONNUMERIC
    )  # no separator can then split a text into a formula
    weighted = not scene.points.is_unweighted
    writer.writerow(
        [*map(_cell, scene.axes), *["weight"] * weighted, "alpha", "xi", "f", "role", "position", "class"]
    )
    for points, training in ((scene.points, True), (scene.test, False)):
        f = (fit.f if training else fit.decision(points.X)).tolist() if fit else [""] * len(points)
        for i, sign in enumerate(points.signs.tolist()):
            numbers: list[float | str] = ["", "", f[i], "" if training else "test point", ""]
            if fit and training:
                slack = round(float(fit.slack[i]), 12)
                numbers = [
                    float(fit.alpha[i]),
                    slack,
                    f[i],
                    ALPHA_STATES[fit.alpha_states[i]],
                    POSITIONS[fit.positions[i]],
                ]
            writer.writerow(
                [
                    points.x[i],
                    points.y[i],
                    *[points.weight[i]] * weighted,
                    *numbers,
                    _cell(scene.class_name(sign)),
                ]
            )
    return "\ufeff" + out.getvalue()  # the mark makes Excel read UTF-8
