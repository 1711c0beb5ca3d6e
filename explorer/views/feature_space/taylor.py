"""The "RBF feature expansion" view, which shows the RBF kernel's infinitely many features in one dimension.

The Taylor series of exp(2γxz) turns the kernel into a dot product:

    exp(−γ(x − z)²) = Σₙ φₙ(x)·φₙ(z),    where φₙ(x) = exp(−γx²)·(√(2γ)·x)ⁿ / √(n!).

The student sees the first features as curves, and their partial sum beside the kernel. Sliders set the number
of terms, γ and z. This teaches that the RBF kernel has a feature space too, but that no finite list holds it.
The view does not use the scene's points.
"""

from typing import NamedTuple

import numpy as np

from core.analysis.feature_maps import taylor_features
from core.arrays import Floats
from core.kernels import RBF
from explorer.data.reading.wording import count_phrase
from explorer.scene.protocol.blocks import Chart
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, row, text
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.ui.options import SliderOption
from explorer.views import tabs
from explorer.views.context import Context
from explorer.views.view import View

GAMMA = SliderOption("taylor-gamma", default=1, low=0.1, high=100, step=0.05, log=True)
TERM_COUNT = SliderOption("taylor-terms", default=3, low=1)  # Its upper end depends on γ.
Z = SliderOption("taylor-z", default=1, low=-2, high=2, step=0.05)

_X_GRID = np.linspace(-3, 3, 481)
_MAX_FEATURE_CURVES = 10


class TruncatedSeries(NamedTuple):
    """The first terms of the series for k(x, z), at one z. Each array has a row for each x of the grid."""

    gamma: float
    z: float
    phi: Floats  # φₙ(x), with a column for each term n
    partial_sum: Floats
    kernel_values: Floats  # the exact k(x, z)

    @property
    def term_count(self) -> int:
        return self.phi.shape[1]

    @property
    def error(self) -> float:
        """The largest difference between the partial sum and the kernel."""
        return float(np.abs(self.partial_sum - self.kernel_values).max())


def compute_series(scene: Scene) -> TruncatedSeries:
    """Compute the series with the γ, the z and the number of terms that the scene's sliders give."""
    gamma = GAMMA.read(scene)
    term_count = round(_term_count_option(gamma).read(scene))
    z = Z.read(scene)
    phi = taylor_features(_X_GRID, gamma, term_count)
    phi_z = taylor_features(np.array([z]), gamma, term_count)[0]
    kernel_values = RBF(gamma)(_X_GRID[:, None], np.array([[z]]))[:, 0]
    return TruncatedSeries(gamma, z, phi, partial_sum=phi @ phi_z, kernel_values=kernel_values)


def _term_count_option(gamma: float) -> SliderOption:
    """Return the option with a range that suits γ. The features up to about n = 2γ·z² matter, and |z| ≤ 2."""
    return TERM_COUNT.with_range(TERM_COUNT.low, 30 + round(12 * gamma))


def render(context: Context) -> Blocks:
    scene = context.scene
    series = compute_series(scene)
    yield row(
        _term_count_option(series.gamma).control(scene, "Terms"),
        GAMMA.control(scene, "γ"),
        Z.control(scene, "z"),
    )
    yield text(
        r"$$e^{-\gamma(x - z)^2} = \sum_{n=0}^{\infty} @phi_n(x)\,@phi_n(z), "
        r"\qquad @phi_n(x) = e^{-\gamma x^2}\frac{(\sqrt{2\gamma}\,x)^n}{\sqrt{n!}}$$"
    )
    yield facts(("features used", str(series.term_count)), ("largest error", format_number(series.error, 2)))
    yield main_figure(_features_chart(series), _partial_sum_chart(series), look="low")
    yield text(
        r"Feature $n$ peaks at $x = \sqrt{n / (2\gamma)}$. No finite number of them covers the whole line."
    )


def _features_chart(series: TruncatedSeries) -> Chart:
    """Return a chart of some of the features, from the first to the last, each with its n above its peak."""
    last_n = series.term_count - 1
    plotted_ns = np.unique(np.linspace(0, last_n, _MAX_FEATURE_CURVES).round().astype(int))
    earlier_curves = [
        charts.line(_X_GRID, series.phi[:, n], tint="muted", width=1.8) for n in plotted_ns[:-1]
    ]
    last_curve = charts.line(_X_GRID, series.phi[:, last_n], tint="accent", width=3.5)
    last_curve |= {"name": in_notation("the features @phiₙ(x), by n"), "showlegend": True}

    peak_xs = np.sqrt(plotted_ns / 2 / series.gamma)
    peak_heights = np.abs(series.phi[:, plotted_ns]).max(axis=0)
    peak_labels = charts.dots(
        np.column_stack([peak_xs, peak_heights]),
        marker={},
        mode="text",
        text=[str(n) for n in plotted_ns],
        textposition="top center",
    )
    traces = [*earlier_curves, last_curve, peak_labels]
    figure = charts.figure(traces, charts.axis("x", range=[-3, 3]), charts.axis(range=[-0.8, 1.25]))
    return chart("taylor-features", figure, "The features")


def _partial_sum_chart(series: TruncatedSeries) -> Chart:
    sum_name = f"the sum of {count_phrase(series.term_count, 'term')}"
    curves = [
        charts.line(_X_GRID, series.kernel_values, "the kernel @k(x, z)", "ink", width=2, dash="dash"),
        charts.line(_X_GRID, series.partial_sum, sum_name, "accent", width=4),
    ]
    figure = charts.figure(
        curves,
        charts.axis("x"),
        charts.axis(range=[-0.3, 1.1]),
        shapes=[charts.vertical_line(series.z)],
        annotations=[charts.text_annotation((series.z, -0.25), "z", right=5)],
    )
    return chart("taylor-sum", figure, "The inner product of the first features, beside the kernel")


VIEW = View(
    title="RBF feature expansion",
    group="Advanced",
    render=render,
    lead="only",
    options=(GAMMA, TERM_COUNT, Z),
    modes=None,  # It suits every task.
    tabs=tabs.KERNEL_FEATURES,
)
