"""A table and two figures that explain one step of SMO, for the view "SMO, step by step".

A step changes a pair of multipliers, αᵢ and αⱼ. Their bounds 0 ≤ α ≤ C form a box. Because Σ αy must not
change, the pair can move only along one line through that box, on which αⱼ runs from L to H. Along this line
the dual objective is a parabola with the curvature −η. The step goes to the parabola's top, but is clipped to
the box. If η ≤ 0, there is no top.

With `is_taken` false, a figure shows only the state before the step.
"""

import math

import numpy as np

from core.analysis.replay import ReplayableSvm
from core.arrays import Floats
from core.solver.textbook import Step
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.ui.style import colour

_ERROR_FORMULAS = {"classify": "f(x) − y", "regress": "f(x) − y ± ε", "novelty": "f(x)"}
_CONSTRAINT_NAMES = {"classify": "Σαy stays 0", "regress": "Σ(α − α*) stays 0", "novelty": "Σα stays ν@m"}

# The parabola's top is drawn only if it is within this many lengths of the step. A top that is farther away
# would squeeze the part inside the box into a sliver.
_MAX_STEPS_TO_TOP = 3


def _point_label(scene: Scene, multiplier_index: int) -> str:
    """Return the number of a multiplier's point. In regression, a star marks the point's second one, α*."""
    point_count = len(scene.points)
    number = scene.point_number(multiplier_index % point_count)
    is_starred = multiplier_index >= point_count
    return f"{number}*" if is_starred else str(number)


def _before_and_after_dots(before: Floats, after: Floats, is_taken: bool) -> list[charts.Trace]:
    """Return a hollow dot where the step starts and, if it is taken, a filled dot where it ends."""
    hollow = {"size": 15, "color": colour("paper"), "line": charts.line_style("ink", 2.5)}
    dots = [charts.dots(before[None], hollow, "before")]
    if is_taken:
        dots.append(charts.dots(after[None], {"size": 17, "color": colour("accent")}, "after"))
    return dots


# The table


def step_table_rows(scene: Scene, svm: ReplayableSvm, step: Step) -> list[tuple[str, str]]:
    """Return each line of the computation in `core.solver.textbook.smo`, with its values in this step."""
    if step.eta > 0:
        move_of_j = {
            "αⱼ + yⱼ(Eᵢ − Eⱼ)/η": [step.unclipped],
            "new αⱼ: that, clipped to [L, H]": [step.new_j],
        }
    else:
        move_of_j = {"new αⱼ: η ≤ 0 gives no top, so go uphill to L or H": [step.new_j]}
    point_i, point_j = _point_label(scene, step.i), _point_label(scene, step.j)
    values_by_formula = {
        f"αᵢ, αⱼ of points {point_i} and {point_j}": [step.old_i, step.old_j],
        f"Eᵢ − Eⱼ, with the error E = {_ERROR_FORMULAS[scene.task]}": [step.E_i - step.E_j],
        "η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ": [step.eta],
        _formulas_for_limits(svm, step): [step.L, step.H],
        **move_of_j,
        "new αᵢ = αᵢ + yᵢyⱼ(αⱼ − new αⱼ)": [step.new_i],
    }
    rows = []
    for formula, values in values_by_formula.items():
        values_text = ",  ".join(format_number(value, 3) for value in values)
        rows.append((in_notation(formula), values_text))
    return rows


def _formulas_for_limits(svm: ReplayableSvm, step: Step) -> str:
    """Return the formulas for L and H, which depend on whether the two points have the same sign y."""
    pair = [step.i, step.j]
    has_weighted_bounds = (svm.problem.bounds[pair] != svm.C).any()
    C_i, C_j = ("Cᵢ", "Cⱼ") if has_weighted_bounds else ("C", "C")
    y_i, y_j = svm.problem.y[pair]
    if y_i == y_j:
        return f"L = max(0, αᵢ + αⱼ − {C_i}),  H = min({C_j}, αᵢ + αⱼ)"
    return f"L = max(0, αⱼ − αᵢ),  H = min({C_j}, {C_i} + αⱼ − αᵢ)"


# The figure of the box


def box_figure(scene: Scene, svm: ReplayableSvm, step: Step, is_taken: bool) -> charts.PlotlyFigure:
    """Return the box, the line on which the pair can move, and the step. αⱼ runs across, and αᵢ upwards."""
    pair = [step.j, step.i]
    before = np.array([step.old_j, step.old_i])
    after = np.array([step.new_j, step.new_i])
    direction = svm.problem.y[pair] * [-1, 1]  # In a step, αⱼyⱼ falls, and αᵢyᵢ rises by as much.

    # If the multipliers are far below their bounds, only a corner of the box is in sight, so that the step
    # can be seen. A huge or infinite box is drawn just large enough for its far sides to be out of sight.
    corner_size = 2.5 * max(*after, *before) or 1.0
    box_width, box_height = svm.problem.bounds[pair].clip(max=9 * corner_size)
    visible_size = min(max(box_width, box_height), corner_size)

    line_name = _CONSTRAINT_NAMES[scene.task]
    line_ends = before + np.outer([-3, 3], visible_size * direction)  # far outside the figure
    traces = [_box_trace(box_width, box_height), charts.curve(line_ends, line_name, "muted", 1.5, "dot")]
    if is_taken:
        clipped_length = abs(step.unclipped - step.new_j)
        if clipped_length > 1e-12 * visible_size:
            # A short dashed line shows that the step would have gone on beyond the box.
            dashes_end = after + min(clipped_length, 0.16 * visible_size) * direction
            traces.append(charts.curve(np.array([after, dashes_end]), "cut off", "accent", 3, "dash"))
        traces.append(charts.curve(np.array([before, after]), "", "accent", 5))
    traces += _before_and_after_dots(before, after, is_taken)

    annotations = []
    if math.isfinite(svm.C) and box_width <= visible_size:
        bound_name = _name_of_bound(scene, svm, box_width)
        annotations.append(charts.text_annotation((box_width, 0), bound_name, right=5, up=3))

    x_axis = _multiplier_axis(f"αⱼ (point {_point_label(scene, step.j)})", visible_size)
    y_axis = _multiplier_axis(f"αᵢ (point {_point_label(scene, step.i)})", visible_size)
    return charts.figure(traces, x_axis, y_axis | {"scaleanchor": "x"}, annotations=annotations)


def _box_trace(width: float, height: float) -> charts.Trace:
    return charts.line(
        [0, width, width, 0, 0],
        [0, 0, height, height, 0],
        tint="ink",
        width=1.5,
        fill="toself",
        fillcolor=charts.translucent_colour("accent", 0.07),
    )


def _name_of_bound(scene: Scene, svm: ReplayableSvm, bound_j: float) -> str:
    """Return the label for αⱼ's upper bound, which is the box's right side."""
    if bound_j != svm.C:  # The point has a weight.
        return "Cⱼ"
    if scene.task == "novelty":
        return "1"
    return "C"


def _multiplier_axis(title: str, visible_size: float) -> charts.Settings:
    """Return an axis from 0 to `visible_size`, with some room at both ends."""
    limits = [-0.2 * visible_size, 1.2 * visible_size]
    return charts.axis(title, nticks=5, range=limits, showgrid=False, zeroline=False, constrain="domain")


# The figure of the parabola


def _dual_gain(svm: ReplayableSvm, step: Step, alpha_j: Floats) -> Floats:
    """Return how much the dual rises if αⱼ moves by Δ to each of these values: yⱼ(Eᵢ − Eⱼ)·Δ − ½ηΔ²."""
    change = alpha_j - step.old_j
    slope = svm.problem.y[step.j] * (step.E_i - step.E_j)
    return np.asarray(slope * change - step.eta / 2 * change**2)


def _point_on_parabola(svm: ReplayableSvm, step: Step, alpha_j: float) -> Floats:
    return np.array([alpha_j, _dual_gain(svm, step, np.array(alpha_j))])


def _change_in_alpha_j(step: Step) -> float:
    """Return how far the step moves αⱼ. A tiny length stands in for 0, to give the figure a scale."""
    change = step.new_j - step.old_j
    if change != 0:
        return change
    return 1e-9 * (step.old_j or 1.0)


def _is_top_in_sight(step: Step) -> bool:
    """Tell whether the parabola has a top, and one that is near enough to be drawn."""
    distance_to_top = abs(step.unclipped - step.old_j)
    return step.eta > 0 and distance_to_top <= _MAX_STEPS_TO_TOP * abs(_change_in_alpha_j(step))


def _parabola_extent(step: Step) -> float:
    """Return how far from the old αⱼ the parabola is drawn. The sign gives the direction."""
    change = _change_in_alpha_j(step)
    is_top_in_sight = _is_top_in_sight(step)
    distance_to_show = step.unclipped - step.old_j if is_top_in_sight else change
    if distance_to_show == 0:
        return change
    if step.unclipped == step.new_j:  # The step ends at the top, so the whole arch is drawn.
        return distance_to_show * 2.2
    if is_top_in_sight:
        return distance_to_show * 1.5
    return distance_to_show * 2.0


def _top_label(svm: ReplayableSvm, step: Step, highest_gain: float) -> charts.Settings:
    """Return a label at the parabola's top. If that is out of sight, the label is at the curve's far end."""
    if _is_top_in_sight(step):
        distance_to_top = step.unclipped - step.old_j
        top = _point_on_parabola(svm, step, step.old_j + distance_to_top)
        return charts.text_annotation(top, "top", up=12)
    label = f"top at {format_number(step.unclipped, 3)}" if step.eta > 0 else "no top"
    far_end = step.old_j + _parabola_extent(step)
    pixels_inwards = -math.copysign(4, _change_in_alpha_j(step))
    return charts.text_annotation((far_end, highest_gain), label, right=pixels_inwards, up=6)


def parabola_figure(svm: ReplayableSvm, step: Step, is_taken: bool) -> charts.PlotlyFigure:
    """Return the dual's gain against αⱼ. Outside [L, H], the curve is dashed and the background is shaded."""
    # The curve begins a little behind the old αⱼ.
    alphas = np.sort(step.old_j + _parabola_extent(step) * np.linspace(-0.15, 1, 120))
    gains = _dual_gain(svm, step, alphas)
    low, high = alphas[0], alphas[-1]
    feasible_alphas = np.linspace(max(step.L, low), min(step.H, high), 80)
    feasible_gains = _dual_gain(svm, step, feasible_alphas)

    traces = [
        charts.line(alphas, gains, tint="muted", width=1.5, dash="dash"),
        charts.line(feasible_alphas, feasible_gains, "the dual along that line", "ink", width=3),
    ]
    before = _point_on_parabola(svm, step, step.old_j)
    after = _point_on_parabola(svm, step, step.new_j)
    for dot in _before_and_after_dots(before, after, is_taken):
        traces.append(dot | {"showlegend": False})  # The figure of the box has the legend for them.

    shapes = []
    annotations = []
    for name, limit, axis_end, pixels_right in (("L", step.L, low, -5), ("H", step.H, high, 5)):
        if low < limit < high:
            shapes += [charts.vertical_band(limit, axis_end, "line"), charts.vertical_line(limit)]
            annotations.append(
                charts.text_annotation((limit, 1), name, right=pixels_right, up=-1) | {"yref": "paper"}
            )
    highest_gain = float(gains.max()) or 1.0  # The axis needs a range even if nothing is gained.
    annotations.append(_top_label(svm, step, highest_gain))

    x_axis = charts.axis("αⱼ", range=[low, high], showgrid=False, zeroline=False, nticks=5)
    y_axis = charts.axis("gain", range=[-0.45 * highest_gain, 1.25 * highest_gain], showgrid=False, nticks=5)
    return charts.figure(traces, x_axis, y_axis, shapes=shapes, annotations=annotations)
