"""Primal or kernel: how many numbers each formulation has to store."""

import math
from typing import NamedTuple

import numpy as np

from core.analysis.features import Memory, memory
from core.errors import InputError
from core.kernels import Quadratic
from explorer.scene.protocol.blocks import Chart, Row
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, table
from explorer.ui.options import (
    option_choice,
    option_slider,
)
from explorer.ui.style import format_number, format_percent, in_notation
from explorer.views.context import Context, View

KINDS = {"quadratic": "Quadratic", "rbf": "RBF", "strings": "Subsequence"}
FORMULAS = {"quadratic": "d(d + 1)/2", "rbf": "∞", "strings": "|Σ|^q"}


def _crossing(
    name: str, x: np.ndarray, primal: list[float], kernel: list[float], title: str, here: float
) -> Chart:
    label = "primal" if np.isfinite(primal).any() else "primal: infinite"
    traces = [charts.line(x, primal, label, width=3.5), charts.line(x, kernel, "kernel", "accent", 3.5)]
    return chart(
        f"memory-{name}",
        charts.figure(
            traces,
            charts.log_axis(in_notation(title), x),
            charts.axis(f"{name}: numbers stored", type="log", nticks=4),
            shapes=[charts.upright(here, " now")],
        ),
        f"Memory for the {name}",
    )


class Sizes(NamedTuple):
    kind: str
    m: float
    d: float
    letters: float
    q: float
    share: float  # of support vectors

    def features(self, d: float) -> float:
        return {
            "quadratic": Quadratic().dimension(round(d)),
            "rbf": math.inf,
            "strings": float(self.letters) ** self.q,
        }[self.kind]

    @property
    def support(self) -> int:
        return round(self.share * self.m)

    @property
    def cost(self) -> Memory:
        return memory(self.m, round(self.d), self.features(self.d), self.support)


def sizes_of(context: Context) -> tuple[Sizes, list[Row], str]:
    """With their controls, and where the share of support vectors comes from."""
    kind, control = option_choice(context.scene, "memory-kernel", "Kernel", KINDS, tabs=True)
    m, m_control = option_slider(context.scene, "memory-m", "Examples @m", 10, 1e7, 1000, step=0.05, log=True)
    d, d_control = option_slider(context.scene, "memory-d", "Input size d", 1, 1e5, 100, step=0.05, log=True)
    letters, letters_control = option_slider(context.scene, "memory-letters", "Alphabet |Σ|", 2, 100, 26)
    q, q_control = option_slider(context.scene, "memory-q", "Length q", 1, 10, 3)
    rows = [row(control, m_control, d_control), row(letters_control, q_control)][: 1 + (kind == "strings")]
    try:
        share, whose = len(context.answer.support) / len(context.answer.alpha), "as in this panel"
    except InputError:
        share, whose = 0.25, "assumed, since this panel has no fit"
    return Sizes(kind, m, d, letters, q, share), rows, whose


def render(context: Context) -> Blocks:
    sizes, rows, whose = sizes_of(context)
    yield from rows
    kind, m, d, _, _, share = sizes
    n, support, cost = sizes.features(d), sizes.support, sizes.cost
    yield facts(
        (f"features n = {FORMULAS[kind]}", format_number(n)),
        ("|SV|", format_number(support)),
        (f"share of support vectors, {whose}", format_percent(share)),
    )
    yield table(
        ["formulation", "training", "prediction rule"],
        [
            [
                "primal",
                in_notation(f"@m·n = {format_number(cost.primal_training)}"),
                f"n + 1 = {format_number(cost.primal_rule)}",
            ],
            [
                "kernel",
                in_notation(f"@m² = {format_number(cost.kernel_training)}"),
                f"(d + 1)·|SV| + 1 = {format_number(cost.kernel_rule)}",
            ],
        ],
        "Numbers stored",
    )
    ms, ds = np.logspace(1, 7, 25), np.unique(np.logspace(0, 5, 40).round())
    by_m, by_d = (
        [memory(size, d, n, share * size) for size in ms],
        [memory(m, size, sizes.features(size), support) for size in ds],
    )
    yield main_figure(
        _crossing(
            "training",
            ms,
            [c.primal_training for c in by_m],
            [c.kernel_training for c in by_m],
            "examples @m",
            m,
        ),
        _crossing(
            "rule", ds, [c.primal_rule for c in by_d], [c.kernel_rule for c in by_d], "input size d", d
        ),
        look="low",
    )
    yield note(
        "With infinitely many features, only the kernel formulation can be stored at all."
        if math.isinf(n)
        else in_notation(
            f"For training they cross at @m = n = {format_number(n)}: with fewer examples than features, "
            "the kernel formulation is smaller."
        )
    )


VIEW = View(
    "Primal or kernel form",
    "What each has to store",
    "Kernel",
    render,
    options=tuple(f"memory-{name}" for name in ("kernel", "m", "d", "letters", "q")),
    modes=None,
)
