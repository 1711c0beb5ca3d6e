"""The "Polynomial feature map" view, which writes out all the features φ(x) of a polynomial kernel.

The student picks two points, x and z. A bar chart and a table show how the products of their features add up
to k(x, z), and a 3D figure shows all the points in three of the features. This teaches that a kernel is a dot
product of features that it never has to list, and that f is a weighted sum of those features.

Each feature is a factor times a monomial, such as √2·x₁x₂. In labels, "@phi", "@k" and "@w" stand for those
symbols in the notation that the user has chosen.
"""

import math
from typing import NamedTuple

import numpy as np

from core.analysis.feature_maps import conic_kind
from core.arrays import Floats, Ints, Mask
from core.kernels import Kernel, Linear, Poly, Quadratic, monomials
from core.models.fit import Fit
from explorer.plane import marks
from explorer.plane.coefficients import b_for_display, w_for_display
from explorer.plane.fixes import FULL_QUADRATIC
from explorer.plane.marks import Overlay
from explorer.plane.panel_controls import set_kernel
from explorer.scene.protocol.blocks import Button, Chart, Choice, FactList, Table
from explorer.scene.protocol.figures_3d import Chart3D
from explorer.scene.protocol.reactions import react_with_edits
from explorer.scene.scene import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, main_figure, note, row, table, text
from explorer.ui.controls import button
from explorer.ui.notation import in_notation
from explorer.ui.number_format import format_number
from explorer.ui.options import ChoiceOption
from explorer.views import charts3d, tabs
from explorer.views.context import Context
from explorer.views.feature_space.polynomial_text import format_equation, format_feature, format_monomial
from explorer.views.view import Requirement, View

MAX_POINTS = 2000  # Of more points, the 3D figure shows a sample.
# The feature on each axis of the 3D figure, by its index. The choices depend on the kernel.
AXIS_FEATURES = (ChoiceOption("feature-1"), ChoiceOption("feature-2"), ChoiceOption("feature-3"))

_MAX_NAMED_BARS = 10
_MAX_HORIZONTAL_NAMES = 3  # The names of more bars are slanted.
_RELATIVE_ROUNDING_ERROR = 1e-12
_MARK_RADIUS = 13.0  # in pixels


class _Features(NamedTuple):
    """A polynomial kernel's features. Each is a factor times a monomial."""

    exponents: Ints  # of x₁ and x₂, in a row for each feature
    factors: Floats
    names: list[str]


class _DotProduct(NamedTuple):
    """The features of the two chosen points, and their dot product computed in two ways."""

    phi_x: Floats
    phi_z: Floats
    sum_of_products: float  # ⟨φ(x), φ(z)⟩
    kernel_value: float  # k(x, z)

    @property
    def products(self) -> Floats:
        return self.phi_x * self.phi_z


class _FeatureSpaceFigure(NamedTuple):
    """The 3D figure of the points, and the controls that choose the features on its axes."""

    figure: Chart3D | None
    axis_controls: list[Choice]


def as_polynomial(kernel: Kernel) -> Poly | None:
    """Return the kernel as a polynomial kernel with real features, or None if it is not one."""
    if isinstance(kernel, Linear):
        return Poly(degree=1, gamma=1, coef0=0)
    if isinstance(kernel, Quadratic):
        return Poly(degree=2, gamma=1, coef0=0)
    if isinstance(kernel, Poly) and kernel.definite:
        return kernel
    return None


def chosen_pair(scene: Scene) -> tuple[int, int]:
    """Return the indices of the points x and z, which are the last two that the user has selected.

    If fewer are selected, the scene's first points fill in.
    """
    if len(scene.points) < 2:
        return 0, 0
    selected = scene.selected_rows[-2:]
    candidates = list(dict.fromkeys([*selected, 0, 1]))  # in this order, without repeats
    return candidates[0], candidates[1]


def render(context: Context) -> Blocks:
    scene = context.scene
    rows = context.sample_rows(MAX_POINTS)
    kernel = as_polynomial(scene.resolve_kernel(scene.panel.parsed_kernel))
    assert kernel is not None  # NEED has checked this.
    fit = context.fit
    pair = list(chosen_pair(scene))

    features = _list_features(kernel)
    is_constant_feature = ~features.exponents.any(axis=1)
    # The constant feature's weight is a multiple of Σ αᵢyᵢ, which is 0 but for rounding.
    w = np.where(is_constant_feature, 0.0, w_for_display(fit))
    dot_product = _compute_dot_product(kernel, fit.X[pair])
    feature_space = _feature_space_figure(context, kernel, features.names)

    yield main_figure(_sum_chart(features.names, dot_product), feature_space.figure, look="low")
    yield _pair_facts(scene, pair, fit.X[pair], dot_product)
    yield text(
        r"$@k(x, z) = \langle @phi(x), @phi(z)\rangle$, without listing the features. "
        r"Click two points to be $x$ and $z$."
    )
    yield _feature_table(features.names, dot_product, w)
    if kernel.degree <= 2 and not fit.is_constant:  # The boundary is a line or a conic section.
        yield _boundary_facts(fit, features, w)
    else:
        yield context.remark_note()

    if feature_space.axis_controls:
        yield row(*feature_space.axis_controls)
    feature_count = len(features.names)
    if feature_count > len(AXIS_FEATURES):
        yield note(
            f"The 3D figure shows three of the {feature_count} features. The SVM uses all of them.",
            "quiet",
        )
    yield context.sampling_note(rows)


def _list_features(kernel: Poly) -> _Features:
    exponents, factors = monomials.expansion(2, kernel.degree, kernel.gamma, kernel.coef0)
    names = [format_feature(monomial, factor) for monomial, factor in zip(exponents, factors, strict=True)]
    return _Features(exponents, factors, names)


def _compute_dot_product(kernel: Poly, x_and_z: Floats) -> _DotProduct:
    phi_x, phi_z = kernel.features(x_and_z)
    kernel_value = float(kernel(x_and_z)[0, 1])
    sum_of_products = math.fsum(phi_x * phi_z)
    # Two numbers that differ only by rounding could still be shown with different digits.
    tolerance = _RELATIVE_ROUNDING_ERROR * (np.abs(phi_x) @ np.abs(phi_z))
    if abs(sum_of_products - kernel_value) <= tolerance:
        sum_of_products = kernel_value
    return _DotProduct(phi_x, phi_z, sum_of_products, kernel_value)


def _sum_chart(names: list[str], dot_product: _DotProduct) -> Chart:
    """Return a waterfall chart of the features' products, beside a bar for the kernel's value.

    Each product stands on the sum of those before it, so the last ends level with the kernel's bar.
    """
    count = len(names)
    products = dot_product.products
    kernel_value = dot_product.kernel_value
    bar_bases = charts.to_json_numbers(np.cumsum(products) - products)

    def product_bars(is_included: Mask, name: str, opacity: float) -> charts.Trace:
        heights = charts.to_json_numbers(np.where(is_included, products, np.nan))
        return charts.bars(list(range(count)), heights, name, "accent", opacity, base=bar_bases)

    rising_bars = product_bars(products >= 0, "@phiⱼ(x)·@phiⱼ(z) adds", opacity=0.9)
    falling_bars = product_bars(products < 0, "takes away", opacity=0.35)
    kernel_bar = charts.bars(
        x=[count],
        y=charts.to_json_numbers([kernel_value]),
        name="",
        tint="ink",
        opacity=0.85,
        width=max(0.8, count / 15),  # It stays visible beside many bars.
        text=[format_number(kernel_value)],
        textposition="outside",
        cliponaxis=False,
    )
    level_line = charts.line(
        [-0.5, count + 0.5], [kernel_value, kernel_value], tint="ink", width=1, dash="dot"
    )

    bar_names = names if count <= _MAX_NAMED_BARS else []
    x_axis = charts.axis(
        showgrid=False,
        zeroline=False,
        tickangle=-45 if count > _MAX_HORIZONTAL_NAMES else 0,
        tickvals=[*range(len(bar_names)), count],
        ticktext=[*bar_names, in_notation("@k(x, z)")],
    )
    figure = charts.figure([rising_bars, falling_bars, kernel_bar, level_line], x_axis, barmode="overlay")
    return chart("products", figure, "The features' products add up to the kernel")


def _feature_space_figure(context: Context, kernel: Poly, names: list[str]) -> _FeatureSpaceFigure:
    """Return the figure of the points in three of the features. A kernel with fewer features has none."""
    if len(names) < len(AXIS_FEATURES):
        return _FeatureSpaceFigure(figure=None, axis_controls=[])
    scene = context.scene
    fit = context.fit
    rows = context.sample_rows(MAX_POINTS)
    axis_options = _axis_options(names)
    columns = [int(option.read(scene)) for option in axis_options]
    positions = kernel.features(fit.X[rows])[:, columns]
    figure = Chart3D(
        name="features",
        description="Three features in 3D",
        axes=[
            charts3d.axis(names[column], values) for column, values in zip(columns, positions.T, strict=True)
        ],
        aspect=(0.7, 0.7, 0.62),
        camera=(-0.6, 0.35),
        points=charts3d.dots(scene, rows, positions, fit),
    )

    shows_all_features_in_order = columns == list(range(len(names)))
    if shows_all_features_in_order:
        return _FeatureSpaceFigure(figure, axis_controls=[])
    controls = [
        option.control(scene, f"Axis {number}") for number, option in enumerate(axis_options, start=1)
    ]
    return _FeatureSpaceFigure(figure, controls)


def _axis_options(names: list[str]) -> list[ChoiceOption]:
    """Return the three axes' options, with these features to choose from. The last three are the defaults."""
    choices = {str(index): name for index, name in enumerate(names)}
    last_three = list(choices)[-3:]
    return [
        option.with_choices(choices).with_default(default)
        for option, default in zip(AXIS_FEATURES, last_three, strict=True)
    ]


def _pair_facts(scene: Scene, pair: list[int], x_and_z: Floats, dot_product: _DotProduct) -> FactList:
    """Return the coordinates of x and z, and their dot product computed in both ways."""
    point_facts = []
    for symbol, point_row, (x1, x2) in zip(("x", "z"), pair, x_and_z, strict=True):
        coordinates = f"({format_number(x1, 3)},\u00a0{format_number(x2, 3)})"  # with a no-break space
        point_facts.append((f"{symbol} (point {scene.point_number(point_row)})", coordinates))
    return facts(
        *point_facts,
        ("⟨@phi(x), @phi(z)⟩", format_number(dot_product.sum_of_products)),
        ("@k(x, z)", format_number(dot_product.kernel_value)),
    )


def _feature_table(names: list[str], dot_product: _DotProduct, w: Floats) -> Table:
    headers = ["feature", "@phi(x)", "@phi(z)", "product", "weight in @w"]
    numbers = np.column_stack([dot_product.phi_x, dot_product.phi_z, dot_product.products, w])
    rows = []
    for name, feature_numbers in zip(names, numbers, strict=True):
        rows.append([name, *(format_number(number) for number in feature_numbers)])
    rows.append(["sum", "", "", format_number(dot_product.sum_of_products), ""])
    return table(headers, rows, "The features")


def _boundary_facts(fit: Fit, features: _Features, w: Floats) -> FactList:
    """Return the kind of curve that the boundary is, with its equation. The degree must be at most 2."""
    coefficients = w * features.factors  # of the monomials in f
    b = b_for_display(fit)

    # `conic_kind` expects coordinates of about unit size, so the coefficients are rescaled to those.
    largest_coordinate = float(np.abs(fit.X).max())
    rescaled = coefficients * largest_coordinate ** features.exponents.sum(axis=1)
    by_monomial = dict(zip(map(format_monomial, features.exponents), rescaled, strict=True))
    kind = conic_kind(
        xx=by_monomial.get("x₁²", 0.0),
        xy=by_monomial.get("x₁x₂", 0.0),
        yy=by_monomial.get("x₂²", 0.0),
        x=by_monomial.get("x₁", 0.0),
        y=by_monomial.get("x₂", 0.0),
        constant=b,
    )
    return facts((f"the boundary: {kind}", format_equation(features.exponents, coefficients, b)))


def overlay(context: Context) -> Overlay:
    """Mark and label the points x and z on the plane."""
    scene = context.scene
    if len(scene.points) == 0:
        return Overlay()
    x_and_z = scene.points.X[list(chosen_pair(scene))]
    x, z = x_and_z
    discs = marks.discs(x_and_z, np.full(2, _MARK_RADIUS), "accent")
    return Overlay([discs, marks.label(x, "x"), marks.label(z, "z")])


def _buttons_for_other_kernel(scene: Scene) -> list[Button]:
    return [
        button("Use ⟨x, z⟩²", set_kernel(scene.active, "quadratic")),
        button("Use (1 + ⟨x, z⟩)²", set_kernel(scene.active, FULL_QUADRATIC), look="primary"),
    ]


# What the view requires of the scene, and what it offers if that is missing.
NEED = Requirement(
    is_met=lambda scene: as_polynomial(scene.panel.parsed_kernel) is not None,
    reason="This view writes out the features of the linear, quadratic and polynomial kernels (offset ≥ 0).",
    remedy_buttons=_buttons_for_other_kernel,
    remedy_for_example=lambda scene: react_with_edits(set_kernel(scene.active, FULL_QUADRATIC)),
)
VIEW = View(
    title="A kernel's features",
    summary="Polynomial, RBF or any",
    group="Advanced",
    render=render,
    overlay=overlay,
    requirement=NEED,
    max_selected_points=2,
    options=AXIS_FEATURES,
    tabs=tabs.KERNEL_FEATURES,
)
