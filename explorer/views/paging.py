"""Long lists of points, a page at a time."""

import numpy as np

from core.arrays import Ints
from explorer.scene.protocol.blocks import Button, Row
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import note, row
from explorer.ui.controls import button
from explorer.views.context import Context


def page_of(context: Context, order: Ints, size: int) -> tuple[Ints, Row]:
    """One page of the rows in this order, and buttons to turn it. Selecting a point shows its page."""
    page, selected = context.state.page, next(reversed(context.scene.selected), None)
    if selected not in (None, context.state.paged_to):
        page = int(np.flatnonzero(order == context.scene.selected_rows[-1])[0]) // size
    last = max(len(order) - 1, 0) // size
    page = min(max(page, 0), last)
    context.state = context.state_with(page=page, paged_to=selected)

    def turn(label: str, to: int) -> Button:
        return button(
            label, on_press=lambda: Reaction(state=context.state_with(page=to)), disabled=not 0 <= to <= last
        )

    place = f"{min(page * size + 1, len(order)):,}–{min((page + 1) * size, len(order)):,} of {len(order):,}"
    pager = row(turn("Previous", page - 1), note(place, "plain"), turn("Next", page + 1), look="pager")
    return order[page * size : (page + 1) * size], pager
