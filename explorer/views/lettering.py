"""Words in a chart that have to be read from the back of a hall."""

from numpy.typing import ArrayLike

from explorer.ui import charts
from explorer.ui.client import CLIENT


def large_words(
    at: ArrayLike, text: str, tint: str = "ink", right: float = 0, up: float = 0, size: float = 18
) -> charts.Settings:
    """As `charts.words`, in larger type."""
    words = charts.words(at, text, tint, right, up)
    return words | {"font": words["font"] | {"size": size + 2 * CLIENT.get().style.presenting}}
