"""Cross-validated error over C and γ, filled in a column at a time."""

import time
from collections.abc import Iterator

import numpy as np
from dash import html
from numpy.lib.stride_tricks import sliding_window_view

from core.arrays import Floats
from core.errors import InputError
from core.kernels import RBF
from core.selection import cross_validate, stratified_folds
from explorer import charts
from explorer.fits import FULL_SECONDS, SLICE_SECONDS, require_both_classes
from explorer.memo import Memo
from explorer.style import colour, number, percent
from explorer.views.blocks import Block, button, chart, facts, note, row
from explorer.views.context import Context, View
from explorer.views.controls import choice

MOST = 1000
COSTS = [float(f"{C:.3g}") for C in np.logspace(-2, 5, 15)]
GAMMAS = [float(f"{gamma:.3g}") for gamma in np.logspace(-3, 4, 15)]
_columns: Memo[Floats] = Memo(3000)


def best_cell(errors: Floats) -> tuple[int, int]:
    """The lowest error; of equals, the one with the best neighbours, since a plateau's edge is luck."""
    known = np.nan_to_num(errors, nan=1.0).round(12)
    around = sliding_window_view(np.pad(known, 2, constant_values=0.5), (5, 5)).sum(axis=(2, 3))
    r, c = divmod(int(np.lexsort([around.ravel(), known.ravel()])[0]), errors.shape[1])
    return r, c


def render(context: Context) -> Iterator[Block]:
    scene = context.scene
    count, control = choice(
        context, "folds", "Folds", {n: f"{n} folds" for n in ("2", "3", "5", "10")}, "5", radio=True
    )
    yield row(control)
    require_both_classes(scene.points, scene.classes)
    rows, own = context.rows(MOST), "gamma" in scene.panel.k.parameters
    X, y = scene.points.X[rows], scene.points.signs[rows]
    folds, kernels = (
        stratified_folds(y, int(count)),
        [(scene.panel.k if own else RBF()).with_value("gamma", gamma) for gamma in GAMMAS],
    )
    errors, done, deadline = (
        np.full((len(COSTS), len(GAMMAS)), np.nan),
        0,
        time.perf_counter() + SLICE_SECONDS,
    )
    for index, kernel in enumerate(kernels):
        key = scene.points.digest, kernel, count
        if (column := _columns.get(key)) is None and time.perf_counter() < deadline:
            try:
                column = _columns.put(key, cross_validate(X, y, kernel, COSTS, folds, FULL_SECONDS))
            except InputError:  # the kernel overflows at this γ
                column = _columns.put(key, np.full(len(COSTS), np.nan))
        if column is not None:
            errors[:, index], done = column, done + 1
    context.again = done < len(GAMMAS)

    edits = [[{"panel": {"kernel": str(kernel), "C": C}} for kernel in kernels] for C in COSTS]
    heat = {
        "type": "heatmap",
        "x": np.log10(GAMMAS).tolist(),
        "y": np.log10(COSTS).tolist(),
        "z": [charts.values(100 * line) for line in errors],
    }
    heat |= {
        "customdata": edits,
        "meta": "edits",
        "colorscale": "Cividis",
        "reversescale": True,
        "colorbar": {"title": {"text": "error, %"}, "thickness": 12},
    }
    heat |= {
        "text": [[f"γ = {number(gamma)}, C = {number(C)}" for gamma in GAMMAS] for C in COSTS],
        "hovertemplate": "%{text}: %{z:.1f}%<extra></extra>",
        "hoverongaps": False,
    }
    traces, best = [heat], None
    if not np.isnan(errors).all():
        r, c = best_cell(errors)
        best = facts(
            ("lowest error", percent(errors[r, c])),
            ("γ", number(GAMMAS[c])),
            ("C", number(COSTS[r])),
            ("or click any cell", button("Use the best", edits[r][c], "link")),
        )
        star = {"symbol": "star", "size": 16, "color": "#000", "line": {"color": "#fff", "width": 1}}
        traces.append(charts.dots(np.log10([[GAMMAS[c], COSTS[r]]]), star, "best"))
    if own and np.isfinite(scene.panel.cost):
        traces.append(
            charts.dots(
                np.log10([[scene.panel.k.resolved(X).numbers()["gamma"][1], scene.panel.cost]]),
                charts.ring(20) | {"line": {"color": colour("accent"), "width": 3}},
                "this panel",
            )
        )
    axes = [
        charts.axis(
            name,
            tickvals=np.log10(scale[::2]).tolist(),
            ticktext=list(map(number, scale[::2])),
            showgrid=False,
            zeroline=False,
            range=[np.log10(scale[0]) - 0.25, np.log10(scale[-1]) + 0.25],
        )
        for name, scale in (("γ", GAMMAS), ("C", COSTS))
    ]
    yield chart("grid", charts.figure(traces, *axes), "Cross-validated error by C and γ", "tall")
    yield (
        html.Label(
            [f"{done} of {len(GAMMAS)} columns ", html.Progress(value=str(done), max=str(len(GAMMAS)))],
            className="progress",
        )
        if context.again
        else None
    )
    yield best
    yield note("" if own else "This panel's kernel has no γ of its own, so the map is for the RBF kernel.")
    yield note(
        "Blank cells found no optimum: the kernel overflowed, or time ran out."
        if np.isnan(errors).any() and not context.again
        else ""
    )
    yield context.sampling(rows)


VIEW = View("The C–γ map", "Tuning", render, live=False)
