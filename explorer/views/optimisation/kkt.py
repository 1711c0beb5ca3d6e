"""The view "Each point’s loss", which teaches how a point's multiplier α depends on where the point lies.

In classification, α = 0 outside the margin, α = C inside it, and α may be in between only exactly on it.
The student sees each point on the graph of the loss (`kkt_losses.py`), and a table of each point's numbers
(`kkt_table.py`). With two classes, a switch fits the SVM again on the support vectors alone. That shows that
the other points have no influence on w.

In the texts, a symbol such as "@w" is spelt in the notation that the user has chosen.
"""

from core.errors import InputError
from core.models.fit import Fit
from explorer.plane.coefficients import b_for_display
from explorer.plane.marks import Overlay
from explorer.plane.models import solve_cached
from explorer.ui.blocks import Blocks, facts, main_figure, note, row
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.ui.options import SwitchOption
from explorer.views.context import Context
from explorer.views.optimisation.kkt_losses import SHOW_ALPHA_STATES, loss_chart
from explorer.views.optimisation.kkt_table import DESCENDING, SORT_COLUMN, kkt_table_blocks
from explorer.views.view import View

MAX_POINTS_IN_CHART = 2000  # Of more points than this, the chart shows a sample.
SUPPORT_ALONE = SwitchOption("support-alone")
_NEGLIGIBLE_PLAY_IN_B = 1e-9  # If b can move by no more than this and stay optimal, it counts as unique.


def _fit_support_vectors_alone(context: Context) -> Fit:
    """Return the selected panel's SVM, fitted again on only its support vectors."""
    support = context.fit.support
    if len(support) == 0:
        raise InputError("There are no support vectors yet.")
    smaller_svm = context.svm.subset(support)
    return solve_cached(smaller_svm, context.interactive, context.model).machine


def _support_alone_blocks(context: Context) -> Blocks:
    """Yield the switch and, if it is on, ‖w‖ and b with all points and with the support vectors alone."""
    full_fit = context.fit
    yield row(SUPPORT_ALONE.control(context.scene, "Fit the support vectors alone"))
    if not SUPPORT_ALONE.read(context.scene):
        return

    support_fit = _fit_support_vectors_alone(context)
    yield facts(
        ("‖@w‖, all points", format_number(full_fit.norm_w, 6)),
        ("‖@w‖, alone", format_number(support_fit.norm_w, 6)),
        ("@b, all points", format_number(b_for_display(full_fit), 6)),
        ("@b, alone", format_number(b_for_display(support_fit), 6)),
    )
    if context.scene.panel.formulation == "nu-svm":
        yield note(
            f"Both fits have C = {format_number(full_fit.C, 3)}. "
            "With the same ν, fewer points can give another answer."
        )
    if full_fit.b_half_width > _NEGLIGIBLE_PLAY_IN_B:
        explanation = (
            "No support vector is free, so points with α = 0 help to confine @b, "
            "and it can move without them."
        )
        yield note(in_notation(explanation))


def render(context: Context) -> Blocks:
    """Yield the switch for the support vectors, the table of points, and the chart of the loss."""
    if context.scene.mode == "two":
        yield from _support_alone_blocks(context)
    yield from kkt_table_blocks(context)

    chart_rows = context.sample_rows(MAX_POINTS_IN_CHART)
    yield main_figure(loss_chart(context, chart_rows), look="low")
    yield context.remark_note()
    yield context.sampling_note(chart_rows)


def overlay(context: Context) -> Overlay:
    """While the switch is on, draw the fit of the support vectors alone, and fade the other points."""
    if SUPPORT_ALONE.read(context.scene) and context.scene.mode == "two":
        return Overlay(fit=_fit_support_vectors_alone(context), fitted_rows=context.fit.support)
    return Overlay()


VIEW = View(
    title="Each point’s loss",
    summary="Hinge loss, α and the KKT conditions",
    group="Advanced",
    render=render,
    overlay=overlay,
    options=(SORT_COLUMN, DESCENDING, SHOW_ALPHA_STATES, SUPPORT_ALONE),
    modes=("two", "regress", "novelty"),
)
