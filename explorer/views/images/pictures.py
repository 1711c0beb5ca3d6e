"""Draws a square of pixels as a small SVG picture, in the colours of the present theme."""

import numpy as np

from core.arrays import Floats
from explorer.ui.style import colour

_SHADES = 16


def ink_svg(ink: Floats) -> str:
    """Return a picture of pixels with values from 0, for blank, to 1."""
    return _svg(len(ink), _paths(ink, "ink"))


def signed_svg(values: Floats, negative_tint: str, positive_tint: str) -> str:
    """Return a picture in which a pixel has the tint of its sign. The value of largest size is opaque."""
    largest = np.abs(values).max()
    shares = values / largest if largest > 0 else values
    return _svg(len(values), _paths(-shares, negative_tint) + _paths(shares, positive_tint))


def _paths(strengths: Floats, tint: str) -> str:
    """Return a path for each shade of the tint, which covers the pixels of that strength."""
    shades = np.rint(strengths.clip(0, 1) * _SHADES).astype(int)
    paths = []
    for shade in np.unique(shades[shades > 0]).tolist():
        squares = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(shades == shade).tolist())
        paths.append(f'<path d="{squares}" fill="{colour(tint)}" opacity="{shade / _SHADES}"/>')
    return "".join(paths)


def _svg(side: int, paths: str) -> str:
    paper = f'<rect width="{side}" height="{side}" fill="{colour("paper")}"/>'
    attributes = (
        f'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}" shape-rendering="crispEdges"'
    )
    return f"<svg {attributes}>{paper}{paths}</svg>"
