"""The view "SMO, step by step", which teaches how sequential minimal optimisation solves the dual problem.

The view records a run of the textbook's SMO on the selected panel's problem, and the student plays it or
steps through it. Each step changes two multipliers, αᵢ and αⱼ. The pane shows that step (`smo_step.py`), and
how the primal and the dual value approach each other. The plane marks the two points, and draws the boundary
that the multipliers give so far.

A frame is the recorded state after some number of steps. Frame 0 is the start. In a long run, not every step
has a frame.
"""

from dataclasses import replace

import numpy as np

from core.analysis.replay import Frame, Replay, ReplayableSvm
from core.arrays import Floats
from core.formulations.one_class import OneClass
from core.formulations.svr import Svr
from core.kernels import Linear
from core.models.fit import Fit, Status
from core.models.regression import Regression
from core.solver.textbook import Step
from explorer.cache import Cache, ResultCache
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.scene.protocol.blocks import Chart, MainFigure, Row
from explorer.scene.protocol.frames import Mark
from explorer.scene.protocol.reactions import Reaction, react_with_edits
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, table
from explorer.ui.controls import action_button, button
from explorer.ui.number_format import format_number, format_vector
from explorer.ui.options import ChoiceOption, SliderOption
from explorer.ui.style import colour
from explorer.views import tabs
from explorer.views.context import Context
from explorer.views.optimisation.smo_step import box_figure, parabola_figure, step_table_rows
from explorer.views.view import View

FRAME = SliderOption("replay-frame", default=1)  # Its range is that of the run's frames.
FIGURE = ChoiceOption("replay-figure", choices={"step": "This step", "run": "Whole run"})
# A lesson uses this to reveal a step in parts: first the line on which the pair can move, and then the
# parabola too. While it is set, the step is shown as not yet taken.
STEP_PREVIEW = ChoiceOption("replay-part", choices={"line": "Line", "parabola": "Parabola"})

_CACHE_BYTES = 48 * 2**20
_BYTES_PER_MULTIPLIER = 8
_OTHER_BYTES_PER_FRAME = 900
_MAX_RATIO_ON_LINEAR_AXIS = 5  # of the largest primal value to the smallest
_PAIR_DISC_RADIUS = 17.0  # pixels


# The recorded run


def _estimate_bytes(replay: Replay) -> int:
    multiplier_count = len(replay.svm.problem.y)
    return len(replay.frames) * (_BYTES_PER_MULTIPLIER * multiplier_count + _OTHER_BYTES_PER_FRAME)


_replays: Cache[Replay] = ResultCache(_CACHE_BYTES, _estimate_bytes)


def _svm_to_replay(context: Context) -> ReplayableSvm:
    """Return the selected panel's SVM, in a form that the textbook's SMO can solve.

    That rules out the ν-SVM and ν-regression. They are replaced by the C-SVM or the ε-regression that has
    the same solution.
    """
    svm = context.formulation
    if isinstance(svm, Svr) and svm.nu:
        model = context.solved_model
        if isinstance(model, Regression):
            return replace(svm, nu=None, epsilon=max(model.epsilon, 0.0))
    if isinstance(svm, Svr | OneClass):
        return svm
    return context.svm


def record_replay(context: Context) -> Replay:
    """Return the run of SMO for the selected panel. It is recorded now, unless it is in the cache."""
    svm = _svm_to_replay(context)
    return _replays.get_or_compute(svm.key, lambda: Replay(svm))


def _frame_option(replay: Replay) -> SliderOption:
    """Return the option for the frame's index, limited to the frames of this run."""
    return FRAME.with_range(0, len(replay.frames) - 1)


def _read_frame_index(scene: Scene, replay: Replay) -> int:
    return int(_frame_option(replay).read(scene))


def current_frame(context: Context) -> Frame:
    """Return the frame that the slider is at."""
    replay = record_replay(context)
    return replay.frames[_read_frame_index(context.scene, replay)]


# The pane


def _playback_controls(scene: Scene, replay: Replay, index: int) -> Row:
    """Return the buttons and the slider that move through the frames, and the tabs that choose the figure."""
    last_index = len(replay.frames) - 1
    return row(
        action_button("Play", "play", FRAME.name, "primary play"),
        button("Back", FRAME.edit(index - 1), disabled=index == 0),
        button("Step", FRAME.edit(index + 1), disabled=index == last_index),
        _frame_option(replay).control(scene, "Frame"),
        FIGURE.control(scene, "Figure", tabs=True),
    )


def _objective_axis(primal: Floats, dual: Floats) -> charts.Settings:
    """Return the vertical axis. It is logarithmic if the primal values span a wide range."""
    # The first primal values can be thousands of times the last.
    finite_primal = primal[np.isfinite(primal)]
    if len(finite_primal) > 0:
        smallest, largest = finite_primal.min(), finite_primal.max()
        if smallest > 0 and largest > _MAX_RATIO_ON_LINEAR_AXIS * smallest:
            return charts.log_axis("objective", [*primal, *dual])
    return charts.axis("objective", rangemode="tozero")


def _convergence_chart(replay: Replay, index: int) -> Chart:
    """Return the primal and the dual value over the whole run, with dots at the frame of this index."""
    step_counts = np.array([frame.steps for frame in replay.frames], float)
    primal = np.array([frame.primal for frame in replay.frames])
    dual = np.array([frame.dual for frame in replay.frames])

    dual_name = "dual (a lower bound)" if replay.svm.kernel.definite else "dual (perhaps no bound)"
    clickable = {"meta": "choices", "hoverinfo": "x+y"}  # The page reports clicks on such a trace.
    current_values = np.array([[step_counts[index], primal[index]], [step_counts[index], dual[index]]])
    traces = [
        charts.line(step_counts, primal, "primal", "ink") | clickable,
        charts.line(step_counts, dual, dual_name, "alpha", dash="dash") | clickable,
        charts.dots(current_values, {"size": 10, "color": colour("ink")}),
    ]
    x_axis = charts.log_axis("steps", step_counts) if replay.skips_steps else charts.axis("steps")
    figure = charts.figure(traces, x_axis, _objective_axis(primal, dual))

    def go_to_frame(clicked_indices: tuple[int, ...]) -> Reaction:
        return react_with_edits(FRAME.edit(clicked_indices[0]))

    return chart("closing-in", figure, "The primal and the dual value by step", go_to_frame)


def _step_to_draw(replay: Replay, index: int) -> Step | None:
    """Return the step that led to this frame, or at the start the first step. None if the run has no step."""
    if index == 0 and len(replay.frames) > 1:
        return replay.frames[1].step
    return replay.frames[index].step


def _step_figure(scene: Scene, svm: ReplayableSvm, step: Step, is_at_start: bool) -> MainFigure:
    """Return the box of the step's two multipliers, and the dual's parabola beside it."""
    preview = STEP_PREVIEW.read_if_chosen(scene)
    is_taken = not is_at_start and preview is None
    box = chart("pair", box_figure(scene, svm, step, is_taken), "The pair's box and its step")
    if preview == "line":
        return main_figure(box)
    parabola = chart("parabola", parabola_figure(svm, step, is_taken), "The dual along the pair's line")
    return main_figure(box, parabola)


def _frame_blocks(scene: Scene, replay: Replay, frame: Frame) -> Blocks:
    """Yield the frame's numbers, and then the arithmetic of its step or a note on how the run starts."""
    yield facts(
        ("step", f"{frame.steps:,} of {replay.frames[-1].steps:,}"),
        ("primal", format_number(frame.primal)),
        ("dual", format_number(frame.dual)),
        ("support vectors", str(np.count_nonzero(frame.alpha))),
        *_line_facts(replay.fit_at(frame)),
    )
    if frame.step is not None:
        rows = step_table_rows(scene, replay.svm, frame.step)
        yield table(["this step, line by line", "value"], rows, "The step")
        if scene.task == "regress":
            yield note(
                "Here y is the target, but yᵢ and yⱼ are signs: +1 for an α, and −1 for an α*.", "quiet"
            )
    elif frame.alpha.any():  # The one-class SVM cannot start at α = 0.
        yield note("The outermost points start with all of Σα = νm. Press Step.")
    else:
        yield note("All multipliers start at 0. Press Step.")


def _line_facts(fit: Fit) -> list[tuple[str, str]]:
    """Return the b of an unfinished fit, and before it w if the kernel is linear."""
    pairs = [("@w", format_vector(fit.w))] if isinstance(fit.kernel, Linear) else []
    return [*pairs, ("@b", format_number(fit.b, 3))]


def _describe_replacement_for_nu(svm: ReplayableSvm) -> str:
    """Return a sentence that gives the ε or the C with which a panel that has ν is replayed."""
    if isinstance(svm, Svr):
        parameter = f"ε = {format_number(svm.epsilon, 3)}"
    else:
        parameter = f"C = {format_number(svm.C, 3)}"
    return f"This is the run for {parameter}, which has the same answer as this ν."


def _describe_recording_limits(replay: Replay) -> str:
    """Return sentences on what the recording leaves out. The text is empty if it is complete."""
    description = ""
    if replay.skips_steps:
        description += (
            f"This run is thinned to {len(replay.frames)} frames, so later frames skip steps; "
            "each shows the last step it took. "
        )
    if not replay.converged:
        description += (
            "Pure SMO had not converged when the recording stopped. "
            "The app's own fit adds an exact step for such cases."
        )
    return description


def render(context: Context) -> Blocks:
    """Yield the playback controls, the chosen figure, the frame's numbers, and notes on the run."""
    scene = context.scene
    replay = record_replay(context)
    index = _read_frame_index(scene, replay)
    yield _playback_controls(scene, replay, index)

    # The chart of the whole run is the main figure, unless a step is. Then it comes further down.
    step = _step_to_draw(replay, index) if FIGURE.read(scene) == "step" else None
    convergence_chart = _convergence_chart(replay, index)
    if step is None:
        yield main_figure(convergence_chart)
    else:
        yield _step_figure(scene, replay.svm, step, is_at_start=index == 0)

    yield from _frame_blocks(scene, replay, replay.frames[index])
    if scene.task != "novelty" and scene.panel.formulation == "nu-svm":
        yield note(_describe_replacement_for_nu(replay.svm), "quiet")
    if step is not None:
        yield convergence_chart

    yield note(_describe_recording_limits(replay))
    panel_fit = context.model.machine
    if panel_fit.status == Status.NOT_SEPARABLE:
        yield note(panel_fit.remark)


# The marks on the plane


def _pair_marks(scene: Scene, svm: ReplayableSvm, step: Step) -> list[Mark]:
    """Return marks that highlight, join and label the two points whose multipliers this step changes."""
    # In regression each point has a second multiplier α*, whose index is higher by the number of points.
    rows = np.array([step.i, step.j]) % len(svm.y)
    pair = scene.points.X[rows]
    return [
        marks.polyline(pair, dashed=True),
        marks.discs(pair, np.full(2, _PAIR_DISC_RADIUS), "accent"),
        marks.label(pair[0], "i"),
        marks.label(pair[1], "j"),
    ]


def overlay(context: Context) -> Overlay:
    """Draw the current frame's boundary in place of the panel's own, and mark the pair of its step."""
    scene = context.scene
    if context.interactive:
        replay = _replays.get(_svm_to_replay(context).key)
        if replay is None:
            return Overlay(unfinished=True)  # A drag does not wait for a new run to be recorded.
    else:
        replay = record_replay(context)

    index = _read_frame_index(scene, replay)
    frame = replay.frames[index]
    if frame.step is None:
        return Overlay(fit=replay.fit_at(frame))

    pair_marks = _pair_marks(scene, replay.svm, frame.step)
    is_preview = STEP_PREVIEW.read_if_chosen(scene) is not None
    boundary_frame = replay.frames[index - 1] if is_preview else frame
    return Overlay(pair_marks, fit=replay.fit_at(boundary_frame))


VIEW = View(
    title="SMO, step by step",
    summary="Beside gradient descent",
    group="Advanced",
    render=render,
    overlay=overlay,
    updates_during_drag=False,
    options=(FRAME, STEP_PREVIEW, FIGURE),
    modes=("two", "regress", "novelty"),
    tabs=tabs.SOLVERS,
)
