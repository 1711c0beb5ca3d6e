"""The primal value above the optimum and the dual value below it, closing in like the jaws of a vice."""

import math

from core.analysis.multipliers import Trial
from explorer.scene.protocol.blocks import Chart
from explorer.ui import charts
from explorer.ui.blocks import chart
from explorer.ui.style import format_number
from explorer.views.lettering import large_words

EDGE = 1.38  # of the axis: the heights reach ±1, and words need room beyond them
JAW, GAUGE = 0.66, 0.7  # where the jaws end and the gap is measured, as shares of the width
TICKS = (-math.inf, -3, 0, 1, 2, 5, math.inf)  # times the optimum


def height(value: float, optimum: float) -> float:
    """Near the optimum it is linear, and ∞ is at 1. So one fixed axis holds every α, however far off."""
    excess = value / optimum - 1
    return excess / (abs(excess) + 2) if math.isfinite(excess) else math.copysign(1, excess)


def _jaw(name: str, level: float, edge: float, tint: str) -> list[charts.Trace]:
    block = {"fill": "toself", "fillcolor": charts.faded(tint, 0.14)}
    return [
        charts.line([0, JAW, JAW, 0], [level, level, edge, edge], "", tint, 0, "solid", **block),
        charts.line([0, JAW], [level, level], name, tint, 5),
    ]


def gap_chart(trial: Trial, optimum: float) -> Chart:
    primal, dual = height(trial.primal, optimum), height(trial.dual, optimum)
    gauge = {
        "mode": "lines+markers",
        "marker": {"symbol": "line-ew", "size": 12, "line": charts.pen("ink", 2)},
    }
    traces = [
        charts.line([0, JAW], [0, 0], "optimum", "muted", 2, "dot"),
        *_jaw("primal", primal, EDGE, "ink"),
        *_jaw("dual", dual, -EDGE, "alpha"),
        charts.line([GAUGE, GAUGE], [dual, primal], "gap", "ink", 2) | gauge,
    ]

    def said(name: str, value: float, between: str = " ") -> str:
        return f"{name}{between}<b>{format_number(value, 3)}</b>"

    words = [
        large_words((JAW / 2, primal), said("primal", trial.primal), "ink", up=4, size=24),
        large_words((JAW / 2, dual), said("dual", trial.dual), "alpha", up=-4, size=24),
        large_words((GAUGE, (primal + dual) / 2), said("gap", trial.gap, "<br>"), right=14, size=24),
    ]
    if max(primal, -dual) > 0.24:  # there is room between the optimum and the farther jaw
        words.append(
            large_words((JAW / 2, 0), said("optimum", optimum), "muted", up=2 if primal > 0.24 else -2)
        )
    ticks = {
        "tickvals": [height(times * optimum, optimum) for times in TICKS],
        "ticktext": [format_number(times * optimum, 3) for times in TICKS],
    }
    y = charts.axis("objective, on a squeezed scale", range=[-EDGE, EDGE], showgrid=False, zeroline=False)
    y |= ticks | {"ticks": "outside", "tickcolor": charts.faded("line", 1), "showline": True}
    figure = charts.figure(
        traces, charts.axis(range=[0, 1], visible=False), y, annotations=words, showlegend=False
    )
    return chart("gap", figure, "The primal and the dual value, and the gap between them")
