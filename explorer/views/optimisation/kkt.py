"""Every point's numbers and KKT condition, and its place on the hinge loss."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from dash import html

from core.errors import InputError
from core.models.fit import Fit
from core.models.fitting import fit as fit_svm
from explorer.plane.fits import FULL_SECONDS, QUICK_SECONDS
from explorer.plane.marks import Overlay
from explorer.ui import charts
from explorer.ui.blocks import Block, button, chart, facts, note, row, table
from explorer.ui.style import format_number, in_notation
from explorer.views.context import Context, View
from explorer.views.controls import page_of, switch

PAGE, MOST = 8, 2000
STATES = ("0", "free", "C")
POSITIONS = ("outside", "on margin", "inside", "misclassified")
CONDITIONS = ("y·f ≥ 1", "y·f = 1", "y·f ≤ 1")


def columns(fit: Fit) -> dict[str, Any]:
    f = fit.f.round(9)
    soft = {"ξ": fit.slack.round(9), "α": fit.alpha, "μ": fit.C - fit.alpha}
    return (
        {"point": np.arange(1.0, len(f) + 1), "y": fit.y, "f(x)": f, "y·f": fit.y * f}
        | (soft if math.isfinite(fit.C) else {"α": fit.alpha})
        | {"α is": fit.alpha_states * 1.0, "position": fit.positions * 1.0, "KKT": fit.alpha_states * 1.0}
    )


def on_support_alone(context: Context) -> Fit:
    fit = context.fit
    rows, seconds = fit.support, QUICK_SECONDS if context.hurried else FULL_SECONDS
    if not len(rows):
        raise InputError("There are no support vectors yet.")
    return fit_svm(fit.X[rows], fit.y[rows], fit.kernel, fit.C, seconds, fit)


def _cell(name: str, value: float) -> str:
    """f is measured against 1, so three decimals say enough and keep its columns narrow."""
    return format_number(round(value, 3) if name in ("f(x)", "y·f", "ξ") else value, 3)


def _table(context: Context) -> Iterator[Block]:
    values = columns(context.fit)
    key = sort if isinstance(sort := context.options.get("account-sort"), str) and sort in values else "α"
    falling = bool(context.options.get("account-falling", True))
    order = np.argsort(-values[key] if falling else values[key], kind="stable")
    shown, pager = page_of(context, order, PAGE)
    headers = []
    for name in values:
        state: dict[str, Any] = {"aria-sort": "descending" if falling else "ascending"} if name == key else {}
        edit = {"options": {"account-sort": name, "account-falling": name == key and not falling}}
        headers.append(html.Th(button(name, edit, "link"), scope="col", **state))
    lines = []
    for i in shown.tolist():
        words = {"α is": STATES, "position": POSITIONS, "KKT": CONDITIONS}
        cells = [
            words[name][int(column[i])] if name in words else _cell(name, column[i])
            for name, column in values.items()
        ]
        link: dict[str, Any] = {"data-point": i, "data-action": "select", "data-value": i}
        first = html.Td(button(str(i + 1), kind="link"))
        lines.append(
            html.Tr(
                [first, *map(html.Td, cells[1:])],
                className="selected" * (i in context.scene.selected),
                **link,
            )
        )
    yield table(headers, lines, "Every point's numbers")
    yield pager


def _losses(context: Context) -> Block:
    fit, rows = context.fit, context.rows(MOST)
    margins = (fit.y * fit.f)[rows]
    low, high = math.floor(min(margins.min(), -1)), math.ceil(min(max(margins.max(), 2), 6))
    traces = [
        charts.line([low, 0, 0, high], [1, 1, 0, 0], "0/1 loss", "muted", 1.5, "dash"),
        charts.line([low, 1, high], [1 - low, 0, 0], "hinge loss"),
        *charts.linked_points(
            context.scene, rows, np.column_stack([margins.clip(max=high), fit.slack[rows]])
        ),
    ]
    title = "y·f(x)" + (f", cut off at {high}" if margins.max() > high else "")
    return chart(
        "losses",
        charts.figure(traces, charts.axis(title), charts.axis("loss")),
        "The points on the hinge loss",
        "short",
    )


def render(context: Context) -> Iterator[Block]:
    fit = context.fit
    alone, control = switch(context, "support-alone", "Fit the support vectors alone")
    yield row(control)
    if not alone:
        yield from (None, None)
    else:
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
    yield _losses(context)
    yield context.caveat()
    yield context.sampling(context.rows(MOST))


def overlay(context: Context) -> Overlay:
    if not context.options.get("support-alone"):
        return Overlay()
    return Overlay(fit=on_support_alone(context), only=context.fit.support)


VIEW = View("Every point's account", "Optimisation", render, overlay)
