"""The view "The dual by hand", in which the student solves the dual problem for at most eight points.

Each point has a slider for its multiplier α. The plane shows the line that these multipliers give, with
w = Σ αᵢyᵢxᵢ, and a chart shows their dual and primal values. The student learns that raising the dual value
closes the gap between the two, and that the line is then the SVM's. The fitted SVM, "the machine", is hidden
until the student asks for it.

The sliders keep α feasible. Typed multipliers are taken as they are, and the pane says what they break.

A `TrialSolution` holds the student's multipliers and all that follows from them. In the texts, a symbol such
as "@w" is spelt in the notation that the user has chosen.
"""

import math
from functools import partial

import numpy as np

from core.analysis.manual_multipliers import TrialSolution, make_feasible, move_multiplier, signed_sum_of
from core.arrays import Floats, has_both_classes
from core.errors import InputError
from core.kernels import Linear
from core.models.fit import Fit
from explorer.data.generated_points import has_default_names
from explorer.data.replacing import replace_with_notice
from explorer.data.typed_vectors import parse_typed_vector
from explorer.plane import marks
from explorer.plane.coefficients import without_rounding_noise
from explorer.plane.marks import Overlay
from explorer.plane.panel_controls import set_kernel
from explorer.scene.edits import Edit, SetCost
from explorer.scene.points import Points
from explorer.scene.protocol.blocks import Button, Row, TextField
from explorer.scene.protocol.frames import Mark
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Data, Scene
from explorer.scene.window import Window
from explorer.ui.blocks import Blocks, facts, main_figure, note, row, text
from explorer.ui.charts import sign_styles
from explorer.ui.controls import button, slider, text_field
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_for_field, format_number
from explorer.ui.options import NumberOption, SwitchOption, TextOption, combine_edits
from explorer.views import tabs
from explorer.views.chords import clip_line_to_window
from explorer.views.context import Context
from explorer.views.optimisation.broken_constraints import broken_constraint_blocks
from explorer.views.optimisation.gap_chart import gap_chart
from explorer.views.optimisation.weights import weighted_sum_of_slack, weights_note
from explorer.views.view import Requirement, View

ALPHA_SYMBOLS = ("α₁", "α₂", "α₃", "α₄", "α₅", "α₆", "α₇", "α₈")
ALPHAS = tuple(NumberOption(f"alpha-{number}", default=0) for number in range(1, len(ALPHA_SYMBOLS) + 1))
TYPED_ALPHAS = TextOption("alpha-typed")  # While it has a number for each point, it takes the sliders' place.
RESET_ALPHAS = combine_edits(TYPED_ALPHAS.reset(), *(option.reset() for option in ALPHAS))
REVEAL = SwitchOption("alpha-reveal")  # whether the machine's line is drawn too

# The view's example uses the first three or all four of these points.
# For any C ≥ 1, the optimum is α = (1, ½, ½, 0), with w = (1, 1) and b = −3.
EXAMPLE_X = np.array([[1.0, 1.0], [3.0, 1.0], [1.0, 3.0], [0.0, 0.0]])
EXAMPLE_Y = np.array([-1.0, 1.0, 1.0, -1.0])
EXAMPLE_C = 10  # Loading the example raises a smaller C to this.

_SLIDER_STEPS = 200
_DISC_RADIUS = 22  # in pixels, for an α as large as the largest optimal one
_MAX_RELATIVE_DISC_AREA = 3
_MIN_NORM_FOR_A_LINE = 1e-100  # A shorter w counts as 0.


# The student's multipliers


def read_trial(context: Context) -> TrialSolution:
    """Return the multipliers that the student has typed or set, with their line and objectives."""
    if not REQUIREMENT.is_met(context.scene):
        raise InputError(REQUIREMENT.reason)
    options = ALPHAS[: len(context.scene.points)]
    svm = context.svm
    typed_alpha = _read_typed_alpha(context.scene)
    if typed_alpha is not None:
        return TrialSolution.from_typed_alpha(svm, typed_alpha)
    requested_alpha = np.array([option.read(context.scene) for option in options])
    return TrialSolution.from_alpha(svm, requested_alpha)


def _parse_alpha(scene: Scene, typed: str) -> Floats:
    return np.array(parse_typed_vector(typed, "α", length=len(scene.points)))


def _read_typed_alpha(scene: Scene) -> Floats | None:
    try:
        return _parse_alpha(scene, TYPED_ALPHAS.read(scene))
    except InputError:  # Nothing was typed, or the number of points has changed since.
        return None


def _set_alphas(alpha: Floats) -> Reaction:
    """Store these multipliers in the scene. Keeping only 15 digits turns 0.30000000000000004 into 0.3."""
    edits = [option.edit(float(f"{value:.15g}")) for option, value in zip(ALPHAS, alpha, strict=False)]
    return react_with_edits(combine_edits(TYPED_ALPHAS.reset(), *edits))


def _format_w(context: Context, trial: TrialSolution) -> str:
    """Return the student's w as a text such as "(0.5, 0.5)"."""
    w = without_rounding_noise(trial.w, trial.b, context.svm.X).w
    return f"({', '.join(format_number(entry, 3) for entry in w)})"


# The pane


def _slider_maxima(fit: Fit) -> Floats:
    """Return where each slider ends: at a round number beyond the optimal α, or at C if that is smaller.

    A slider that went all the way up to a large C would be too coarse.
    """
    least_maximum = 1.5 * float(fit.alpha.max()) or 1.0  # Even if all α are 0, a slider needs a range.
    decade = 10.0 ** math.floor(math.log10(least_maximum))
    round_maximum = next(factor * decade for factor in (1, 2, 5, 10) if factor * decade >= least_maximum)
    return np.minimum(round_maximum, fit.bounds)


def _slider_row(fit: Fit, alpha: Floats) -> Row:
    """Return a slider for each multiplier. Moving one also moves the other class's, to keep Σ αᵢyᵢ = 0."""
    maxima = _slider_maxima(fit)

    def move_slider(index: int, value: float) -> Reaction:
        feasible_alpha = make_feasible(alpha, fit.y, fit.bounds)
        bounds = np.maximum(maxima, feasible_alpha)  # A link may have set an α beyond its slider's end.
        return _set_alphas(move_multiplier(feasible_alpha, fit.y, bounds, index, value))

    sliders = []
    for index, (value, maximum) in enumerate(zip(alpha.tolist(), maxima.tolist(), strict=True)):
        name = ALPHAS[index].name
        step = maximum / _SLIDER_STEPS
        on_change = partial(move_slider, index)
        displayed_value = float(f"{value:.3g}")
        sliders.append(
            slider(name, ALPHA_SYMBOLS[index], value, 0, maximum, step, on_change, displayed_value)
        )
    return row(*sliders, look="multiples")  # This look puts two on a line, so that all are equally long.


def _alpha_field(scene: Scene, alpha: Floats) -> TextField:
    def store(typed: str) -> Reaction:
        _parse_alpha(scene, typed)  # This refuses a text that is no list of numbers.
        return react_with_edits(TYPED_ALPHAS.edit(typed))

    is_typed = _read_typed_alpha(scene) is not None
    value = TYPED_ALPHAS.read(scene) if is_typed else ", ".join(map(format_for_field, alpha))
    label = f"Or type α₁ to {ALPHA_SYMBOLS[len(alpha) - 1]}"
    return text_field(TYPED_ALPHAS.name, label, value, store, keeps_refused=True)


def _describe_infeasibility(fit: Fit, alpha: Floats) -> str:
    """Say which of the dual's constraints these multipliers break. The text is empty if they break none."""
    faults = []
    total = signed_sum_of(alpha, fit.y)
    if total != 0:
        faults.append(f"Σ αᵢyᵢ is {format_number(total)}, but it must be 0.")
    for symbol, value, bound in zip(ALPHA_SYMBOLS, alpha, fit.bounds, strict=False):
        if value < 0:
            faults.append(f"{symbol} is negative.")
        elif value > bound:
            faults.append(f"{symbol} is above its bound {format_number(bound)}.")
    if not faults:
        return ""
    return " ".join(
        [*faults, "So this α is not feasible, and its dual value says nothing about the optimum."]
    )


def _instruction(C: float) -> str:
    """Return the student's task, as Markdown with TeX."""
    if math.isfinite(C):
        primal = r"$\tfrac12\lVert @w\rVert^2 + C\sum_i \xi_i$"
    else:
        primal = r"$\tfrac12\lVert @w\rVert^2$, or ∞ while any point has slack"
    dual = r"$\sum_i \alpha_i - \tfrac12\lVert @w\rVert^2$"
    return f"Raise the dual value {dual} until it meets the primal value {primal}."


def render(context: Context) -> Blocks:
    """Yield the sliders, the chart of the gap, and the numbers that follow from the student's multipliers."""
    fit = context.fit
    trial = read_trial(context)
    yield _slider_row(fit, trial.alpha)

    optimum = fit.dual if fit.dual > 0 else 1.0  # The chart measures in multiples of a positive optimum.
    yield main_figure(gap_chart(trial, optimum), look="low")
    yield row(
        button("Set the optimum", on_press=partial(_set_alphas, fit.alpha), look="primary"),
        button("Start again", RESET_ALPHAS),
        REVEAL.control(context.scene, "Show the machine's answer"),
    )
    yield row(_alpha_field(context.scene, trial.alpha))
    if not trial.is_feasible:
        yield note(_describe_infeasibility(fit, trial.alpha))
    yield facts(
        ("@w = Σ αᵢyᵢxᵢ", _format_w(context, trial)),
        ("best @b", format_number(round(trial.b, 9), 3)),
        ("margin 1/‖@w‖", format_number(1 / trial.norm if trial.norm > 0 else math.inf, 3)),
        ("Σα", format_number(trial.alpha.sum(), 3)),
        ("½‖@w‖²", format_number(trial.norm**2 / 2, 3)),
        ("slack Σξ", format_number(weighted_sum_of_slack(fit, trial.slack), 3)),
    )
    yield weights_note(fit)
    yield context.remark_note()
    if trial.norm > _MIN_NORM_FOR_A_LINE:
        yield from broken_constraint_blocks(context.scene, fit.X @ trial.w + trial.b, fit.C)
    yield text(_instruction(fit.C))
    yield note("When you move one α, those of the other class follow, so that Σ αᵢyᵢ stays 0.", "quiet")
    yield row(*_example_buttons(context.scene, highlight_first=False))


# The marks on the plane


def _disc_marks(context: Context, trial: TrialSolution) -> list[Mark]:
    """Return a disc around each point, in its class's colour, whose area is proportional to its α."""
    X, y = context.svm.X, context.svm.y
    largest_optimal_alpha = context.fit.alpha.max() or 1
    relative_areas = np.clip(trial.alpha / largest_optimal_alpha, 0, _MAX_RELATIVE_DISC_AREA)
    radii = _DISC_RADIUS * np.sqrt(relative_areas)
    return [marks.discs(X[y == sign], radii[y == sign], tint) for sign, tint, _ in sign_styles(context.scene)]


def _line_marks(context: Context, trial: TrialSolution, window: Window) -> list[Mark]:
    """Return the points' slacks, the student's line f = 0, and its two margins f = ±1."""
    line_marks = [
        marks.linear_slack_segments(context.svm.X, context.svm.y, trial.w, trial.slack),
        marks.polyline(clip_line_to_window(trial.w, trial.b, window), width=3),
    ]
    for sign, tint, _ in sign_styles(context.scene):
        margin_ends = clip_line_to_window(trial.w, trial.b - sign, window)
        line_marks.append(marks.polyline(margin_ends, tint, dashed=True))
    return line_marks


def _w_arrow_marks(context: Context, trial: TrialSolution, window: Window) -> list[Mark]:
    """Return a labelled arrow for w, which starts on the line, at the point nearest to the data's mean.

    The arrow has the true length of w if the optimal w suits the window's size. Otherwise it is scaled so
    that the optimal w would measure a quarter of the window. It never measures more than half of it.
    """
    shorter_side = float(np.ptp([window.x, window.y], axis=1).min())
    optimal_norm = max(context.fit.norm_w or 0, 1e-200)
    true_length_suits_window = 0.1 < optimal_norm / shorter_side < 0.5
    length = trial.norm if true_length_suits_window else trial.norm / optimal_norm * shorter_side / 4
    length = min(length, shorter_side / 2)

    mean = context.svm.X.mean(axis=0)
    direction = trial.w / trial.norm
    distance_of_mean = (float(trial.w @ mean) + trial.b) / trial.norm
    start = mean - distance_of_mean * direction
    tip = start + length * direction
    return [marks.arrow(start, tip), marks.label(tip, in_notation("@w = ") + _format_w(context, trial))]


def overlay(context: Context) -> Overlay:
    """Draw the student's multipliers and their line, and hide the machine's unless it is revealed."""
    window = context.window
    if window is None:
        return Overlay()

    trial = read_trial(context)
    plane_marks = _disc_marks(context, trial)
    if trial.norm > _MIN_NORM_FOR_A_LINE:
        plane_marks += _line_marks(context, trial, window)
        plane_marks += _w_arrow_marks(context, trial, window)
    for point, symbol, alpha in zip(context.svm.X, ALPHA_SYMBOLS, trial.alpha, strict=False):
        plane_marks.append(marks.label(point, f"{symbol} = {format_number(alpha, 3)}", "alpha"))
    return Overlay(plane_marks, hides_solution=not REVEAL.read(context.scene))


# The example, and what the view requires


def _example_points(count: int) -> Points:
    return Points.from_arrays(EXAMPLE_X[:count], EXAMPLE_Y[:count])


def _shows_example(scene: Scene) -> bool:
    """Tell whether the scene holds this view's example, with no point moved and nothing renamed."""
    return has_default_names(scene) and any(scene.points == _example_points(count) for count in (3, 4))


def _load_example(scene: Scene, count: int) -> Reaction:
    """Replace the data by `count` points of the example, with the linear kernel and all α at 0."""
    data = Data(points=_example_points(count), window=Window(x=(-1, 4.5), y=(-1, 4.5)))
    edits: list[Edit] = [set_kernel(scene.active, "linear"), RESET_ALPHAS]
    if scene.panel.cost < EXAMPLE_C:
        edits.append(SetCost(panel=scene.active, C=EXAMPLE_C))
    reaction = replace_with_notice(scene, data, *edits)
    if _shows_example(scene):
        # The old points were not the user's work, so the message that they were replaced is left out.
        return react_with_edits(*reaction.edits)
    return reaction


def _example_buttons(scene: Scene, highlight_first: bool) -> list[Button]:
    first_look = "primary" if highlight_first else ""
    return [
        button("Load three points", on_press=partial(_load_example, scene, 3), look=first_look),
        button("Load four points", on_press=partial(_load_example, scene, 4)),
    ]


def _has_suitable_points(scene: Scene) -> bool:
    """Tell whether both classes have points, and there is a slider for each point."""
    return 2 <= len(scene.points) <= len(ALPHAS) and has_both_classes(scene.points.signs)


def _remedy_buttons(scene: Scene) -> list[Button]:
    """Return the buttons that make the scene suit this view. Suitable points only need another kernel."""
    if not _has_suitable_points(scene):
        return _example_buttons(scene, highlight_first=True)
    return [
        *_example_buttons(scene, highlight_first=False),
        button("Use the linear kernel", set_kernel(scene.active, "linear"), look="primary"),
    ]


REQUIREMENT = Requirement(
    is_met=lambda scene: _has_suitable_points(scene) and isinstance(scene.panel.parsed_kernel, Linear),
    reason=(
        "Setting each α by hand needs the linear kernel and at most eight points, "
        "with both classes among them."
    ),
    remedy_buttons=_remedy_buttons,
    remedy_for_example=lambda scene: _load_example(scene, 3),
    shows_view_example=_shows_example,
)
VIEW = View(
    title="The dual by hand",
    group="Advanced",
    render=render,
    overlay=overlay,
    requirement=REQUIREMENT,
    options=(*ALPHAS, TYPED_ALPHAS, REVEAL),
    tabs=tabs.DUALITY,
)
