"""The primal and the dual problem, with the fit's numbers in them."""

import math

import numpy as np

from core.kernels import Linear
from core.models.fit import MARGIN_TOLERANCE, AlphaState
from explorer.plane import marks, readout
from explorer.plane.marks import Overlay
from explorer.scene.edits import SelectPoints
from explorer.ui.blocks import Blocks, facts, heading, note, text
from explorer.ui.controls import button
from explorer.ui.style import format_number
from explorer.views.context import Context, View

_F = r"y_i(\langle @w, @phi(x_i)\rangle + @b)"
_DUAL = r"\max_\alpha\ \sum_{i=1}^{@m} \alpha_i - \tfrac12 \sum_{i,j} \alpha_i\alpha_j y_i y_j\,@k(x_i, x_j)"
SOFT = (
    rf"$\min_{{@w, @b, \xi}}\ \tfrac12\lVert @w\rVert^2 + C\sum_{{i=1}}^{{@m}} \xi_i "
    rf"\quad$ $\text{{s.t.}}\quad {_F} \ge 1 - \xi_i,\ \ \xi_i \ge 0$",
    rf"$L = \tfrac12\lVert @w\rVert^2 + C\sum_i \xi_i$ ${{}} - \sum_i \alpha_i\big[{_F} - 1 + \xi_i\big] - "
    r"\sum_i \mu_i\xi_i$",
    r"Its derivatives vanish where $@w = \sum_i \alpha_i y_i\,@phi(x_i)$, "
    r"$\sum_i \alpha_i y_i = 0$ and $\mu_i = C - \alpha_i$.",
    rf"${_DUAL} \quad$ $\text{{s.t.}}\quad \sum_i \alpha_i y_i = 0,\ \ 0 \le \alpha_i \le C$",
)
HARD = (
    rf"$\min_{{@w, @b}}\ \tfrac12\lVert @w\rVert^2 \quad$ $\text{{s.t.}}\quad {_F} \ge 1$",
    rf"$L = \tfrac12\lVert @w\rVert^2 - \sum_i \alpha_i\big[{_F} - 1\big]$",
    r"Its derivatives vanish where $@w = \sum_i \alpha_i y_i\,@phi(x_i)$ and $\sum_i \alpha_i y_i = 0$.",
    rf"${_DUAL} \quad$ $\text{{s.t.}}\quad \sum_i \alpha_i y_i = 0,\ \ \alpha_i \ge 0$",
)


def _vector(values: object) -> str:
    entries = np.asarray(values)
    return f"({', '.join(format_number(v) for v in entries[:15])}{', …' if len(entries) > 15 else ''})"


def _offset(context: Context) -> Blocks:
    fit = context.fit
    free = np.flatnonzero(fit.alpha_states == AlphaState.FREE)
    if not len(free):
        yield text(
            "No support vector is free, so the KKT conditions only confine $@b$ to an interval. "
            "We take its middle."
        )
        yield facts(("interval", readout.b_interval(fit)), ("@b", format_number(fit.b)))
        return
    i = next((i for i in reversed(context.scene.selected_rows) if i in free), int(free[0]))
    yield text(
        r"A free support vector lies exactly on its margin, so $@b = y_i - \langle @w, @phi(x_i)\rangle$."
    )
    id = context.scene.points.id[i]
    which = button(f"point {i + 1}", SelectPoints(ids=(id,)), look="link", point=id)
    yield facts(
        ("free support vector", which),
        ("yᵢ", format_number(fit.y[i])),
        ("⟨@w, @phi(xᵢ)⟩", format_number(fit.f[i] - fit.b)),
        ("@b", format_number(fit.b)),
    )


def render(context: Context) -> Blocks:
    hard = math.isinf(context.scene.panel.cost)
    primal, lagrangian, stationary, dual = HARD if hard else SOFT
    fit = context.fit
    yield context.caveat()
    yield heading("Primal")
    yield text(primal)
    price = [] if hard else [("C·Σξ", format_number(float(fit.bounds @ fit.slack.round(10)), 6))]
    yield facts(
        ("½‖@w‖²", format_number(fit.norm_w_squared / 2, 6)),
        *price,
        ("primal value", format_number(fit.primal, 6)),
    )
    yield heading("Dual")
    yield text(dual)
    yield facts(
        ("Σα", format_number(fit.alpha.sum(), 6)),
        ("dual value", format_number(fit.dual, 6)),
        ("relative gap", format_number(fit.gap, 2)),
        ("largest KKT violation", format_number(fit.violation, 2)),
    )
    yield heading("The Lagrangian joins them")
    yield text(f"{lagrangian}\n\n{stationary}")
    lengths = (
        "no feature space"
        if not fit.kernel.definite
        else "infinitely many entries"
        if math.isinf(fit.kernel.dimension(2))
        else "too long to list"
    )
    yield facts(
        (
            "@w = Σ αᵢyᵢ@phi(xᵢ)",
            lengths
            if fit.space.implicit
            else _vector(np.where(np.abs(fit.w) > 1e-14 * np.abs(fit.w).max(), fit.w, 0)),
        ),
        (
            "Σ αᵢyᵢ",
            format_number(round(math.fsum(fit.weights) / (fit.alpha.max() or 1), 11) * fit.alpha.max()),
        ),
    )
    yield from _offset(context)
    if isinstance(fit.kernel, Linear) and fit.norm_w and not fit.flat:
        yield heading("With a unit normal")
        least = "M" if hard else r"M(1 - \xi_i)"
        yield text(
            r"Divided by $\lVert @w\rVert$, $f(x)$ is the signed distance to the boundary, "
            rf"and the constraint reads $y_i(\langle u, x_i\rangle + u_0) \ge {least}$."
        )
        yield facts(
            ("u = @w/‖@w‖", _vector(fit.w / fit.norm_w)),
            ("u₀ = @b/‖@w‖", format_number(fit.b / fit.norm_w)),
            ("M = 1/‖@w‖", format_number(fit.margin)),
        )
        crowded = np.count_nonzero(fit.slack > MARGIN_TOLERANCE) > marks.MOST_SLACKS
        yield note(f"Only the first {marks.MOST_SLACKS} slacks are drawn." if crowded else "", "quiet")


def overlay(context: Context) -> Overlay:
    return Overlay(layers=("slack", "w") if isinstance(context.scene.panel.k, Linear) else ())


VIEW = View("Primal and dual", "Optimisation", render, overlay)
