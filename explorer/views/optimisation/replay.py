"""A run of pure SMO, step by step."""

import math
from collections.abc import Iterator

import numpy as np

from core.analysis.replay import Frame, Replay
from explorer.cache import Cache
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.ui import charts
from explorer.ui.blocks import Block, button, chart, facts, note, row
from explorer.ui.style import colour, format_number
from explorer.views.context import Context, View
from explorer.views.controls import slider

_replays: Cache[Replay] = Cache(48 * 2**20, lambda replay: len(replay.frames) * (8 * len(replay.y) + 500))


def recorded(context: Context) -> Replay | None:
    """The run for the selected panel. A drag does not wait for a new one."""
    fit = context.any_fit
    key = context.scene.points.digest, fit.kernel, fit.C
    return (
        _replays.get(key)
        if context.hurried
        else _replays.remember(key, lambda: Replay(fit.X, fit.y, fit.kernel, fit.C))
    )


def pair_box(replay: Replay, frame: Frame) -> charts.Figure:
    """The pair's box, the line on which Σ αy stays 0, and the step along it."""
    after, direction = frame.alpha[[frame.i, frame.j]], replay.y[[frame.i, frame.j]] * [1, -1]
    before = after - frame.step * direction
    size = replay.C if math.isfinite(replay.C) else 1.5 * max(after.max(), before.max())
    wish = before + min(frame.unclipped, frame.step + 0.3 * size) * direction
    edge = (
        ([0, size, size, 0, 0], [0, 0, size, size, 0])
        if math.isfinite(replay.C)
        else ([0, 0, 2 * size], [2 * size, 0, 0])
    )
    traces = [
        charts.line(
            *edge,
            tint="muted",
            width=1.5,
            fill="toself" if math.isfinite(replay.C) else "none",
            fillcolor=charts.faded("line", 0.25),
        ),
        charts.curve((before + np.outer([-2, 2], size * direction)), "Σαy = 0", "muted", 1, "dot"),
        charts.curve(
            np.array([after, wish]),
            "cut off by the box" if frame.unclipped > frame.step else "",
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
        for name, i in (("ᵢ", frame.i), ("ⱼ", frame.j))
    )
    return charts.figure(
        traces,
        x | {"constrain": "domain"},
        y | {"scaleanchor": "x"},
        legend={"x": 1.02, "y": 0.5, "itemclick": False},
    )


def closing_in(replay: Replay, index: int) -> charts.Figure:
    steps, primal, dual = np.array([(frame.steps, frame.primal, frame.dual) for frame in replay.frames]).T
    lower = "dual (a lower bound)" if replay.kernel.definite else "dual (no bound for this kernel)"
    links: charts.Trace = {
        "customdata": [{"options": {"replay-frame": n}} for n in range(len(steps))],
        "meta": "edits",
        "hoverinfo": "x+y",
    }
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


def render(context: Context) -> Iterator[Block]:
    context.hurried = False
    replay = recorded(context)
    assert replay
    last = len(replay.frames) - 1
    place, control = slider(context, "replay-frame", "Frame", 0, last, min(1, last))
    index = int(place)
    back, on = (
        button(label, {"options": {"replay-frame": index + step}}, disabled=not 0 <= index + step <= last)
        for label, step in (("Back", -1), ("Step", 1))
    )
    yield row(button("Play", kind="primary play", action="play", value="replay-frame"), back, on)
    yield row(control)
    frame = replay.frames[index]
    yield facts(
        ("step", f"{frame.steps:,} of {replay.frames[-1].steps:,}"),
        ("primal", format_number(frame.primal, 6)),
        ("dual", format_number(frame.dual, 6)),
        ("support vectors", str(np.count_nonzero(frame.alpha))),
    )
    yield chart("closing-in", closing_in(replay, index), "The primal and the dual value by step", "short")
    yield (
        chart("pair", pair_box(replay, frame), "The pair's box and its step", "short")
        if index
        else note("All multipliers start at 0. Press Step.")
    )
    thinned = (
        f"This run is thinned to {last + 1} frames, so later frames skip steps; "
        "each shows the last step it took. " * replay.thinned
    )
    unfinished = (
        "Pure SMO had not converged when the recording stopped. "
        "The app's own fit adds an exact step for such cases." * (not replay.converged)
    )
    yield note(thinned + unfinished)
    yield note(context.any_fit.remark if context.any_fit.status == "not separable" else "")


def overlay(context: Context) -> Overlay:
    replay = recorded(context)
    if replay is None:
        return Overlay(unfinished=True)
    last = len(replay.frames) - 1
    frame = replay.frames[round(context.number("replay-frame", 1, 0, last))]
    pair = replay.X[[frame.i, frame.j]]
    drawn = [
        marks.path(pair, dashed=True),
        marks.discs(pair, np.full(2, 17.0), "accent"),
        marks.label(pair[0], "i"),
        marks.label(pair[1], "j"),
    ]
    return Overlay(drawn if frame.steps else [], fit=replay.fit_at(frame))


VIEW = View("SMO replay", "Optimisation", render, overlay, live=False)
