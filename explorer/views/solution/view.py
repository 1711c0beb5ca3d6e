"""Shows w, b, the margin, the equation and each support vector's α, so that a student can check an answer."""

import numpy as np

from core.kernels import Linear
from core.models.fit import AlphaState
from explorer.plane import marks, panel_setup
from explorer.plane.marks import Overlay
from explorer.plane.models import uses_nu
from explorer.scene.protocol.blocks import Cell, Chart, FactList, Row, Table, TableRow
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Data, Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, text
from explorer.ui.controls import action_button, switch
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number, format_vector
from explorer.views.context import Context
from explorer.views.optimisation.weights import WEIGHTS_SENTENCE, has_weighted_bounds
from explorer.views.solution import copying
from explorer.views.solution.answer import Answer
from explorer.views.solution.quantities import DIGITS
from explorer.views.view import View

_MAX_LABELLED_POINTS = 12  # Up to this many support vectors are numbered on the plane.
_MAX_BARS = 40
_NEGLIGIBLE_RANGE_OF_B = 1e-7


def render(context: Context) -> Blocks:
    scene = context.scene
    has_nu = uses_nu(scene, scene.panel)
    if not has_nu:
        yield _hard_margin_row(scene)
    fit = context.fit
    # The C of a ν-SVM is itself a rounded result, so fractions for that C would prove nothing.
    answer = Answer.from_fit(fit, may_be_exact=not has_nu and not context.interactive)

    yield text(rf"$\displaystyle {answer.equation_latex}$")
    yield _number_facts(answer)
    if answer.features and not isinstance(fit.kernel, Linear):
        yield text(f"The entries of $@w$ go with the features ${copying.features_latex(answer)}$.")
    yield _support_vector_table(scene, answer)
    yield note(copying.unlisted_sentence(answer), "quiet")
    yield row(
        action_button("Copy as text", "copy", copying.as_text(scene, answer)),
        action_button("Copy as TeX", "copy", copying.as_tex(scene, answer)),
    )
    yield context.remark_note()
    yield note(_small_print(scene, answer, has_nu), "quiet")
    yield main_figure(_alpha_chart(scene, answer), look="strip")


def _hard_margin_row(scene: Scene) -> Row:
    def set_hard_margin(is_hard: bool) -> Reaction:
        return react_with_edits(panel_setup.set_hard_margin(scene, scene.active, is_hard))

    return row(switch("hard-margin", "Hard margin (C = ∞)", scene.panel.C == "inf", set_hard_margin))


def _number_facts(answer: Answer) -> FactList:
    pairs = [("@w", copying.w_text(answer))] if answer.w else []
    pairs.append(("@b", answer.b.text_with_decimal))
    if answer.margin is not None and answer.norm_w is not None:
        pairs.append(("margin 1/‖@w‖", answer.margin.text_with_decimal))
        pairs.append(("‖@w‖", answer.norm_w.text_with_decimal))
    pairs.append(("dual value", answer.objective.text_with_decimal))
    return facts(*pairs)


def _support_vector_table(scene: Scene, answer: Answer) -> Table:
    fit = answer.fit
    selected_rows = scene.selected_rows
    table_rows = []
    for index, alpha in copying.listed_support_vectors(answer):
        is_at_bound = fit.alpha_states[index] == AlphaState.AT_C
        cells: list[Cell] = [
            str(scene.point_number(index)),
            format_vector(fit.X[index], DIGITS),
            "+1" if fit.y[index] > 0 else "−1",
            alpha.text + (" (at C)" if is_at_bound else ""),
        ]
        table_rows.append(
            TableRow(cells=cells, point=scene.points.id[index], selected=index in selected_rows)
        )
    return Table(label="The support vectors", headers=["point", "x", "y", "α"], rows=table_rows)


def _small_print(scene: Scene, answer: Answer, has_nu: bool) -> str:
    fit = answer.fit
    sentences = ["The boundary is f(x) = 0. All other points have α = 0."]
    if has_weighted_bounds(fit):
        sentences.append(WEIGHTS_SENTENCE)
    if answer.is_exact:
        sentences.append("The fractions are exact: they meet the KKT conditions in exact arithmetic.")
    if not answer.w and answer.norm_w is not None:
        sentences.append("This kernel's features are not listed, so @w is given only by the α.")
    if fit.b_half_width > _NEGLIGIBLE_RANGE_OF_B:
        low, high = (format_number(fit.b + side * fit.b_half_width, DIGITS) for side in (-1, 1))
        sentences.append(f"Any @b from {low} to {high} is optimal, and this one is in the middle.")
    if has_nu:
        sentences.append(
            f"These are the numbers of the C-SVM with C = {format_number(fit.C)}, which is the same."
        )
    small_print = in_notation(" ".join(sentences))
    if scene.axes != Data().axes:
        small_print += f" x₁ is “{scene.axes[0]}”, and x₂ is “{scene.axes[1]}”."
    return small_print


def _alpha_chart(scene: Scene, answer: Answer) -> Chart:
    """Return a bar for the α of each support vector, or for the largest if there are many."""
    fit = answer.fit
    rows = np.sort(fit.support[np.argsort(-fit.alpha[fit.support], kind="stable")[:_MAX_BARS]])
    traces = []
    for sign, tint, _ in charts.sign_styles(scene):
        positions = np.flatnonzero(fit.y[rows] == sign)
        link = {"customdata": scene.points.ids[rows[positions]].tolist(), "meta": "points", "hoverinfo": "y"}
        traces.append(charts.bars(positions, fit.alpha[rows[positions]], "", tint, width=0.7) | link)
    numbers = [str(scene.point_number(index)) for index in rows]
    title = "support vector" if len(rows) == len(fit.support) else f"the {_MAX_BARS} largest support vectors"
    ticks = {"tickvals": list(range(len(rows))), "ticktext": numbers, "tickangle": 0}
    x_axis = charts.axis(title, showticklabels=len(rows) <= _MAX_LABELLED_POINTS, **ticks)
    figure = charts.figure(traces, x_axis, charts.axis("α", nticks=4), barmode="overlay")
    return chart("alphas", figure, "The α of each support vector")


def overlay(context: Context) -> Overlay:
    """Write each support vector's number beside it, if they are few."""
    fit = context.fit
    if len(fit.support) > _MAX_LABELLED_POINTS:
        return Overlay()
    return Overlay(
        [marks.label(fit.X[index], str(context.scene.point_number(index)), "alpha") for index in fit.support]
    )


VIEW = View(
    title="Solution",
    summary="w, b, α and the equation",
    group="Main views",
    render=render,
    overlay=overlay,
    lead="plane",
)
