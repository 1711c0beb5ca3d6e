"""The view "Primal or kernel form", which teaches when a kernel needs less memory than explicit features.

The student picks a kernel, a number of examples m and an input size d. These determine the number of features
n. A table and two charts then compare how many numbers each form of the SVM has to store:

                for training    for the prediction rule
    primal      m·n             n + 1
    kernel      m²              (d + 1)·|SV| + 1

Nothing is trained at these sizes. Only the share of support vectors is taken from the selected panel's fit.
In the texts, "@m" is the symbol m in the notation that the user has chosen.
"""

import math
from typing import NamedTuple

import numpy as np

from core.analysis.feature_maps import MemoryUse, count_stored_numbers
from core.arrays import Floats
from core.errors import InputError
from core.kernels import Quadratic
from explorer.scene.protocol.blocks import Chart, Row, Table
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, table
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number, format_percent
from explorer.ui.options import ChoiceOption, SliderOption
from explorer.views.context import Context
from explorer.views.view import View

KERNEL_TITLES = {"quadratic": "Quadratic", "rbf": "RBF", "strings": "Subsequence"}
FEATURE_COUNT_FORMULAS = {"quadratic": "d(d + 1)/2", "rbf": "∞", "strings": "|Σ|^q"}
ASSUMED_SUPPORT_SHARE = 0.25  # This is used if the panel has no fit.

KERNEL = ChoiceOption("memory-kernel", choices=KERNEL_TITLES)
EXAMPLE_COUNT = SliderOption("memory-m", default=1000, low=10, high=1e7, step=0.05, log=True)
INPUT_SIZE = SliderOption("memory-d", default=100, low=1, high=1e5, step=0.05, log=True)
ALPHABET_SIZE = SliderOption("memory-letters", default=26, low=2, high=100)
SUBSEQUENCE_LENGTH = SliderOption("memory-q", default=3, low=1, high=10)


class Sizes(NamedTuple):
    """The sizes of the imagined learning problem."""

    kernel: str  # a key of KERNEL_TITLES
    m: float  # the number of examples
    d: float  # the size of one input
    alphabet_size: float  # |Σ|, for the subsequence kernel
    q: float  # the length of its subsequences
    support_share: float  # the share of the examples that are support vectors

    def feature_count(self, d: float) -> float:
        """Return the number of features n that the kernel has for inputs of size d."""
        if self.kernel == "quadratic":
            return Quadratic().dimension(round(d))
        if self.kernel == "rbf":
            return math.inf
        return float(self.alphabet_size) ** self.q

    @property
    def n(self) -> float:
        """The number of features at the chosen input size."""
        return self.feature_count(self.d)

    @property
    def support_count(self) -> int:
        """The number of support vectors, |SV|."""
        return round(self.support_share * self.m)

    @property
    def numbers_stored(self) -> MemoryUse:
        """How many numbers each form stores, for training and for the prediction rule."""
        return count_stored_numbers(self.m, round(self.d), self.n, self.support_count)


class SizeSettings(NamedTuple):
    sizes: Sizes
    control_rows: list[Row]  # the controls that set the sizes
    share_origin: str  # a phrase that tells the student where the share of support vectors comes from


def _control_rows(scene: Scene) -> list[Row]:
    """Return the rows of controls. Only the subsequence kernel has the second row."""
    rows = [
        row(
            KERNEL.control(scene, "Kernel", tabs=True),
            EXAMPLE_COUNT.control(scene, "Examples @m"),
            INPUT_SIZE.control(scene, "Input size d"),
        )
    ]
    if KERNEL.read(scene) == "strings":
        rows.append(
            row(ALPHABET_SIZE.control(scene, "Alphabet |Σ|"), SUBSEQUENCE_LENGTH.control(scene, "Length q"))
        )
    return rows


def read_size_settings(context: Context) -> SizeSettings:
    """Return the sizes that the student has set, with the controls for them."""
    scene = context.scene
    try:
        model = context.solved_model
        support_share = len(model.support) / len(model.alpha)
        share_origin = "as in this panel"
    except InputError:
        support_share = ASSUMED_SUPPORT_SHARE
        share_origin = "assumed, since this panel has no fit"
    sizes = Sizes(
        kernel=KERNEL.read(scene),
        m=EXAMPLE_COUNT.read(scene),
        d=INPUT_SIZE.read(scene),
        alphabet_size=ALPHABET_SIZE.read(scene),
        q=SUBSEQUENCE_LENGTH.read(scene),
        support_share=support_share,
    )
    return SizeSettings(sizes, _control_rows(scene), share_origin)


def _memory_table(counts: MemoryUse) -> Table:
    primal_row = [
        "primal",
        in_notation(f"@m·n = {format_number(counts.primal_training)}"),
        f"n + 1 = {format_number(counts.primal_rule)}",
    ]
    kernel_row = [
        "kernel",
        in_notation(f"@m² = {format_number(counts.kernel_training)}"),
        f"(d + 1)·|SV| + 1 = {format_number(counts.kernel_rule)}",
    ]
    return table(["formulation", "training", "prediction rule"], [primal_row, kernel_row], "Numbers stored")


def _comparison_chart(
    purpose: str,
    x_title: str,
    x_values: Floats,
    chosen_x: float,
    primal_counts: list[float],
    kernel_counts: list[float],
) -> Chart:
    """Return a log-log chart of the numbers that each form stores, with a vertical line at the chosen x."""
    primal_label = "primal" if np.isfinite(primal_counts).any() else "primal: infinite"
    traces = [
        charts.line(x_values, primal_counts, primal_label, width=3.5),
        charts.line(x_values, kernel_counts, "kernel", "accent", width=3.5),
    ]
    x_axis = charts.log_axis(in_notation(x_title), x_values)
    y_axis = charts.axis(f"{purpose}: numbers stored", type="log", nticks=4)
    figure = charts.figure(traces, x_axis, y_axis, shapes=[charts.vertical_line(chosen_x, " now")])
    return chart(f"memory-{purpose}", figure, f"Memory for the {purpose}")


def _training_chart(sizes: Sizes) -> Chart:
    """Return the memory for training as a function of m, over the range of its slider."""
    m_values = np.logspace(1, 7, 25)
    n = sizes.n
    counts = [count_stored_numbers(m, sizes.d, n, sizes.support_share * m) for m in m_values]
    return _comparison_chart(
        purpose="training",
        x_title="examples @m",
        x_values=m_values,
        chosen_x=sizes.m,
        primal_counts=[count.primal_training for count in counts],
        kernel_counts=[count.kernel_training for count in counts],
    )


def _prediction_rule_chart(sizes: Sizes) -> Chart:
    """Return the memory for the prediction rule as a function of d, over the range of its slider."""
    d_values = np.unique(np.logspace(0, 5, 40).round())
    counts = [count_stored_numbers(sizes.m, d, sizes.feature_count(d), sizes.support_count) for d in d_values]
    return _comparison_chart(
        purpose="rule",
        x_title="input size d",
        x_values=d_values,
        chosen_x=sizes.d,
        primal_counts=[count.primal_rule for count in counts],
        kernel_counts=[count.kernel_rule for count in counts],
    )


def _conclusion(n: float) -> str:
    """Return a sentence on when the kernel form is the smaller one, given n features."""
    if math.isinf(n):
        return "With infinitely many features, only the kernel formulation can be stored at all."
    return in_notation(
        f"For training they cross at @m = n = {format_number(n)}: with fewer examples than features, "
        "the kernel formulation is smaller."
    )


def render(context: Context) -> Blocks:
    """Yield the controls, the sizes that follow from them, and the comparison as a table and as charts."""
    settings = read_size_settings(context)
    sizes = settings.sizes
    yield from settings.control_rows
    yield facts(
        (f"features n = {FEATURE_COUNT_FORMULAS[sizes.kernel]}", format_number(sizes.n)),
        ("|SV|", format_number(sizes.support_count)),
        (f"share of support vectors, {settings.share_origin}", format_percent(sizes.support_share)),
    )
    yield _memory_table(sizes.numbers_stored)
    yield main_figure(_training_chart(sizes), _prediction_rule_chart(sizes), look="low")
    yield note(_conclusion(sizes.n))


VIEW = View(
    title="Primal or kernel form",
    summary="What each has to store",
    group="Advanced",
    render=render,
    options=(KERNEL, EXAMPLE_COUNT, INPUT_SIZE, ALPHABET_SIZE, SUBSEQUENCE_LENGTH),
    modes=None,
)
