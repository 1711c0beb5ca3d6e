"""The view "Prediction at a point", which teaches that f(x) is a sum over the support vectors.

The student places a point x, called the probe, anywhere on the plane. A support vector's vote is its term
αᵢyᵢk(xᵢ, x) in f(x). The pane shows f(x) and a bar for each vote, and on the plane each support vector gets
a disc of the size of its vote. For more than two classes, `probe_multiclass.py` fills the pane instead.

In the texts, a symbol such as "@k" is spelt in the notation that the user has chosen.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.errors import InputError
from core.kernels import Linear
from core.models.fit import Fit
from core.models.model import Model
from core.models.novelty import Novelty
from core.models.vote import Vote
from explorer.data.typed_numbers import parse_typed_number
from explorer.plane import marks
from explorer.plane.coefficients import b_for_display
from explorer.plane.marks import Overlay
from explorer.plane.models import require_points
from explorer.scene.edits import SetWindow
from explorer.scene.protocol.blocks import TextField
from explorer.scene.protocol.frames import Mark
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import MODES, Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, text
from explorer.ui.controls import text_field
from explorer.ui.number_format import format_number
from explorer.ui.options import PointOption, SwitchOption
from explorer.views.context import Context
from explorer.views.kernel.probe_multiclass import multiclass_blocks
from explorer.views.kernel_charts import MAX_VOTE_BARS, vote_bars
from explorer.views.view import View

PROBE = PointOption("probe", on_plane=True)
SHOW_VOTES = SwitchOption("votes", default=True)

_MAX_DISCS = 200
_LARGEST_DISC_RADIUS = 26  # pixels
_MAX_CLASS_NAME_LENGTH = 24  # in the probe's label
_SUM_TOLERANCE = 1e-4  # The votes and b should add up to f, within this share of the size of f.


class VoteFormula(NamedTuple):
    """The parts of f(x) = Σ coefficient·k(xᵢ, x) + constant that differ from task to task."""

    coefficient_tex: str
    constant_tex: str  # with its sign
    coefficient_text: str


_FORMULAS_BY_TASK = {
    "classify": VoteFormula(r"\alpha_i y_i", "+ @b", "αᵢ yᵢ"),
    "regress": VoteFormula(r"(\alpha_i - \alpha_i^*)", "+ @b", "(αᵢ − αᵢ*)"),
    "novelty": VoteFormula(r"\alpha_i", r"- \rho", "αᵢ"),
}


class Probe(NamedTuple):
    position: Floats  # its two coordinates on the plane
    model_input: Floats  # the same as a matrix of one row; in regression, only the first coordinate


def read_probe(context: Context) -> Probe:
    """Return the probe. Until the student places it, it is at the mean of the points."""
    scene = context.scene
    require_points(scene)
    position = PROBE.read(scene, default=scene.points.X.mean(axis=0).round(2))
    input_size = 1 if scene.task == "regress" else 2
    return Probe(position, position[None, :input_size])


def _require_finite(values: Floats) -> Floats:
    """Return the values unchanged, or raise an InputError if any has overflowed."""
    if not np.isfinite(values).all():
        raise InputError("The kernel's values overflow at the probe. Click nearer to the points.")
    return values


def _compute_votes(scene: Scene, model: Model, probe: Probe) -> Floats:
    """Return each support vector's term of f at the probe. The model must consist of a single SVM."""
    support_vectors = scene.inputs(scene.points)[model.support]
    with np.errstate(all="ignore"):
        kernel_values = model.machine.kernel(probe.model_input, support_vectors)[0]
        return _require_finite(model.coefficients[0, model.support] * kernel_values)


# The pane


def _coordinate_fields(scene: Scene, probe: Probe) -> list[TextField]:
    """Return a text field for each input coordinate. Typing in one moves the probe, and keeps it in sight."""

    def move_probe(axis: int, typed_text: str) -> Reaction:
        position = probe.position.tolist()
        position[axis] = parse_typed_number(typed_text, "A coordinate")
        return react_with_edits(PROBE.edit(*position), SetWindow(window=scene.window.including(position)))

    labels = ("x",) if scene.task == "regress" else ("x₁", "x₂")
    fields = []
    for axis, label in enumerate(labels):
        coordinate = probe.position[axis] + 0.0  # Adding 0.0 turns −0 into 0.
        fields.append(
            text_field(f"probe-{axis}", label, f"{coordinate:.6g}", partial(move_probe, axis), "short")
        )
    return fields


def _interpret_f(scene: Scene, fit: Fit, f: float) -> list[tuple[str, str]]:
    """Return labelled values that say what this f predicts. In regression, f itself is the prediction."""
    if scene.task == "regress":
        return []
    if scene.task == "novelty":
        return [("it is", "an inlier" if f >= 0 else "an outlier")]

    # The distance is undefined if f is constant, or if the kernel is indefinite and so has no ‖w‖.
    distance = None if fit.is_constant or not fit.norm_w else f / fit.norm_w
    where = "" if isinstance(fit.kernel, Linear) else " in feature space"
    return [
        ("predicted class", scene.class_name(f)),
        (f"signed distance{where}, f/‖@w‖", format_number(distance)),
    ]


def _vote_chart_blocks(scene: Scene, model: Model, votes: Floats) -> Blocks:
    """Yield the formula for f, and the chart of its terms."""
    formula = _FORMULAS_BY_TASK[scene.task]
    f_tex = rf"\sum_i {formula.coefficient_tex}\,@k(x_i, x) {formula.constant_tex}"
    yield text(f"Each support vector votes: $f(x) = {f_tex}$.")

    names = [f"point {scene.point_number(i)}" for i in model.support]
    point_ids = scene.points.ids[model.support].tolist()
    axis_title = f"{formula.coefficient_text} @k(xᵢ, x)"
    figure = vote_bars(names, votes, point_ids, charts.decision_tints(scene), axis_title)
    yield main_figure(chart("bars", figure, "Each support vector's vote"), look="low")


def _vote_sum_blocks(model: Model, votes: Floats, f: float) -> Blocks:
    """Yield the sum of the votes and the constant term, which make up f unless rounding ruins the sum."""
    fit = model.machine
    if isinstance(model, Novelty):
        constant = ("ρ", format_number(model.rho))
    else:
        constant = ("@b", format_number(b_for_display(fit)))

    vote_sum = float(votes.sum())
    size_of_f = max(abs(f), fit.decision_scale)
    if abs(vote_sum + fit.b - f) > _SUM_TOLERANCE * size_of_f:
        yield facts(("sum of the bars", "lost to rounding"), constant)
        yield note(
            "The terms cancel so closely that their sum is lost in rounding. "
            "f(x) is computed another way, and is right."
        )
    else:
        yield facts(("sum of the bars", format_number(vote_sum)), constant)


def render(context: Context) -> Blocks:
    """Yield the probe's coordinates, the prediction there, and the votes that lead to it."""
    yield text("Click the plane to place the probe $x$, or drag it.")
    scene = context.scene
    model = context.solved_model
    probe = read_probe(context)
    coordinate_fields = _coordinate_fields(scene, probe)

    if isinstance(model, Vote):  # the model for more than two classes
        yield row(*coordinate_fields)
        f_values = _require_finite(model.machine_values(probe.model_input))
        yield from multiclass_blocks(scene, model, f_values)
        return

    votes = _compute_votes(scene, model, probe)
    f = float(model.decision(probe.model_input)[0])
    yield row(*coordinate_fields, SHOW_VOTES.control(scene, "Show the votes"))
    yield facts(("f(x)", format_number(f)), *_interpret_f(scene, model.machine, f))
    yield context.remark_note()
    if SHOW_VOTES.read(scene):
        yield from _vote_chart_blocks(scene, model, votes)
        yield from _vote_sum_blocks(model, votes, f)


# The marks on the plane


def _probe_marks(position: Floats, label: str) -> list[Mark]:
    """Return the handle by which the probe is dragged, and its label."""
    return [marks.handle(PROBE.name, position), marks.label(position, label)]


def _vote_marks(scene: Scene, model: Model, votes: Floats, probe_position: Floats) -> list[Mark]:
    """Return discs whose areas show the votes, and a thin line to the probe for each vote that has a bar."""
    largest_first = np.argsort(-np.abs(votes), kind="stable")[:_MAX_DISCS]
    largest_votes = votes[largest_first]
    centres = scene.points.X[model.support[largest_first]]
    sizes = np.abs(largest_votes)
    largest_size = sizes.max(initial=0) or 1  # There may be no vote, or all may be 0.
    radii = _LARGEST_DISC_RADIUS * np.sqrt(sizes / largest_size)

    line_starts = centres[:MAX_VOTE_BARS]
    line_ends = np.tile(probe_position, (len(line_starts), 1))
    negative_tint, positive_tint = charts.decision_tints(scene)
    is_negative = largest_votes < 0
    is_positive = largest_votes > 0
    return [
        marks.polyline(marks.join_segments(line_starts, line_ends), "muted", width=0.7),
        marks.discs(centres[is_negative], radii[is_negative], negative_tint),
        marks.discs(centres[is_positive], radii[is_positive], positive_tint),
    ]


def overlay(context: Context) -> Overlay:
    """Draw the probe with its prediction, and the votes. A click on the plane then moves the probe."""
    scene = context.scene
    model = context.solved_model
    probe = read_probe(context)
    decision = _require_finite(model.decision(probe.model_input))

    if isinstance(model, Vote):
        class_name = scene.classes[model.predict_from_decision(decision)[0]]
        return Overlay(
            _probe_marks(probe.position, class_name[:_MAX_CLASS_NAME_LENGTH]), click_option=PROBE.name
        )

    votes = _compute_votes(scene, model, probe)
    fit = model.machine
    f = decision[0]
    position = probe.position
    if scene.task == "regress":
        position = np.array([position[0], f])  # The probe is drawn on the fitted curve.

    plane_marks = _probe_marks(position, f"f = {format_number(f, 3)}")
    if isinstance(fit.kernel, Linear) and scene.task != "regress" and not fit.is_constant:
        nearest_on_boundary = position - f * fit.w / fit.norm_w_squared
        plane_marks.append(marks.polyline(np.array([position, nearest_on_boundary])))
    if SHOW_VOTES.read(scene):
        plane_marks += _vote_marks(scene, model, votes, position)
    return Overlay(plane_marks, click_option=PROBE.name)


VIEW = View(
    title="Prediction at a point",
    summary="Each support vector votes",
    group="Main views",
    render=render,
    overlay=overlay,
    lead="plane",
    options=(PROBE, SHOW_VOTES),
    modes=MODES,
)
