"""f at any position, taken apart into each support vector's vote."""

from functools import partial

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.kernels import Linear
from explorer.data.typed import typed_number
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.scene.edits import SetWindow
from explorer.scene.options import plane_option
from explorer.scene.protocol.frames import Mark
from explorer.scene.protocol.reactions import Reaction, edited
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, row, text
from explorer.ui.controls import field
from explorer.ui.options import (
    option_place,
    option_switch,
    set_option,
)
from explorer.ui.style import format_number
from explorer.views.context import Context, View
from explorer.views.kernel_charts import BARS, vote_bars

PROBE = plane_option("probe")
DISCS = 200


def votes(context: Context) -> tuple[Floats, Floats]:
    """The probe's position, and αᵢyᵢk(xᵢ, x) for each support vector."""
    fit = context.fit
    x = option_place(context.scene, PROBE, fit.X.mean(axis=0).round(2))
    with np.errstate(all="ignore"):
        shares = fit.weights * fit.kernel(x[None], fit.X[fit.support])[0]
    if not np.isfinite(shares).all():
        raise InputError("The kernel's values overflow at the probe. Click nearer to the points.")
    return x, shares


def render(context: Context) -> Blocks:
    yield text("Click the plane to place the probe $x$, or drag it.")
    fit, (x, shares) = context.fit, votes(context)

    def move(axis: int, typed: str) -> Reaction:
        place = x.tolist()
        place[axis] = typed_number(typed, "A coordinate")
        return edited(set_option(PROBE, place), SetWindow(window=context.scene.window.including(place)))

    fields = [field(f"probe-{n}", f"x{'₁₂'[n]}", f"{x[n]:.6g}", partial(move, n), "short") for n in (0, 1)]
    voting, votes_control = option_switch(context.scene, "votes", "Show the votes", True)
    yield row(*fields, votes_control)
    f = float(fit.decision(x[None])[0])
    distance = None if fit.flat or not fit.norm_w else f / fit.norm_w
    where = "" if isinstance(fit.kernel, Linear) else " in feature space"
    yield facts(
        ("f(x)", format_number(f)),
        ("predicted class", context.scene.class_name(f)),
        (f"signed distance{where}, f/‖@w‖", format_number(distance)),
    )
    yield context.caveat()
    if voting:
        yield text(r"Each support vector votes: $f(x) = \sum_i \alpha_i y_i\,@k(x_i, x) + @b$.")
        ids = context.scene.points.ids[fit.support].tolist()
        bars = vote_bars([f"point {i + 1}" for i in fit.support], shares, ids)
        yield main_figure(chart("bars", bars, "Each support vector's vote"), look="low")
        yield facts(("sum of the bars", format_number(shares.sum())), ("@b", format_number(fit.b)))


def overlay(context: Context) -> Overlay:
    (x, shares), fit = votes(context), context.fit
    f = fit.decision(x[None])[0]
    drawn: list[Mark] = [marks.handle(PROBE, x), marks.label(x, f"f = {format_number(f, 3)}")]
    if isinstance(fit.kernel, Linear) and not fit.flat:  # the shortest way to the boundary
        drawn.append(marks.path(np.array([x, x - f * fit.w / fit.norm_w_squared])))
    if context.scene.options.get("votes", True):
        top = np.argsort(-np.abs(shares))[:DISCS]
        places, sizes = fit.X[fit.support[top]], np.abs(shares[top])
        radii = 26 * np.sqrt(sizes / (sizes.max(initial=0) or 1))
        drawn.append(
            marks.path(marks.pieces(places[:BARS], np.tile(x, (len(places[:BARS]), 1))), "muted", 0.7)
        )
        for sign, tint, _ in charts.CLASSES:
            drawn.append(marks.discs(places[sign * shares[top] > 0], radii[sign * shares[top] > 0], tint))
    return Overlay(drawn, click=PROBE)


VIEW = View(
    "Prediction at a point",
    "Each support vector votes",
    "Kernel",
    render,
    overlay,
    lead="plane",
    options=(PROBE, "votes"),
)
