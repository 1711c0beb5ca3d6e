"""The Shortcuts dialog, where the user looks up what the pointer and the keys do in each part of the page."""

from explorer.ui.blocks import Blocks, heading, table
from explorer.views.context import Context
from explorer.views.view import View

# For each heading, the rows of its table: what the user does, and the effect of that.
SHORTCUTS = {
    "With the pointer": [
        ("Click, Shift+click", "add a point of the chosen class, or of the next"),
        ("Drag a point", "move it"),
        ("Click a point", "select it"),
        ("Alt+click, right-click a point", "flip its label, delete it"),
        ("Click, Shift+click with Weigh", "double a point's weight, or halve it; or drag up and down"),
        ("Drag the background", "pan"),
        ("Wheel, pinch", "zoom"),
    ],
    "On the plane (reach it with Tab)": [
        ("Arrow keys", "move the cursor, or the selected point; Shift for fine steps"),
        ("Enter, Shift+Enter", "add a point at the cursor, or one of the next class"),
        ("N, P", "select the next or the previous point"),
        ("G", "choose the next purple square of a view, to move it with the arrow keys"),
        ("F, Delete", "flip or delete the selected point"),
        ("], [", "double or halve the selected point's weight"),
        ("Escape", "let go of the selection"),
    ],
    "On a 3D figure": [
        ("Drag, arrow keys", "turn it"),
        ("Pinch, Ctrl+wheel, +, −", "zoom"),
        ("Double-click", "go back to the first camera"),
    ],
    "In a lesson": [
        (
            "Page Down, Page Up",
            "add the next thing, or take it back; the arrow keys too, unless a control has them",
        ),
        ("O", "the outline"),
        ("N, P, then Enter", "on the plane, go from point to point, and pick one for a question"),
    ],
    "Anywhere": [
        ("Ctrl+Z, Ctrl+Shift+Z", "undo, redo"),
        ("1 to 9", "choose the class"),
        ("A, S, L, W, E", "add, spray, flip labels, weigh, erase"),
        ("+, −, 0", "zoom in, zoom out, fit the data"),
        ("Ctrl+V", "paste rows from a spreadsheet"),
        ("?", "this list"),
        ("Escape", "close a menu or a dialog, such as this one"),
    ],
}


def render(context: Context) -> Blocks:
    """Yield a heading and a table for each group of shortcuts."""
    for title, rows in SHORTCUTS.items():
        yield heading(title)
        yield table(["do this", "to"], rows, title)


VIEW = View(
    title="Shortcuts",
    group=None,
    render=render,
    updates_during_drag=False,
    lead="sheet",
    modes=None,
)
