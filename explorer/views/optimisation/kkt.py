"""Every point's numbers and KKT condition, and its place on the hinge loss."""

import math

import numpy as np

from core.arrays import Inputs, Ints
from core.errors import InputError
from core.models.fit import AlphaState, Fit
from explorer.plane.marks import Overlay
from explorer.plane.models import model_of
from explorer.scene.edits import SetOptions
from explorer.scene.protocol.blocks import Chart, Table, TableRow
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row
from explorer.ui.controls import action_button, button
from explorer.ui.options import (
    option_switch,
)
from explorer.ui.style import format_number, in_notation
from explorer.views.context import Context, View
from explorer.views.paging import page_of

PAGE, MOST = 8, 2000
STATES = ("0", "free", "C")
POSITIONS = ("outside", "on margin", "inside", "misclassified")
CONDITIONS = ("y·f ≥ 1", "y·f = 1", "y·f ≤ 1")


def columns(fit: Fit) -> dict[str, Inputs]:
    f = fit.f.round(9)
    soft = {"ξ": fit.slack.round(9), "α": fit.alpha, "μ": fit.bounds - fit.alpha}
    return (
        {"point": np.arange(1.0, len(f) + 1), "y": fit.y, "f(x)": f, "y·f": fit.y * f}
        | (soft if math.isfinite(fit.C) else {"α": fit.alpha})
        | {"α is": fit.alpha_states * 1.0, "position": fit.positions * 1.0, "KKT": fit.alpha_states * 1.0}
    )


def on_support_alone(context: Context) -> Fit:
    if not len(support := context.fit.support):
        raise InputError("There are no support vectors yet.")
    return model_of(context.svm.subset(support), context.hurried, context.model).machine


def _cell(name: str, value: float) -> str:
    """f is measured against 1, so three decimals say enough and keep its columns narrow."""
    return format_number(round(value, 3) if name in ("f(x)", "y·f", "ξ") else value, 3)


def _all_kinds_first(fit: Fit) -> Ints:
    """The three kinds of points take turns, each in the order of falling α."""
    by_alpha = np.lexsort((fit.y * fit.f, -fit.alpha))
    turns = np.zeros(len(by_alpha))
    for state in AlphaState:
        own = fit.alpha_states[by_alpha] == state
        turns[own] = np.arange(own.sum())
    return by_alpha[np.argsort(turns, kind="stable")]


def _table(context: Context) -> Blocks:
    values = columns(context.fit)
    sort = context.scene.options.get("account-sort")
    key = sort if isinstance(sort, str) and sort in values else None
    falling = bool(context.scene.options.get("account-falling", True))
    order = (
        np.argsort(-values[key] if falling else values[key], kind="stable")
        if key
        else _all_kinds_first(context.fit)
    )
    shown, pager = page_of(context, order, PAGE)

    def sort_by(name: str) -> SetOptions:
        return SetOptions(options={"account-sort": name, "account-falling": name == key and not falling})

    words, lines = {"α is": STATES, "position": POSITIONS, "KKT": CONDITIONS}, []
    for i in shown.tolist():
        id = context.scene.points.id[i]
        cells = [
            words[name][int(column[i])] if name in words else _cell(name, column[i])
            for name, column in values.items()
        ]
        first = action_button(str(i + 1), "select", str(id), "link")
        lines.append(TableRow(cells=[first, *cells[1:]], point=id, selected=id in context.scene.selected))
    yield Table(
        label="Every point's numbers",
        headers=[button(name, sort_by(name), look="link") for name in values],
        rows=lines,
        sorted_by=(list(values).index(key), "descending" if falling else "ascending") if key else None,
    )
    yield pager


def _losses(context: Context) -> Chart:
    fit, rows = context.fit, context.rows(MOST)
    has_kinds = bool(context.scene.options.get("account-kinds", True))  # a lesson shows the hinge before α
    margins = (fit.y * fit.f)[rows]
    low, high = min(float(margins.min()) - 0.15, -1), float(np.clip(margins.max() + 0.15, 2.2, 3))
    traces = [
        charts.line([low, 0, 0, high], [1, 1, 0, 0], "0/1 loss", "muted", 2, "dash"),
        charts.line([low, 1, high], [1 - low, 0, 0], "hinge loss", "slack", 3),
        *(
            trace | {"cliponaxis": False}
            for trace in charts.linked_points(
                context.scene,
                rows,
                np.column_stack([margins.clip(max=high), fit.slack[rows]]),
                fit if has_kinds else None,
            )
        ),
    ]
    C = "C" if context.scene.points.is_unweighted else "Cᵢ"
    inside = f"α = {C}" if math.isfinite(fit.C) else "no point"
    free = f"0 ≤ α ≤ {C}" if math.isfinite(fit.C) else "α ≥ 0"
    kinds = [
        charts.words((1, 0.98), f"inside the margin<br>{inside}", right=-12, up=-1),
        charts.words((1, 0.55), f"on it<br>{free}", "accent", right=5),
        charts.words((high, 0.98), "outside<br>α = 0", right=-8, up=-1),
    ]
    title = "y·f(x)" + (f", cut off at {high:g}" if margins.max() > high else "")
    figure = charts.figure(
        traces,
        charts.axis(title, range=[low, high], showgrid=False),
        charts.axis("loss ξ", range=[-0.08 * (1 - low), 1 - low], nticks=6),
        shapes=[
            charts.band(low, 1, "line"),
            charts.upright(1) | {"line": charts.pen("accent", 2), "layer": "below"},
        ],
        annotations=[words | {"yref": "paper"} for words in kinds if has_kinds],
    )
    return chart("losses", figure, "The points on the hinge loss")


def render(context: Context) -> Blocks:
    fit = context.fit
    alone, control = option_switch(context.scene, "support-alone", "Fit the support vectors alone")
    yield row(control)
    if alone:
        other = on_support_alone(context)
        yield facts(
            ("‖@w‖, all points", format_number(fit.norm_w, 6)),
            ("‖@w‖, alone", format_number(other.norm_w, 6)),
            ("@b, all points", format_number(fit.b, 6)),
            ("@b, alone", format_number(other.b, 6)),
        )
        yield note(
            in_notation(
                "No support vector is free, so points with α = 0 help to confine @b, "
                "and it can move without them."
            )
            if fit.b_play > 1e-9
            else ""
        )
    yield from _table(context)
    yield main_figure(_losses(context), look="low")
    yield context.caveat()
    yield context.sampling(context.rows(MOST))


def overlay(context: Context) -> Overlay:
    if not context.scene.options.get("support-alone"):
        return Overlay()
    return Overlay(fit=on_support_alone(context), only=context.fit.support)


VIEW = View(
    "KKT conditions",
    "Each point on the hinge loss",
    "Optimisation",
    render,
    overlay,
    options=("account-sort", "account-falling", "account-kinds", "support-alone"),
)
