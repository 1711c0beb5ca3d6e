"""Splits a long table of points into pages, with buttons for the previous and the next one."""

from typing import NamedTuple

import numpy as np

from core.arrays import Ints
from explorer.scene.protocol.blocks import Button, Row
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import note, row
from explorer.ui.controls import button
from explorer.views.context import Context


class TablePage(NamedTuple):
    rows: Ints  # the row numbers of the points on this page
    pager: Row  # the two buttons, with a text such as "9–16 of 40" between them


def paginate(
    context: Context, ordered_rows: Ints, page_size: int, follows_selection: bool = True
) -> TablePage:
    """Return the current page of a table that lists the points in this order.

    The page's number is kept in `context.state`, which this updates. When the user selects a point, the table
    jumps to that point's page. It does so only once, so that the user can then turn to other pages. A list
    that lacks some points must turn `follows_selection` off.
    """
    page = context.state.page
    selected_ids = context.scene.selected
    selected_id = selected_ids[-1] if selected_ids else None
    if follows_selection and selected_id is not None and selected_id != context.state.paged_to:
        selected_row = context.scene.selected_rows[-1]
        index_in_table = int(np.flatnonzero(ordered_rows == selected_row)[0])
        page = index_in_table // page_size

    total = len(ordered_rows)
    last_page = max(total - 1, 0) // page_size
    page = min(max(page, 0), last_page)
    context.state = context.state_with(page=page, paged_to=selected_id)

    def page_button(label: str, new_page: int) -> Button:
        return button(
            label,
            on_press=lambda: Reaction(state=context.state_with(page=new_page)),
            disabled=not 0 <= new_page <= last_page,
        )

    start = page * page_size
    end = min(start + page_size, total)
    first_number = min(start + 1, total)  # An empty table says "0–0 of 0".
    pager = row(
        page_button("Previous", page - 1),
        note(f"{first_number:,}–{end:,} of {total:,}", "plain"),
        page_button("Next", page + 1),
        look="pager",
    )
    return TablePage(ordered_rows[start:end], pager)
