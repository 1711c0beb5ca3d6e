"""Charts that look the same for points and for strings."""

import numpy as np

from core.arrays import Floats
from explorer.ui import charts
from explorer.ui.style import colour, in_notation

BARS = 12


def heat(K: Floats, strength: float = 1.0) -> charts.Trace:
    """Kernel values in the accent's colour, and negative ones in the ink's."""
    top, signed = float(np.abs(K).max()) or 1.0, K.min() < 0
    scale = charts.diverging(strength, "ink", "accent")
    return {
        "type": "heatmap",
        "z": K.round(4 - int(np.floor(np.log10(top)).clip(-200, 200))).tolist(),
        "zmin": -top * signed,
        "zmax": top,
        "colorscale": scale if signed else [[0, colour("paper")], scale[-1]],
        "colorbar": {"thickness": 10, "outlinewidth": 0, "xpad": 4, "len": 0.8, "nticks": 5},
    }


def heat_map(K: Floats, negatives: int) -> tuple[charts.Trace, list[dict[str, object]]]:
    """The matrix, and lines between its classes' blocks."""
    ends, cut = (-0.5, len(K) - 0.5), (negatives - 0.5,) * 2
    return heat(K), [
        {
            "type": "line",
            "x0": x[0],
            "x1": x[1],
            "y0": y[0],
            "y1": y[1],
            "line": {"color": colour("ink"), "width": 1},
        }
        for x, y in ((ends, cut), (cut, ends))
    ]


def vote_bars(
    names: list[str],
    shares: Floats,
    links: list[int] | None = None,
    tints: tuple[str, str] = ("negative", "positive"),
    title: str = "αᵢ yᵢ @k(xᵢ, x)",
) -> charts.Figure:
    """The largest votes one by one and the rest together, so that the bars add up to the whole."""
    order = np.argsort(-np.abs(shares), kind="stable")
    top, rest = order[:BARS], order[BARS:]
    lengths = shares[top].tolist() + [shares[rest].sum()] * (len(rest) > 0)
    labels = [names[i] for i in top] + [f"{len(rest)} others"] * (len(rest) > 0)
    bars = {"type": "bar", "orientation": "h", "x": lengths, "y": list(range(len(lengths))), "hoverinfo": "x"}
    bars["marker"] = {"color": [colour(tints[int(length > 0)]) for length in lengths]}
    bars |= {"customdata": [links[i] for i in top], "meta": "points"} if links else {}
    y = charts.axis(tickvals=bars["y"], ticktext=labels, autorange="reversed", showgrid=False, zeroline=False)
    return charts.figure([bars], charts.axis(in_notation(title)), y, showlegend=False)
