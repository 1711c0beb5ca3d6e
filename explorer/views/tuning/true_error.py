"""How good the classifier really is: against the generator's density, and by its counts of mistakes."""

from functools import lru_cache

import numpy as np

from core.analysis.selection import confusion, roc
from core.analysis.truth import LEAST_NOISE, Truth, truth_of
from core.arrays import Floats, has_both_classes
from explorer.plane import marks, readout
from explorer.plane.marks import Overlay
from explorer.plane.picture import contours
from explorer.scene.points import Points
from explorer.scene.protocol.blocks import Chart
from explorer.scene.protocol.frames import Line
from explorer.scene.value import Scene
from explorer.scene.window import Window
from explorer.ui import charts
from explorer.ui.blocks import Blocks, Verbatim, chart, facts, heading, main_figure, note, row, table
from explorer.ui.options import (
    option_choice,
)
from explorer.ui.style import colour, format_number, format_percent
from explorer.views.context import Context, View


def truth_behind(scene: Scene) -> Truth | None:
    return truth_of(scene.source.generator, scene.source.noise, scene.source.seed) if scene.source else None


@lru_cache(maxsize=16)
def bayes_boundary(truth: Truth, window: Window) -> Line:
    xs, ys = window.grid(*((160, 120) if len(truth.centres[0]) < 50 else (70, 50)))
    return marks.path(contours(xs, ys, truth.log_odds(xs, ys), (0.0,))[0], width=3, dashed=True)


def _rows(*sets: Points) -> list[tuple[float, float, float]]:
    """Whatever their order, and whichever of them are set aside for testing."""
    return sorted(row for points in sets for row in zip(points.x, points.y, points.target, strict=True))


def _roc_chart(y: Floats, f: Floats) -> Chart:
    false_rate, true_rate, area = roc(y, f)
    counts = confusion(y, f)
    traces = [
        charts.line([0, 1], [0, 1], tint="muted", width=1, dash="dot"),
        charts.line(false_rate, true_rate, f"ROC, area {format_number(area, 3)}", width=3.5),
        charts.dots(
            (counts[:, 1] / counts.sum(axis=1))[None],
            {"size": 15, "color": colour("accent")},
            "f = 0",
        ),
    ]
    x, y_axis = (
        charts.axis(f"{kind} positive rate", range=[-0.03, 1.03], constrain="domain", dtick=0.25)
        for kind in ("false", "true")
    )
    return chart(
        "roc",
        charts.figure(
            traces,
            x,
            y_axis | {"scaleanchor": "x", "constraintoward": "bottom"},
        ),
        "The ROC curve",
    )


def _scores_chart(scene: Scene, y: Floats, f: Floats) -> Chart:
    """The ROC curve is what moving this threshold does. One class is drawn downwards."""
    reach = max(float(np.quantile(np.abs(f), 0.98)), 1.5)
    edges = np.linspace(-reach, reach, 25)
    middles, traces = ((edges[1:] + edges[:-1]) / 2).tolist(), []
    for sign, tint, _ in charts.CLASSES:
        counts = np.histogram(f[y == sign].clip(-reach, reach), edges)[0]
        name = {"name": charts.literal(scene.class_name(sign)[:20]), "showlegend": True}
        traces.append(charts.bars(middles, (sign * counts).tolist(), "", tint, 0.85) | name)
    threshold = charts.upright(0) | {"line": charts.pen("accent", 3)}
    x, up = charts.axis("f(x)", showgrid=False), charts.axis("points", showticklabels=False, showgrid=False)
    return chart(
        "scores",
        charts.figure(traces, x, up, barmode="overlay", bargap=0.08, shapes=[threshold]),
        "f by class",
    )


def render(context: Context) -> Blocks:
    scene, fit, truth = context.scene, context.fit, truth_behind(context.scene)
    known = (
        [("true error", format_percent(truth.error(fit))), ("Bayes error", format_percent(truth.bayes_error))]
        if truth
        else []
    )
    tested = [("test error", format_percent(readout.held_out_error(scene, fit)))] if len(scene.test) else []
    yield facts(("training error", format_percent(fit.training_error)), *tested, *known)
    if truth and scene.source:
        edited = " The points have been edited: both refer to the generator, not to your edits." * (
            _rows(scene.source.draw()) not in (_rows(scene.points), _rows(scene.points, scene.test))
        )
        yield note(
            "The true error is this panel's on endless fresh points. "
            "No classifier beats the Bayes error, whose boundary is dashed on the plane." + edited,
            "" if edited else "quiet",
        )
    else:
        yield note(
            "The true error needs a known density: under Data, choose a generator other than Separable "
            f"and Checkerboard, with noise of at least {LEAST_NOISE}."
        )
    sets = ({"test": "Test points"} if len(scene.test) else {}) | {"training": "Training points"}
    which, control = option_choice(context.scene, "judged-on", "Judged on", sets, tabs=True)
    yield heading(f"Mistakes on the {which} points")
    yield row(control) if len(sets) > 1 else None
    y, f = (scene.test.signs, fit.decision(scene.test.X)) if which == "test" else (fit.y, fit.f)
    headers: list[str | Verbatim] = ["true class", *(Verbatim(f"predicted {name}") for name in scene.classes)]
    yield table(
        headers,
        (
            [name, *map(str, counts)]
            for name, counts in zip(scene.classes, confusion(y, f).tolist(), strict=True)
        ),
        "The confusion matrix",
    )
    if np.isfinite(f).all():
        yield main_figure(
            _scores_chart(scene, y, f), _roc_chart(y, f) if has_both_classes(y) else None, look="low"
        )
    yield note("" if has_both_classes(y) else "An ROC curve needs points of both classes.")
    yield context.caveat()


def overlay(context: Context) -> Overlay:
    truth = truth_behind(context.scene)
    if not truth or not context.window:
        return Overlay()
    line = bayes_boundary(truth, context.window)
    places = [(x, y) for x, y in zip(line.x, line.y, strict=True) if x is not None and y is not None]
    # Its name goes where it is farthest from the points, short of its ends.
    tried = sorted(places)[:: len(places) // 12 + 1][1:-1]
    tried.sort(key=lambda place: np.hypot(*(context.scene.points.X - place).T).min(initial=np.inf))
    return Overlay([line, *(marks.label(place, "Bayes") for place in tried[-1:])])


VIEW = View(
    "Bayes boundary and ROC", "How good is it really?", "Tuning", render, overlay, options=("judged-on",)
)
