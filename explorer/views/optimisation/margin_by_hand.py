"""The view "Maximum margin by hand", a game that teaches what the SVM minimises.

The student drags three handles on the plane, which move a line, turn it and set its margin. Or the student
types w and b. The pane scores that line by the SVM's objective ½‖w‖² + C·Σξ, beside the optimum that "the
machine", the fitted SVM, reaches. The machine's line is hidden until the student asks for it.

In the texts, "@w" is the symbol w in the notation that the user has chosen.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.kernels import Linear
from core.models.fit import Fit, find_misclassified
from explorer.data.typed_vectors import parse_typed_fraction, parse_typed_vector
from explorer.plane import marks
from explorer.plane.coefficients import without_rounding_noise
from explorer.plane.marks import Overlay
from explorer.plane.panel_controls import set_kernel
from explorer.plane.readout import line_equation
from explorer.scene.points import Points
from explorer.scene.protocol.blocks import Chart, Row, Table
from explorer.scene.protocol.frames import Mark
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, table, text
from explorer.ui.charts import decision_tints
from explorer.ui.controls import button, text_field
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_for_field, format_number
from explorer.ui.options import NumberOption, PointOption, SwitchOption, combine_edits
from explorer.views.context import Context
from explorer.views.optimisation.broken_constraints import broken_constraint_blocks
from explorer.views.optimisation.weights import weighted_sum_of_slack, weights_note
from explorer.views.view import Requirement, View

# The three handles set these options. `StudentLine` says what each holds, and works out their defaults.
LINE_ANCHOR = PointOption("hand-at", on_plane=True)
LINE_DIRECTION = PointOption("hand-along", on_plane=True)
MARGIN = NumberOption("hand-margin", on_plane=True)

REVEAL = SwitchOption("hand-reveal")  # whether the machine's line is drawn too
SHOW_MARGINS = SwitchOption("hand-margins", default=True)  # A lesson can ask for the line alone.

# The line needs a direction, and w must be finite. These limits are shares of the size of the data.
_MIN_DIRECTION_LENGTH = 1e-9
_MIN_MARGIN = 1e-6

# These two are values of the excess, (the student's objective − the optimum) / the optimum.
_MAX_EXCESS_FOR_A_MATCH = 1e-4
_MAX_EXCESS_IN_PERCENT_FORM = 10  # A larger excess is worded as a multiple of the optimum.


@dataclass(frozen=True, eq=False)
class StudentLine:
    """The line and the margin that the student has placed by hand."""

    anchor: Floats  # a point on the line, where the handle that moves it is
    direction: Floats  # the vector from that point along the line to the handle that turns it
    normal: Floats  # the unit vector at a right angle to the line
    margin: float  # the distance along the normal to where f = +1; negative if that is on the other side

    @classmethod
    def from_context(cls, context: Context) -> "StudentLine":
        """Read the line from the scene's options. By default it is vertical, through the data's centre."""
        scene = context.scene
        data_window = Window.around(scene.points.X)
        width, height = np.ptp([data_window.x, data_window.y], axis=1)
        centre = np.mean([data_window.x, data_window.y], axis=1)

        anchor = LINE_ANCHOR.read(scene, default=centre)

        default_direction = np.array([0, height / 4])
        direction = LINE_DIRECTION.read(scene, default=default_direction)
        has_length = np.hypot(*direction) > _MIN_DIRECTION_LENGTH * height
        if not has_length:
            direction = default_direction
        normal = np.array([direction[1], -direction[0]]) / np.hypot(*direction)

        default_margin = _side_of_positive_class(scene.points, centre[0]) * width / 8
        margin = MARGIN.with_default(default_margin).read(scene)
        margin_size = max(abs(margin), _MIN_MARGIN * width)
        return cls(anchor, direction, normal, math.copysign(margin_size, margin))

    @property
    def w(self) -> Floats:
        """The weight vector for which f is ±1 on the two margins."""
        return self.normal / self.margin

    @property
    def b(self) -> float:
        return -float(self.anchor @ self.w)

    def distances(self, fit: Fit) -> Floats:
        """Return each training point's distance from the line along the normal, times its label y = ±1."""
        return fit.y * ((fit.X - self.anchor) @ self.normal)

    def decision(self, X: Floats) -> Floats:
        """Return f(x) for each row x of X."""
        return (X - self.anchor) @ self.w


def _side_of_positive_class(points: Points, line_x: float) -> int:
    """Return the side of a vertical line that suits the class +1 better: +1 for right, or −1 for left."""
    sides = np.sign(points.X[:, 0] - line_x)
    return -1 if points.signs @ sides < 0 else 1


# Typing the line


def _place_line(scene: Scene, w: Floats, b: float) -> Reaction:
    """Move the handles so that the student's f is ⟨w, x⟩ + b."""
    window = Window.around(scene.points.X)
    width, height = np.ptp([window.x, window.y], axis=1)
    norm = math.hypot(*w)
    if norm == 0:
        raise InputError(in_notation("@w = (0, 0) gives no line. Make one of its entries differ from 0."))
    if not _MIN_MARGIN * width <= 1 / norm <= width / _MIN_MARGIN:
        raise InputError(in_notation("With this @w, the margin 1/‖@w‖ is too far from the size of the data."))

    normal = w / norm
    centre = np.mean([window.x, window.y], axis=1)
    anchor = centre - (w @ centre + b) / norm * normal  # the point of the line that is nearest to the centre
    direction = height / 4 * np.array([-normal[1], normal[0]])
    edits = (
        LINE_ANCHOR.edit(*anchor.tolist()),
        LINE_DIRECTION.edit(*direction.tolist()),
        MARGIN.edit(1 / norm),
    )
    return react_with_edits(combine_edits(*edits))


def _line_fields(scene: Scene, line: StudentLine) -> Row:
    """Return the fields that show the line's w and b, and in which the student can type others."""

    def set_w(typed: str) -> Reaction:
        return _place_line(scene, np.array(parse_typed_vector(typed, in_notation("@w"), length=2)), line.b)

    def set_b(typed: str) -> Reaction:
        return _place_line(scene, line.w, parse_typed_fraction(typed, in_notation("@b")))

    w, b = without_rounding_noise(line.w, line.b, scene.points.X)
    return row(
        text_field("hand-w", "your @w", ", ".join(map(format_for_field, w)), set_w, keeps_refused=True),
        text_field("hand-b", "your @b", format_for_field(b), set_b, "short", keeps_refused=True),
    )


# The scores in the pane


class Score(NamedTuple):
    """How well one line does. The fields are in the order of the rows of the table."""

    margin: float  # 1/‖w‖
    norm_term: float  # ½‖w‖²
    total_slack: float  # Σξ, with each point's weight
    error_count: int
    objective: float  # ∞ if there is slack although the margin is hard


def _score(norm_w_squared: float, f: Floats, fit: Fit) -> Score:
    """Score the line that has this ‖w‖², and these values f at the training points of the fit."""
    slack = np.maximum(1 - fit.y * f, 0).round(9)  # A rounding error must not count as slack.
    total_slack = weighted_sum_of_slack(fit, slack)
    slack_cost = 0 if total_slack == 0 else fit.C * total_slack  # With C = ∞, the product would be NaN.
    norm_term = norm_w_squared / 2
    return Score(
        margin=norm_w_squared**-0.5 if norm_w_squared > 0 else math.inf,
        norm_term=norm_term,
        total_slack=total_slack,
        error_count=int(find_misclassified(fit.y, f).sum()),
        objective=norm_term + slack_cost,
    )


def _objective_chart(student: Score, machine: Score) -> Chart:
    """Return a stacked bar for each objective. An infinite cost of slack gets a label, but no bar."""
    names = ["yours", "the machine's"]
    norm_terms = np.array([student.norm_term, machine.norm_term])
    objectives = np.array([student.objective, machine.objective])
    slack_costs = np.nan_to_num(objectives - norm_terms, posinf=0)

    opacity = 0.8
    norm_bars = charts.bars(names, charts.to_json_numbers(norm_terms), "½‖@w‖²", "accent", opacity)
    slack_bars = charts.bars(names, slack_costs.tolist(), "C·Σξ", "slack", opacity)
    slack_bars |= {
        "text": [format_number(objective) for objective in objectives],
        "textposition": "outside",
        "cliponaxis": False,
    }

    bar_heights = np.where(np.isfinite(objectives), objectives, norm_terms)
    axis_top = 1.15 * float(bar_heights.max()) or 1.0  # This leaves room for the labels, and is never 0.
    y_axis = charts.axis("objective", range=[0, axis_top])
    figure = charts.figure([norm_bars, slack_bars], charts.axis(), y_axis, barmode="stack")
    return chart("objectives", figure, "Your objective beside the machine's")


def _verdict(student: Score, machine: Score) -> str:
    """Return a sentence that says how far the student is from the optimum."""
    if math.isinf(student.objective):
        return "A hard margin allows no slack: keep every point out of your margin, on its own side."
    excess = student.objective / machine.objective - 1
    if excess > _MAX_EXCESS_IN_PERCENT_FORM:
        return f"Your objective is {format_number(1 + excess, 3)} times the optimum."
    if excess > _MAX_EXCESS_FOR_A_MATCH:
        return f"Your objective is {format_number(100 * excess, 3)}% above the optimum."
    return "You have matched the machine. Nobody can beat it: this is the minimum."


def _score_table(student: Score, machine: Score, C: float) -> Table:
    objective_name = "objective ½‖@w‖² + C·Σξ" if math.isfinite(C) else "objective ½‖@w‖²"
    names = ["margin 1/‖@w‖", "½‖@w‖²", "slack Σξ", "errors", objective_name]
    rows = [
        [in_notation(name), format_number(student_value), format_number(machine_value)]
        for name, student_value, machine_value in zip(names, student, machine, strict=True)
    ]
    return table(["quantity", "yours", "the machine's"], rows, "The scores")


def render(context: Context) -> Blocks:
    """Yield the student's score beside the machine's, as bars, as a sentence and as a table."""
    yield text(
        "Drag the purple squares to move your line, turn it and set its margin. Or type it. "
        "How low can you get?"
    )
    fit = context.fit
    line = StudentLine.from_context(context)
    student = _score(float(line.w @ line.w), line.decision(fit.X), fit)
    machine = _score(fit.norm_w_squared, fit.f, fit)

    yield main_figure(_objective_chart(student, machine), look="low")
    yield note(_verdict(student, machine))
    yield row(
        REVEAL.control(context.scene, "Show the machine's answer"),
        button("Start again", combine_edits(LINE_ANCHOR.reset(), LINE_DIRECTION.reset(), MARGIN.reset())),
    )
    yield _line_fields(context.scene, line)
    yield _score_table(student, machine, fit.C)
    yield weights_note(fit)
    yield facts(
        ("your line", line_equation(*without_rounding_noise(line.w, line.b, fit.X))),
        ("its least signed distance", format_number(_least_distance(line, fit))),
    )
    yield from broken_constraint_blocks(context.scene, line.decision(fit.X), fit.C)


def _least_distance(line: StudentLine, fit: Fit) -> float:
    """Return the distance of the nearest point from the line. It is negative on the wrong side."""
    least_value = round(float((fit.y * line.decision(fit.X)).min()), 9)
    return least_value * abs(line.margin)


# The marks on the plane


def _ends_beyond_window(line: StudentLine, window: Window) -> Floats:
    """Return two points of the line, as rows, that are far enough apart to lie outside the window."""
    corners = np.array([window.x, window.y]).T  # two opposite ones
    x_offsets, y_offsets = (corners - line.anchor).T
    half_length = np.hypot(x_offsets, y_offsets).sum() * 2
    to_end = half_length * line.direction / np.hypot(*line.direction)
    return np.array([line.anchor - to_end, line.anchor + to_end])


def _line_marks(line: StudentLine, ends: Floats) -> list[Mark]:
    """Return the line itself, and the handles that move it and turn it."""
    turn_handle = line.anchor + line.direction
    return [
        marks.polyline(ends, width=3),
        marks.handle(LINE_ANCHOR.name, line.anchor),
        marks.handle(LINE_DIRECTION.name, turn_handle, line.anchor),
        marks.label(line.anchor, "move"),
        marks.label(turn_handle, "turn"),
    ]


def _margin_marks(scene: Scene, line: StudentLine, ends: Floats) -> list[Mark]:
    """Return the points' slacks, the two margins in their classes' colours, and the handle that sets them."""
    X, y = scene.points.X, scene.points.signs
    negative_tint, positive_tint = decision_tints(scene)
    to_positive_margin = line.margin * line.normal
    margin_handle = line.anchor + to_positive_margin
    return [
        marks.linear_slack_segments(X, y, line.w, 1 - y * line.decision(X)),
        marks.polyline(ends + to_positive_margin, positive_tint, dashed=True),
        marks.polyline(ends - to_positive_margin, negative_tint, dashed=True),
        marks.handle(MARGIN.name, margin_handle, line.anchor, line.normal),
        marks.label(margin_handle, "margin"),
    ]


def overlay(context: Context) -> Overlay:
    """Draw the student's line with its handles, and hide the machine's solution unless it is revealed."""
    scene = context.scene
    if context.window is None:
        return Overlay()
    _ = context.fit  # Without a solution there is no game. This then raises an error, and nothing is drawn.

    line = StudentLine.from_context(context)
    ends = _ends_beyond_window(line, context.window)
    plane_marks: list[Mark] = []
    if SHOW_MARGINS.read(scene):
        plane_marks += _margin_marks(scene, line, ends)
    plane_marks += _line_marks(line, ends)
    return Overlay(plane_marks, hides_solution=not REVEAL.read(scene))


LINEAR_KERNEL_REQUIREMENT = Requirement(
    is_met=lambda scene: isinstance(scene.panel.parsed_kernel, Linear),
    reason="In this game you place a line by hand, so the machine has to use the linear kernel too.",
    remedy_buttons=lambda scene: [
        button("Use the linear kernel", set_kernel(scene.active, "linear"), look="primary")
    ],
    remedy_for_example=lambda scene: react_with_edits(set_kernel(scene.active, "linear")),
)
VIEW = View(
    title="Maximum margin by hand",
    summary="Can you beat the machine?",
    group="Main views",
    render=render,
    overlay=overlay,
    requirement=LINEAR_KERNEL_REQUIREMENT,
    lead="plane",
    options=(LINE_ANCHOR, LINE_DIRECTION, MARGIN, REVEAL, SHOW_MARGINS),
)
