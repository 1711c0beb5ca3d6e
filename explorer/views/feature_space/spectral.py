"""The feature map that any Gram matrix gives, through its eigenvectors."""

import numpy as np

from core.arrays import Floats
from explorer.ui import charts
from explorer.ui.blocks import Blocks, chart, facts, note, text
from explorer.ui.style import format_number, format_percent
from explorer.views.context import Context, View
from explorer.views.kernel.gram import spectrum_of


def _as_last_time(context: Context, ids: list[int]) -> Floats | None:
    """The last answer's coordinates for these points, and 0 for new ones."""
    last = {id: place for id, *place in context.state.embedding}
    return np.array([last.get(id, [0.0] * 3) for id in ids]) if last else None


def render(context: Context) -> Blocks:
    yield text(
        r"$\mathbf{K} = \mathbf{V}\mathbf{D}\mathbf{V}^\top$, so the rows of $\Phi^\top = "
        r"\mathbf{V}\mathbf{D}^{1/2}$ are feature vectors with exactly the kernel's dot products. "
        r"Here are their three leading coordinates."
    )
    rows, spectrum = spectrum_of(context)
    ids = context.scene.points.ids[rows].tolist()
    places = spectrum.coordinates(3, _as_last_time(context, ids))
    context.state = context.state_with(embedding=tuple(zip(ids, *places.T.tolist(), strict=True)))
    dimensions = int((spectrum.positive > 0).sum())
    yield facts(
        ("dimensions", str(dimensions)),
        ("share of the spectrum", format_percent(spectrum.share(3))),
        ("error of K from three", format_number(round(spectrum.reconstruction_error(3), 12), 2)),
        ("from all", format_number(round(spectrum.reconstruction_error(len(rows)), 12), 2)),
    )
    axes = [charts.axis(f"coordinate {n}") for n in (1, 2, 3)]
    yield chart(
        "spectral",
        charts.figure3d(charts.linked_points(context.scene, rows, places), axes, (1.45, -1.2, 0.5)),
        "The points in the three leading coordinates",
        "tall",
    )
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
    yield context.sampling(rows)


VIEW = View("Every kernel's feature space", "Feature space", render)
