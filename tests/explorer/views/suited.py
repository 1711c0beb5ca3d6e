"""A scene that suits each view."""

from tests.explorer.scenes import TABLE_VIEWS, drawn, kernel_for
from tests.explorer.tables import bundled


def suited(view):
    if view in TABLE_VIEWS:
        return bundled(TABLE_VIEWS[view], classes=("3", "8") if view == "images" else None)
    kernel = "rbf" if view == "tuning" else kernel_for(view)  # Two parameters give a table of twelve rows.
    return drawn("overlapping", kernel, size=4 if view == "multipliers" else 24, options={"samples-count": 3})
