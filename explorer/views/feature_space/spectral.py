"""The "Spectral feature map" view, which gets feature vectors for any kernel from its Gram matrix K.

If K = V·D·Vᵀ is the eigendecomposition, the rows of V·√D are vectors whose dot products are the entries of K.
The student sees the points in the three coordinates with the largest eigenvalues, and how much those leave
out. This teaches that every positive semidefinite kernel is a dot product in some feature space.
"""

import numpy as np

from core.analysis.spectrum import Spectrum
from core.arrays import Floats, Ints
from explorer.scene.protocol.blocks import FoldedSection
from explorer.scene.protocol.figures_3d import Chart3D
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, facts, fold, main_figure, note, text
from explorer.ui.number_format import format_number, format_percent
from explorer.views import charts3d, tabs
from explorer.views.context import Context
from explorer.views.kernel.gram import compute_spectrum
from explorer.views.view import View

_AXIS_COUNT = 3
# Limits for half of a side of the figure's box, in the units of `Chart3D.aspect`.
_LONGEST_SIDE = 0.8
_MIN_SIDE = 0.35
_MAX_HEIGHT = 0.55


def render(context: Context) -> Blocks:
    rows, spectrum = compute_spectrum(context)
    ids = context.scene.points.ids[rows].tolist()
    # An eigenvector's sign is arbitrary. Each is chosen to agree with the last figure, so that no axis flips.
    coordinates = spectrum.coordinates(_AXIS_COUNT, previous=_previous_coordinates(context, ids))
    _remember_coordinates(context, ids, coordinates)

    yield main_figure(_coordinates_chart(context.scene, rows, coordinates), look="tall")
    yield text(
        r"$\mathbf{K} = \mathbf{V}\mathbf{D}\mathbf{V}^\top$, so the rows of $@Phi^\top = "
        r"\mathbf{V}\mathbf{D}^{1/2}$ are feature vectors with the kernel's inner products. "
        r"These are their three leading coordinates."
    )
    dimensions = int((spectrum.positive_eigenvalues > 0).sum())  # the number of positive eigenvalues
    yield facts(
        ("dimensions", str(dimensions)),
        ("share of the spectrum", format_percent(spectrum.leading_share(_AXIS_COUNT))),
    )
    if dimensions > _AXIS_COUNT:
        yield note(
            f"This is only a projection: {dimensions - _AXIS_COUNT} more dimensions are left out, "
            "and those may separate the classes."
        )
    elif spectrum.semidefinite:
        yield note("Nothing is left out: this is the whole feature space of these points.")
    if not spectrum.semidefinite:
        yield note(
            "K has negative eigenvalues, which no feature map can give. "
            "Only the positive ones are used, so even all coordinates miss K."
        )
    yield _residuals(spectrum, point_count=len(rows))
    yield context.sampling_note(rows)


def _remember_coordinates(context: Context, ids: list[int], coordinates: Floats) -> None:
    """Keep each point's ID and coordinates in the view's state, which comes back with the next request."""
    embedding = tuple(
        (point_id, x, y, z) for point_id, (x, y, z) in zip(ids, coordinates.tolist(), strict=True)
    )
    context.state = context.state_with(embedding=embedding)


def _previous_coordinates(context: Context, ids: list[int]) -> Floats | None:
    """Return where the last figure had these points, with zeros for new ones. The first figure gets None."""
    coordinates_by_id = {point_id: (x, y, z) for point_id, x, y, z in context.state.embedding}
    if not coordinates_by_id:
        return None
    origin = (0.0, 0.0, 0.0)
    return np.array([coordinates_by_id.get(point_id, origin) for point_id in ids])


def _coordinates_chart(scene: Scene, rows: Ints, coordinates: Floats) -> Chart3D:
    axes = [
        charts3d.axis(f"coordinate {number}", column) for number, column in enumerate(coordinates.T, start=1)
    ]
    return Chart3D(
        name="spectral",
        description="The points in the three leading coordinates",
        axes=axes,
        aspect=_box_aspect(coordinates),
        camera=(1.0, 0.35),
        points=charts3d.dots(scene, rows, coordinates),
    )


def _box_aspect(coordinates: Floats) -> tuple[float, float, float]:
    """Return proportions for the figure's box that follow the points' extent, but keep it readable."""
    extents = np.ptp(coordinates, axis=0)
    largest_extent = extents.max()
    if largest_extent == 0:
        largest_extent = 1.0
    x, y, z = (_LONGEST_SIDE * extents / largest_extent).clip(min=_MIN_SIDE).tolist()
    return x, y, min(z, _MAX_HEIGHT)


def _residuals(spectrum: Spectrum, point_count: int) -> FoldedSection:
    """Return a folded block that says how well the dot products of three coordinates, and of all, give K."""

    def error_text(coordinate_count: int) -> str:
        error = round(spectrum.reconstruction_error(coordinate_count), 12)  # A rounding error shows as 0.
        return format_number(error, 2)

    errors = facts(("error of K from three", error_text(_AXIS_COUNT)), ("from all", error_text(point_count)))
    return fold("Residuals", errors)


VIEW = View(
    title="Spectral feature map",
    group="Advanced",
    render=render,
    tabs=tabs.KERNEL_FEATURES,
)
