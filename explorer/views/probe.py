"""f at any position, taken apart into each support vector's vote."""

from collections.abc import Iterator

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from explorer import charts, marks
from explorer.marks import Overlay
from explorer.style import colour, number, say
from explorer.views.blocks import Block, chart, facts, note, row, text
from explorer.views.context import Context, View
from explorer.views.controls import entry, typed_number

BARS, DISCS = 14, 200


def votes(context: Context) -> tuple[Floats, Floats]:
    """The probe's position, and αᵢyᵢk(xᵢ, x) for each support vector."""
    fit = context.fit
    x = context.place("probe", fit.X.mean(axis=0).round(2))
    with np.errstate(all="ignore"):
        shares = fit.weights * fit.kernel(x[None], fit.X[fit.support])[0]
    if not np.isfinite(shares).all():
        raise InputError("The kernel's values overflow at the probe. Click nearer to the points.")
    return x, shares


def vote_bars(names: list[str], shares: Floats, links: list[int] | None = None) -> charts.Figure:
    """The largest votes one by one and the rest together, so that the bars add up to the whole."""
    order = np.argsort(-np.abs(shares), kind="stable")
    top, rest = order[:BARS], order[BARS:]
    lengths = shares[top].tolist() + [shares[rest].sum()] * (len(rest) > 0)
    labels = [names[i] for i in top] + [f"{len(rest)} others"] * (len(rest) > 0)
    bars = {"type": "bar", "orientation": "h", "x": lengths, "y": list(range(len(lengths))), "hoverinfo": "x"}
    bars["marker"] = {"color": [colour("positive" if length > 0 else "negative") for length in lengths]}
    bars |= {"customdata": [links[i] for i in top], "meta": "points"} if links else {}
    y = charts.axis(tickvals=bars["y"], ticktext=labels, autorange="reversed", showgrid=False, zeroline=False)
    return charts.figure([bars], charts.axis(say("αᵢ yᵢ @k(xᵢ, x)")), y, showlegend=False)


def render(context: Context) -> Iterator[Block]:
    yield text(
        r"Click the plane to place the probe $x$. Each support vector votes: "
        r"$f(x) = \sum_i \alpha_i y_i\,@k(x_i, x) + @b$."
    )
    fit, (x, shares) = context.fit, votes(context)
    fields = [entry(context, f"probe-{n}", f"x{'₁₂'[n]}", value=f"{x[n]:.6g}", kind="short") for n in (0, 1)]
    yield row(*(control for _, control in fields))
    if context.changed.keys() & {"probe-0", "probe-1"}:
        context.edit = {"options": {"probe": [typed_number(typed, "A coordinate") for typed, _ in fields]}}
    f = float(fit.decision(x[None])[0])
    distance = None if fit.flat or not fit.norm_w else f / fit.norm_w
    yield facts(
        ("sum of the bars", number(shares.sum())),
        ("@b", number(fit.b)),
        ("f(x)", number(f)),
        ("predicted class", context.scene.class_name(f)),
        ("signed distance f/‖@w‖", number(distance)),
    )
    yield chart(
        "votes",
        vote_bars([f"point {i + 1}" for i in fit.support], shares, fit.support.tolist()),
        "Each support vector's vote",
    )
    yield note("The distance is measured in feature space." if distance is not None else "", "quiet")
    yield context.caveat()


def overlay(context: Context) -> Overlay:
    (x, shares), fit = votes(context), context.fit
    top = np.argsort(-np.abs(shares))[:DISCS]
    places, radii = (
        fit.X[fit.support[top]],
        26 * np.sqrt(np.abs(shares[top]) / (np.abs(shares).max(initial=0) or 1)),
    )
    spokes = marks.path(marks.pieces(places[:BARS], np.tile(x, (len(places[:BARS]), 1))), "muted", 0.7)
    halos = [
        marks.discs(places[own], radii[own], tint)
        for own, tint in ((shares[top] < 0, "negative"), (shares[top] > 0, "positive"))
    ]
    return Overlay(
        [
            spokes,
            *halos,
            marks.handle("probe", x),
            marks.label(x, f"f = {number(fit.decision(x[None])[0], 3)}"),
        ],
        click="probe",
    )


VIEW = View("Probe", "Optimisation", render, overlay)
