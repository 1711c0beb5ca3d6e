"""f at any position, taken apart into each support vector's vote."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.kernels import Linear
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.ui import charts
from explorer.ui.blocks import Block, chart, facts, row, text
from explorer.ui.style import format_number
from explorer.views.context import Context, View
from explorer.views.controls import entry, switch, typed_number
from explorer.views.kernel_charts import BARS, vote_bars

DISCS = 200


def votes(context: Context) -> tuple[Floats, Floats]:
    """The probe's position, and αᵢyᵢk(xᵢ, x) for each support vector."""
    fit = context.fit
    x = context.place("probe", fit.X.mean(axis=0).round(2))
    with np.errstate(all="ignore"):
        shares = fit.weights * fit.kernel(x[None], fit.X[fit.support])[0]
    if not np.isfinite(shares).all():
        raise InputError("The kernel's values overflow at the probe. Click nearer to the points.")
    return x, shares


def render(context: Context) -> Iterator[Block]:
    yield text("Click the plane to place the probe $x$, or drag it.")
    fit, (x, shares) = context.fit, votes(context)
    fields = [entry(context, f"probe-{n}", f"x{'₁₂'[n]}", value=f"{x[n]:.6g}", kind="short") for n in (0, 1)]
    voting, votes_control = switch(context, "votes", "Show the votes", True)
    yield row(*(control for _, control in fields), votes_control)
    if context.changed.keys() & {"probe-0", "probe-1"}:
        context.edit = {"options": {"probe": [typed_number(typed, "A coordinate") for typed, _ in fields]}}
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
        bars = vote_bars([f"point {i + 1}" for i in fit.support], shares, fit.support.tolist())
        yield chart("votes", bars, "Each support vector's vote", "short" if len(shares) <= 6 else "medium")
        yield facts(("sum of the bars", format_number(shares.sum())), ("@b", format_number(fit.b)))


def overlay(context: Context) -> Overlay:
    (x, shares), fit = votes(context), context.fit
    f = fit.decision(x[None])[0]
    drawn = [marks.handle("probe", x), marks.label(x, f"f = {format_number(f, 3)}")]
    if isinstance(fit.kernel, Linear) and not fit.flat:  # the shortest way to the boundary
        drawn.append(marks.path(np.array([x, x - f * fit.w / fit.norm_w_squared])))
    if context.options.get("votes", True):
        top = np.argsort(-np.abs(shares))[:DISCS]
        places, sizes = fit.X[fit.support[top]], np.abs(shares[top])
        radii = 26 * np.sqrt(sizes / (sizes.max(initial=0) or 1))
        drawn.append(
            marks.path(marks.pieces(places[:BARS], np.tile(x, (len(places[:BARS]), 1))), "muted", 0.7)
        )
        for sign, tint, _ in charts.CLASSES:
            drawn.append(marks.discs(places[sign * shares[top] > 0], radii[sign * shares[top] > 0], tint))
    return Overlay(drawn, click="probe")


VIEW = View("Probe", "Optimisation", render, overlay)
