"""One step of SMO: in the box of its two multipliers, on the dual's parabola, and line by line."""

import math

import numpy as np

from core.analysis.replay import Replayed
from core.arrays import Floats
from core.solver.textbook import Step
from explorer.scene.value import Scene
from explorer.ui import charts
from explorer.ui.style import colour, format_number, in_notation

FARTHEST_TOP = 3  # steps: one that is farther would leave the box a sliver
ERRORS = {"classify": "f(x) − y", "regress": "f(x) − y ± ε", "novelty": "f(x)"}


def _number(scene: Scene, variable: int) -> str:
    """Its point's. In regression each point has a second variable, α*."""
    is_second, row = divmod(variable, len(scene.points))
    return f"{scene.number(row)}{'*' * is_second}"


def worked_step(scene: Scene, svm: Replayed, step: Step) -> list[tuple[str, str]]:
    """The lines of `core.solver.textbook.smo`, each with its value in this step."""
    y_i, y_j = svm.problem.y[[step.i, step.j]]
    weighted = (svm.problem.bounds[[step.i, step.j]] != svm.C).any()
    C_i, C_j = ("Cᵢ", "Cⱼ") if weighted else ("C", "C")
    box = (
        f"L = max(0, αᵢ + αⱼ − {C_i}),  H = min({C_j}, αᵢ + αⱼ)"
        if y_i == y_j
        else f"L = max(0, αⱼ − αᵢ),  H = min({C_j}, {C_i} + αⱼ − αᵢ)"
    )
    lines = {
        f"αᵢ, αⱼ of points {_number(scene, step.i)} and {_number(scene, step.j)}": (step.old_i, step.old_j),
        f"Eᵢ − Eⱼ, with the error E = {ERRORS[scene.task]}": (step.E_i - step.E_j,),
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


def _ends(before: Floats, after: Floats, taken: bool) -> list[charts.Trace]:
    start = charts.dots(
        before[None], {"size": 15, "color": colour("paper"), "line": charts.pen("ink", 2.5)}, "before"
    )
    return [start, charts.dots(after[None], {"size": 17, "color": colour("accent")}, "after")][: 1 + taken]


def pair_box(scene: Scene, svm: Replayed, step: Step, taken: bool) -> charts.Figure:
    """The pair's box, the line on which Σ αy stays 0, and the step along it. αⱼ runs across."""
    pair, soft = [step.j, step.i], math.isfinite(svm.C)
    before, after = np.array([[step.old_j, step.old_i], [step.new_j, step.new_i]])
    direction, cut_off = svm.problem.y[pair] * [-1, 1], abs(step.unclipped - step.new_j)
    # Multipliers far below their bounds get a corner of the box, in which the step can be seen.
    reach = 2.5 * max(*after, *before) or 1.0
    width, height = svm.problem.bounds[pair].clip(max=9 * reach)
    size = min(max(width, height), reach)
    kept = "Σα stays ν@m" if scene.task == "novelty" else "Σαy stays 0"
    traces = [
        charts.line(
            [0, width, width, 0, 0],
            [0, 0, height, height, 0],
            tint="ink",
            width=1.5,
            fill="toself",
            fillcolor=charts.faded("accent", 0.07),
        ),
        charts.curve(before + np.outer([-3, 3], size * direction), kept, "muted", 1.5, "dot"),
    ]
    if taken:
        wish = after + min(cut_off, 0.16 * size) * direction
        traces += [charts.curve(np.array([after, wish]), "cut off", "accent", 3, "dash")] * bool(
            cut_off > 1e-12 * size
        )
        traces.append(charts.curve(np.array([before, after]), "", "accent", 5))
    look = {"range": [-0.2 * size, 1.2 * size], "showgrid": False, "zeroline": False, "constrain": "domain"}
    x, y = (
        charts.axis(f"α{name} (point {_number(scene, i)})", nticks=5, **look)
        for name, i in zip("ⱼᵢ", pair, strict=True)
    )
    wall = "Cⱼ" if width != svm.C else "1" if scene.task == "novelty" else "C"
    walls = [charts.words((width, 0), wall, right=5, up=3)] * bool(soft and width <= size)
    return charts.figure(
        [*traces, *_ends(before, after, taken)], x, y | {"scaleanchor": "x"}, annotations=walls
    )


def gain(svm: Replayed, step: Step, alpha_j: Floats) -> Floats:
    """What the dual gains if αⱼ goes there, along the pair's line."""
    way = alpha_j - step.old_j
    return np.asarray(svm.problem.y[step.j] * (step.E_i - step.E_j) * way - step.eta / 2 * way**2)


def parabola(svm: Replayed, step: Step, taken: bool) -> charts.Figure:
    """The dual along that line, with what lies outside the box shaded."""
    way = step.new_j - step.old_j or 1e-9 * (step.old_j or 1.0)
    has_top = step.eta > 0 and abs(step.unclipped - step.old_j) <= FARTHEST_TOP * abs(way)
    to_top = step.unclipped - step.old_j if has_top else way
    reach = to_top * (2.2 if step.unclipped == step.new_j else 1.5 if has_top else 2.0) or way
    xs = np.sort(step.old_j + reach * np.linspace(-0.15, 1, 120))
    inside = np.linspace(max(step.L, xs[0]), min(step.H, xs[-1]), 80)
    before, after, top = (
        np.array([at, gain(svm, step, np.array(at))]) for at in (step.old_j, step.new_j, step.old_j + to_top)
    )
    traces = [
        charts.line(xs, gain(svm, step, xs), tint="muted", width=1.5, dash="dash"),
        charts.line(inside, gain(svm, step, inside), "the dual along that line", "ink", 3),
        *(end | {"showlegend": False} for end in _ends(before, after, taken)),
    ]
    shapes, words = [], []
    for name, wall, beyond in (("L", step.L, xs[0]), ("H", step.H, xs[-1])):
        if xs[0] < wall < xs[-1]:
            shapes += [charts.band(wall, beyond, "line"), charts.upright(wall)]
            words.append(
                charts.words((wall, 1), name, right=5 if name == "H" else -5, up=-1) | {"yref": "paper"}
            )
    highest = float(gain(svm, step, xs).max()) or 1.0
    if has_top:
        words.append(charts.words(top, "top", up=12))
    else:
        far = f"top at {format_number(step.unclipped, 3)}" if step.eta > 0 else "no top"
        words.append(charts.words((step.old_j + reach, highest), far, right=-math.copysign(4, way), up=6))
    x = charts.axis("αⱼ", range=[xs[0], xs[-1]], showgrid=False, zeroline=False, nticks=5)
    y = charts.axis("gain", range=[-0.45 * highest, 1.25 * highest], showgrid=False, nticks=5)
    return charts.figure(traces, x, y, shapes=shapes, annotations=words)
