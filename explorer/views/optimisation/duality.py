"""The view "Primal and dual", which teaches that the SVM's two optimisation problems have the same value.

The student sees a chart in which the two objectives meet. Below it are the primal problem, the dual problem
and the Lagrangian that joins them, each with the numbers of the selected panel's fit. The view then shows how
w and b follow from the multipliers α. With the linear kernel, the plane also shows w and the slacks.

A support vector is free if 0 < α < C. In the texts, a symbol such as "@w" is spelt in the notation that the
user has chosen.
"""

import math
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.kernels import RBF, Linear
from core.models.fit import MARGIN_TOLERANCE, AlphaState, Fit, Status
from explorer.plane import marks, readout
from explorer.plane.coefficients import b_for_display, w_for_display
from explorer.plane.marks import Overlay
from explorer.scene.edits import SelectPoints
from explorer.scene.protocol.blocks import FactList, FoldedSection
from explorer.ui.blocks import Blocks, facts, fold, heading, main_figure, note, text
from explorer.ui.controls import button
from explorer.ui.number_format import format_number
from explorer.ui.options import SwitchOption
from explorer.views import tabs
from explorer.views.context import Context
from explorer.views.optimisation.duality_chart import duality_chart
from explorer.views.optimisation.weights import weights_note
from explorer.views.view import View

SHOW_MARKS = SwitchOption("duality-marks", default=True)  # A lesson can hide the slacks and w on the plane.
_MAX_LISTED_ENTRIES = 15  # of a vector


class Formulas(NamedTuple):
    """The derivation of the dual, as Markdown with TeX. A line may break between two $…$ parts."""

    primal: str
    lagrangian: str
    stationarity: str
    dual: str


_Y_TIMES_F = r"y_i(\langle @w, @phi(x_i)\rangle + @b)"
_DUAL_OBJECTIVE = (
    r"\max_\alpha\ \sum_{i=1}^{@m} \alpha_i - \tfrac12 \sum_{i,j} \alpha_i\alpha_j y_i y_j\,@k(x_i, x_j)"
)
SOFT_MARGIN_FORMULAS = Formulas(
    primal=(
        rf"$\min_{{@w, @b, \xi}}\ \tfrac12\lVert @w\rVert^2 + C\sum_{{i=1}}^{{@m}} \xi_i \quad$ "
        rf"$\text{{s.t.}}\quad {_Y_TIMES_F} \ge 1 - \xi_i,\ \ \xi_i \ge 0$"
    ),
    lagrangian=(
        r"$L = \tfrac12\lVert @w\rVert^2 + C\sum_i \xi_i$ "
        rf"${{}} - \sum_i \alpha_i\big[{_Y_TIMES_F} - 1 + \xi_i\big] - \sum_i \mu_i\xi_i$"
    ),
    stationarity=(
        r"Its derivatives vanish where $@w = \sum_i \alpha_i y_i\,@phi(x_i)$, "
        r"$\sum_i \alpha_i y_i = 0$ and $\mu_i = C - \alpha_i$."
    ),
    dual=rf"${_DUAL_OBJECTIVE} \quad$ $\text{{s.t.}}\quad \sum_i \alpha_i y_i = 0,\ \ 0 \le \alpha_i \le C$",
)
HARD_MARGIN_FORMULAS = Formulas(
    primal=rf"$\min_{{@w, @b}}\ \tfrac12\lVert @w\rVert^2 \quad$ $\text{{s.t.}}\quad {_Y_TIMES_F} \ge 1$",
    lagrangian=rf"$L = \tfrac12\lVert @w\rVert^2 - \sum_i \alpha_i\big[{_Y_TIMES_F} - 1\big]$",
    stationarity=(
        r"Its derivatives vanish where $@w = \sum_i \alpha_i y_i\,@phi(x_i)$ and $\sum_i \alpha_i y_i = 0$."
    ),
    dual=rf"${_DUAL_OBJECTIVE} \quad$ $\text{{s.t.}}\quad \sum_i \alpha_i y_i = 0,\ \ \alpha_i \ge 0$",
)


def _format_vector(vector: Floats) -> str:
    """Return a text such as "(1, 0.5)". A long vector is cut short with "…"."""
    entries = [format_number(entry) for entry in vector[:_MAX_LISTED_ENTRIES]]
    if len(vector) > _MAX_LISTED_ENTRIES:
        entries.append("…")
    return f"({', '.join(entries)})"


def _describe_w(fit: Fit) -> str:
    """Return the entries of w, or the reason why they cannot be listed."""
    if not fit.kernel.definite:
        return "no feature space is known"
    if not fit.space.implicit:  # The solver has written out all the features.
        return _format_vector(w_for_display(fit))
    if isinstance(fit.kernel, RBF):
        return "infinitely many entries"
    return "its entries are not listed"


def _chart_caption(fit: Fit) -> str:
    if fit.status != Status.OPTIMAL:
        conclusion = "The solver stopped early, so this may not be the best solution."
    elif fit.kernel.definite:
        conclusion = (
            "No other factor gives a lower primal value or a higher dual value. "
            "At 1 they are equal, which proves that the solution is the best."
        )
    else:
        conclusion = (
            "This kernel may not be valid, so equal values do not prove that the solution is the best."
        )
    return f"The chart multiplies the solution by a factor. {conclusion}"


def _primal_facts(fit: Fit, is_hard_margin: bool) -> FactList:
    """Return the terms of the primal objective, and their sum."""
    terms = [("½‖@w‖²", format_number(fit.norm_w_squared / 2))]
    if not is_hard_margin:
        # A tiny slack is a rounding error, which a large C would make visible.
        slack = np.where(fit.slack <= MARGIN_TOLERANCE, 0.0, fit.slack)
        terms.append(("C·Σξ", format_number(float(fit.bounds @ slack))))
    return facts(*terms, ("primal value", format_number(fit.primal)))


def find_free_support_vector(context: Context) -> int | None:
    """Return the row of a free support vector, or None if there is none. A selected one is preferred."""
    free_rows: list[int] = np.flatnonzero(context.fit.alpha_states == AlphaState.FREE).tolist()
    for selected_row in reversed(context.scene.selected_rows):
        if selected_row in free_rows:
            return selected_row
    return free_rows[0] if free_rows else None


def _explain_b(context: Context) -> Blocks:
    """Yield how b follows from a free support vector, or from an interval if none is free."""
    fit = context.fit
    i = find_free_support_vector(context)
    if i is None:
        yield text(
            "No support vector is free, so the KKT conditions only confine $@b$ to an interval. "
            "We take its middle."
        )
        yield facts(("interval", readout.format_b_interval(fit)), ("@b", format_number(b_for_display(fit))))
        return

    yield text(
        r"A free support vector lies exactly on its margin line, "
        r"so $@b = y_i - \langle @w, @phi(x_i)\rangle$."
    )
    point_id = context.scene.points.id[i]
    point_link = button(
        f"point {context.scene.point_number(i)}", SelectPoints(ids=(point_id,)), look="link", point=point_id
    )
    yield facts(
        ("free support vector", point_link),
        ("yᵢ", format_number(fit.y[i])),
        ("⟨@w, @phi(xᵢ)⟩", format_number(round(fit.f[i] - fit.b, 9))),
        ("@b", format_number(b_for_display(fit))),
    )


def _explain_unit_normal(fit: Fit, norm_w: float, is_hard_margin: bool) -> Blocks:
    """Yield a linear SVM's constraint in its other textbook form, with a unit normal u and the margin M."""
    yield heading("With a unit normal")
    least_distance = "M" if is_hard_margin else r"M(1 - \xi_i)"
    yield text(
        r"Divided by $\lVert @w\rVert$, $f(x)$ is the signed distance to the boundary, "
        rf"and the constraint reads $y_i(\langle u, x_i\rangle + u_0) \ge {least_distance}$."
    )
    yield facts(
        ("u = @w/‖@w‖", _format_vector(w_for_display(fit) / norm_w)),
        ("u₀ = @b/‖@w‖", format_number(b_for_display(fit) / norm_w)),
        ("M = 1/‖@w‖", format_number(fit.margin)),
    )
    slack_count = np.count_nonzero(fit.slack > MARGIN_TOLERANCE)
    if slack_count > marks.MAX_SLACK_SEGMENTS:
        yield note(f"Only the first {marks.MAX_SLACK_SEGMENTS} slacks are drawn.", "quiet")


def _residuals(fit: Fit) -> FoldedSection:
    """Return a collapsed section with three numbers that are 0 at an exact optimum."""
    # Σ αᵢyᵢ is rounded relative to the largest α, so that mere rounding errors show as 0.
    largest_alpha = fit.alpha.max()
    relative_sum = math.fsum(fit.dual_coef) / (largest_alpha or 1)
    signed_alpha_sum = round(relative_sum, 11) * largest_alpha
    return fold(
        "Residuals",
        facts(
            ("relative gap", format_number(fit.gap, 2)),
            ("largest KKT violation", format_number(fit.violation, 2)),
            ("Σ αᵢyᵢ", format_number(signed_alpha_sum)),
        ),
    )


def render(context: Context) -> Blocks:
    """Yield the chart, and then the primal, the dual and the Lagrangian, each with the fit's numbers."""
    is_hard_margin = math.isinf(context.svm.C)
    formulas = HARD_MARGIN_FORMULAS if is_hard_margin else SOFT_MARGIN_FORMULAS
    fit = context.fit

    yield main_figure(duality_chart(fit), look="low")
    yield facts(("@w = Σ αᵢyᵢ@phi(xᵢ)", _describe_w(fit)), ("@b", format_number(b_for_display(fit))))
    yield note(_chart_caption(fit), "quiet")
    yield context.remark_note()
    if context.scene.panel.formulation == "nu-svm":
        yield note(
            "These formulas belong to the C-SVM that has this ν-SVM's answer, "
            f"with C = {format_number(fit.C, 3)}."
        )
    yield weights_note(fit)

    yield heading("Primal")
    yield text(formulas.primal)
    yield _primal_facts(fit, is_hard_margin)

    yield heading("Dual")
    yield text(formulas.dual)
    yield facts(("Σα", format_number(fit.alpha.sum())), ("dual value", format_number(fit.dual)))

    yield heading("The Lagrangian joins them")
    yield text(f"{formulas.lagrangian}\n\n{formulas.stationarity}")
    yield from _explain_b(context)

    # There is no unit normal if w = 0, be it exactly or, as in a flat fit, up to rounding.
    if isinstance(fit.kernel, Linear) and fit.norm_w and not fit.is_constant:
        yield from _explain_unit_normal(fit, fit.norm_w, is_hard_margin)
    yield _residuals(fit)


def overlay(context: Context) -> Overlay:
    """Turn on the plane's layers for the slacks and for w, if the kernel is linear."""
    if isinstance(context.scene.panel.parsed_kernel, Linear) and SHOW_MARKS.read(context.scene):
        return Overlay(layers=("slack", "w"))
    return Overlay()


VIEW = View(
    title="Primal and dual",
    summary="Two problems, one value",
    group="Advanced",
    render=render,
    overlay=overlay,
    options=(SHOW_MARKS,),
    tabs=tabs.DUALITY,
)
