"""A run of pure SMO, step by step."""

import math

import numpy as np

from core.analysis.replay import Replay
from core.solver.textbook import Step
from explorer.cache import Cache
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.scene.protocol.frames import Mark
from explorer.scene.protocol.reactions import edited
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, note, row, table
from explorer.ui.controls import action_button, button
from explorer.ui.options import (
    option_number,
    option_slider,
    set_option,
)
from explorer.ui.style import colour, format_number, in_notation
from explorer.views.context import Context, View

FRAME = "replay-frame"
_replays: Cache[Replay] = Cache(48 * 2**20, lambda replay: len(replay.frames) * (8 * len(replay.svm.y) + 900))


def recorded(context: Context) -> Replay:
    return _replays.remember(context.svm.key, lambda: Replay(context.svm))


def worked_step(replay: Replay, step: Step) -> list[tuple[str, str]]:
    """The lines of `core.solver.textbook.smo`, each with its value in this step."""
    y_i, y_j = replay.svm.y[[step.i, step.j]]
    weighted = (replay.svm.problem.bounds[[step.i, step.j]] != replay.svm.C).any()
    C_i, C_j = ("Cᵢ", "Cⱼ") if weighted else ("C", "C")
    box = (
        f"L = max(0, αᵢ + αⱼ − {C_i}),  H = min({C_j}, αᵢ + αⱼ)"
        if y_i == y_j
        else f"L = max(0, αⱼ − αᵢ),  H = min({C_j}, {C_i} + αⱼ − αᵢ)"
    )
    lines = {
        f"αᵢ, αⱼ of points {step.i + 1} and {step.j + 1}": (step.old_i, step.old_j),
        "Eᵢ − Eⱼ, with the error E = f(x) − y": (step.E_i - step.E_j,),
        "η = Kᵢᵢ + Kⱼⱼ − 2Kᵢⱼ": (step.eta,),
        box: (step.L, step.H),
        "αⱼ + yⱼ(Eᵢ − Eⱼ)/η": (step.unclipped if step.eta > 0 else -y_j * math.inf,),
        "new αⱼ: that, clipped to [L, H]": (step.new_j,),
        "new αᵢ = αᵢ + yᵢyⱼ(αⱼ − new αⱼ)": (step.new_i,),
    }
    return [
        (in_notation(line), ",  ".join(format_number(value, 3) for value in values))
        for line, values in lines.items()
    ]


def pair_box(replay: Replay, step: Step) -> charts.Figure:
    """The pair's box, the line on which Σ αy stays 0, and the step along it."""
    pair, soft = [step.i, step.j], math.isfinite(replay.svm.C)
    before, after = np.array([[step.old_i, step.old_j], [step.new_i, step.new_j]])
    direction, cut_off = replay.svm.y[pair] * [1, -1], abs(step.unclipped - step.new_j)
    width, height = replay.svm.problem.bounds[pair] if soft else [1.5 * max(*after, *before)] * 2
    size = max(width, height)
    wish = after + min(cut_off, 0.3 * size) * direction
    edge = (
        ([0, width, width, 0, 0], [0, 0, height, height, 0]) if soft else ([0, 0, 2 * size], [2 * size, 0, 0])
    )
    traces = [
        charts.line(
            *edge,
            tint="muted",
            width=1.5,
            fill="toself" if soft else "none",
            fillcolor=charts.faded("line", 0.25),
        ),
        charts.curve((before + np.outer([-2, 2], size * direction)), "Σαy = 0", "muted", 1, "dot"),
        charts.curve(
            np.array([after, wish]),
            "cut off by the box" if cut_off > 1e-12 * size else "",
            "accent",
            2,
            "dash",
        ),
        charts.curve(np.array([before, after]), "step", "accent", 4),
        charts.dots(before[None], charts.ring(9, "ink", 1.5), "before"),
        charts.dots(after[None], {"size": 10, "color": colour("accent")}, "after"),
    ]
    x, y = (
        charts.axis(
            f"α{name} (point {i + 1})", range=[-0.35 * size, 1.35 * size], showgrid=False, zeroline=False
        )
        for name, i in zip("ᵢⱼ", pair, strict=True)
    )
    return charts.figure(
        traces,
        x | {"constrain": "domain"},
        y | {"scaleanchor": "x"},
        legend={"x": 1.02, "y": 0.5, "itemclick": False},
    )


def closing_in(replay: Replay, index: int) -> charts.Figure:
    steps, primal, dual = np.array([(frame.steps, frame.primal, frame.dual) for frame in replay.frames]).T
    lower = "dual (a lower bound)" if replay.svm.kernel.definite else "dual (no bound for this kernel)"
    links: charts.Trace = {"meta": "choices", "hoverinfo": "x+y"}
    now = charts.dots(
        np.array([[steps[index], primal[index]], [steps[index], dual[index]]]),
        {"size": 10, "color": colour("ink")},
    )
    traces = [
        charts.line(steps, primal, "primal", "ink", **links),
        charts.line(steps, dual, lower, "accent", dash="dash", **links),
        now,
    ]
    top = (
        max(3 * abs(dual[-1]), 1.15 * np.nan_to_num([primal[index], np.median(primal)], posinf=0).max())
        or 1.0
    )
    x = charts.log_axis("steps") if replay.thinned else charts.axis("steps")
    return charts.figure(traces, x, charts.axis("objective", range=[-0.05 * top, top]))


def render(context: Context) -> Blocks:
    replay = recorded(context)
    last = len(replay.frames) - 1
    place, control = option_slider(context.scene, FRAME, "Frame", 0, last, min(1, last))
    index = int(place)
    back, on = (
        button(label, set_option(FRAME, index + step), disabled=not 0 <= index + step <= last)
        for label, step in (("Back", -1), ("Step", 1))
    )
    yield row(action_button("Play", "play", FRAME, "primary play"), back, on)
    yield row(control)
    frame = replay.frames[index]
    yield facts(
        ("step", f"{frame.steps:,} of {replay.frames[-1].steps:,}"),
        ("primal", format_number(frame.primal, 6)),
        ("dual", format_number(frame.dual, 6)),
        ("support vectors", str(np.count_nonzero(frame.alpha))),
    )
    yield chart(
        "closing-in",
        closing_in(replay, index),
        "The primal and the dual value by step",
        "short",
        lambda place: edited(set_option(FRAME, place[0])),
    )
    if frame.step:
        yield chart("pair", pair_box(replay, frame.step), "The pair's box and its step", "short")
        yield table(["this step, line by line", "value"], worked_step(replay, frame.step), "The step")
    else:
        yield note("All multipliers start at 0. Press Step.")
    thinned = (
        f"This run is thinned to {last + 1} frames, so later frames skip steps; "
        "each shows the last step it took. " * replay.thinned
    )
    unfinished = (
        "Pure SMO had not converged when the recording stopped. "
        "The app's own fit adds an exact step for such cases." * (not replay.converged)
    )
    yield note(thinned + unfinished)
    yield note(context.model.machine.remark if context.model.machine.status == "not separable" else "")


def overlay(context: Context) -> Overlay:
    replay = _replays.get(context.svm.key) if context.hurried else recorded(context)
    if replay is None:  # a drag does not wait for a new run
        return Overlay(unfinished=True)
    last = len(replay.frames) - 1
    frame = replay.frames[round(option_number(context.scene, FRAME, 1, 0, last))]
    if frame.step is None:
        return Overlay(fit=replay.fit_at(frame))
    pair = replay.svm.X[[frame.step.i, frame.step.j]]
    drawn: list[Mark] = [
        marks.path(pair, dashed=True),
        marks.discs(pair, np.full(2, 17.0), "accent"),
        marks.label(pair[0], "i"),
        marks.label(pair[1], "j"),
    ]
    return Overlay(drawn, fit=replay.fit_at(frame))


VIEW = View("SMO replay", "Optimisation", render, overlay, live=False)
