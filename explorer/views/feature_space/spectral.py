"""The feature map that any Gram matrix gives, through its eigenvectors."""

import numpy as np

from core.arrays import Floats
from explorer.scene.protocol.space import Chart3D
from explorer.ui.blocks import Blocks, facts, fold, main_figure, note, text
from explorer.ui.style import format_number, format_percent
from explorer.views import charts3d
from explorer.views.context import Context, View
from explorer.views.kernel.gram import spectrum_of


def _as_last_time(context: Context, ids: list[int]) -> Floats | None:
    """The last answer's coordinates for these points, and 0 for new ones."""
    last = {id: place for id, *place in context.state.embedding}
    return np.array([last.get(id, [0.0] * 3) for id in ids]) if last else None


def render(context: Context) -> Blocks:
    rows, spectrum = spectrum_of(context)
    ids = context.scene.points.ids[rows].tolist()
    places = spectrum.coordinates(3, _as_last_time(context, ids))
    context.state = context.state_with(embedding=tuple(zip(ids, *places.T.tolist(), strict=True)))
    dimensions = int((spectrum.positive > 0).sum())
    spans = np.ptp(places, axis=0)
    x, y, z = (0.8 * spans / (spans.max() or 1.0)).clip(0.35).tolist()
    yield main_figure(
        Chart3D(
            name="spectral",
            description="The points in the three leading coordinates",
            axes=[charts3d.axis(f"coordinate {n}", values) for n, values in enumerate(places.T, 1)],
            aspect=(x, y, min(z, 0.55)),
            camera=(1.0, 0.35),
            points=charts3d.dots(context.scene, rows, places),
        ),
        look="tall",
    )
    yield text(
        r"$\mathbf{K} = \mathbf{V}\mathbf{D}\mathbf{V}^\top$, so the rows of $@Phi^\top = "
        r"\mathbf{V}\mathbf{D}^{1/2}$ are feature vectors with exactly the kernel's dot products. "
        r"These are their three leading coordinates."
    )
    yield facts(("dimensions", str(dimensions)), ("share of the spectrum", format_percent(spectrum.share(3))))
    yield note(
        f"This is only a projection: {dimensions - 3} more dimensions are left out, "
        "and the classes may part along those."
        if dimensions > 3
        else "Nothing is left out: this is the whole feature space of these points."
    )
    yield note(
        ""
        if spectrum.semidefinite
        else "K has negative eigenvalues, which no feature map can give. "
        "Only the positive ones are used, so even all coordinates miss K."
    )
    errors = (format_number(round(spectrum.reconstruction_error(count), 12), 2) for count in (3, len(rows)))
    yield fold("Residuals", facts(*zip(("error of K from three", "from all"), errors, strict=True)))
    yield context.sampling(rows)


VIEW = View("Spectral feature map", "Features for any kernel", "Feature space", render)
