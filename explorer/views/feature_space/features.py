"""A polynomial kernel's features, written out: the kernel is their dot product, and f their weighted sum."""

import numpy as np

from core.analysis.features import conic_kind
from core.arrays import Floats, Ints
from core.kernels import Kernel, Linear, Poly, Quadratic, monomials
from core.models.fit import Fit
from explorer.plane import marks
from explorer.plane.marks import Overlay
from explorer.plane.settings import FULL_QUADRATIC, set_kernel
from explorer.scene.value import Scene
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, heading, note, row, table, text
from explorer.ui.controls import button
from explorer.ui.options import option_choice
from explorer.ui.style import format_number, in_notation, superscript
from explorer.views.context import Context, Need, View

MOST = 2000


def as_polynomial(kernel: Kernel) -> Poly | None:
    if isinstance(kernel, Linear | Quadratic):
        return Poly(1 + isinstance(kernel, Quadratic), 1, 0)
    return kernel if isinstance(kernel, Poly) and kernel.definite else None


def monomial(powers: Ints) -> str:
    return "".join(
        f"x{index}{superscript(p) if p > 1 else ''}"
        for index, p in zip("₁₂", powers.tolist(), strict=True)
        if p
    )


def feature_name(powers: Ints, factor: float) -> str:
    square = factor**2
    is_root = (
        square < 1e6 and abs(square - round(square)) < 1e-9 * square and abs(factor - round(factor)) > 1e-9
    )
    lead = f"√{round(square)}" if is_root else format_number(factor, 3)
    return lead if not powers.any() else monomial(powers) if lead == "1" else f"{lead}·{monomial(powers)}"


def chosen_pair(scene: Scene) -> tuple[int, int]:
    """The last two points selected, filled up from the first points."""
    first, second, *_ = *dict.fromkeys([*scene.selected_rows[-2:], *range(min(len(scene.points), 2))]), 0, 0
    return first, second


def equation(fit: Fit, powers: Ints, coefficients: Floats) -> str:
    terms = [
        (c, monomial(p))
        for c, p in sorted(zip(coefficients, powers, strict=True), key=lambda t: -t[1].sum())
        if p.any()
    ]
    spelt = " ".join(
        f"{'−' if c < 0 else '+'} {format_number(abs(c), 3)} {name}".strip()
        for c, name in [*terms, (fit.b, "")]
    )
    return f"{'−' * spelt.startswith('−')}{spelt[2:]} = 0"


def render(context: Context) -> Blocks:
    scene = context.scene
    yield text(
        r"$@k(x, z) = \langle @phi(x), @phi(z)\rangle$: the kernel gets the dot product without listing "
        r"the features. Click two points to be $x$ and $z$."
    )
    rows, poly = context.rows(MOST), as_polynomial(scene.panel.k.resolved(scene.points.X))
    assert poly
    fit, pair = context.fit, list(chosen_pair(scene))
    powers, factors = monomials.expansion(2, poly.degree, poly.gamma, poly.coef0)
    names, (x, z) = list(map(feature_name, powers, factors)), poly.features(fit.X[pair])
    w = np.where(powers.any(axis=1), fit.w, 0.0)
    yield facts(
        *(
            (
                f"{name} (point {i + 1})",
                f"({format_number(fit.X[i, 0], 3)},\u00a0{format_number(fit.X[i, 1], 3)})",
            )
            for name, i in zip("xz", pair, strict=True)
        ),
        ("⟨@phi(x), @phi(z)⟩", format_number(x @ z, 6)),
        ("@k(x, z)", format_number(poly(fit.X[pair])[0, 1], 6)),
    )
    cells = ([name, *map(format_number, values)] for name, *values in zip(names, x, z, x * z, w, strict=True))
    yield table(["feature", "@phi(x)", "@phi(z)", "product", "weight in @w"], cells, "The features")
    if poly.degree <= 2 and not fit.flat:
        by_name = dict(zip(map(monomial, powers), w * factors, strict=True))
        kind = conic_kind(*(by_name.get(name, 0.0) for name in ("x₁²", "x₁x₂", "x₂²")))
        yield facts(
            (f"the boundary: {'an' if kind == 'ellipse' else 'a'} {kind}", equation(fit, powers, w * factors))
        )
    else:
        yield context.caveat()
    if len(names) >= 3:
        yield heading(f"Three of the {len(names)} features")
        options = {str(index): name for index, name in enumerate(names)}
        picks = [
            option_choice(context.scene, f"feature-{n}", f"Axis {n}", options, str(len(names) - 4 + n))
            for n in (1, 2, 3)
        ]
        yield row(*(control for _, control in picks))
        columns = [int(index) for index, _ in picks]
        traces = charts.linked_points(scene, rows, poly.features(fit.X[rows])[:, columns], fit)
        yield chart(
            "features",
            charts.figure3d(traces, [charts.axis(names[c]) for c in columns], (0.5, -1.8, 0.55)),
            "Three features in 3D",
            "tall",
        )
        yield note(
            in_notation("This is only a projection: the separating plane lives in all the features at once.")
            if len(set(columns)) < len(names)
            else "",
            "quiet",
        )
        yield context.sampling(rows)


def overlay(context: Context) -> Overlay:
    if not len(context.scene.points):
        return Overlay()
    pair = context.scene.points.X[list(chosen_pair(context.scene))]
    return Overlay([marks.discs(pair, np.full(2, 13.0), "accent"), *map(marks.label, pair, "xz")])


NEED = Need(
    lambda scene: as_polynomial(scene.panel.k) is not None,
    "This view writes out the features of the linear, quadratic and polynomial kernels (offset ≥ 0).",
    lambda scene: [
        button("Use ⟨x, z⟩²", set_kernel(scene.active, "quadratic")),
        button("Use (1 + ⟨x, z⟩)²", set_kernel(scene.active, FULL_QUADRATIC), look="primary"),
    ],
)
VIEW = View("Explicit features", "Feature space", render, overlay, NEED, selects=2)
