"""The layers that are computed only when on, as marks. The page paints the others from each frame."""

from collections.abc import Callable, Iterable

from explorer.plane.layers import labels, linear, probability, slack, ties, tube
from explorer.plane.layers.subject import Subject
from explorer.plane.readout import Remark
from explorer.scene.protocol.frames import Mark
from explorer.scene.value import Layer, Mode

# In the order in which they are painted.
MARKED: dict[Layer, Callable[[Subject], list[Mark]]] = {
    "field": tube.band,
    "errors": tube.excess,
    "ties": ties.hatching,
    "probability": probability.levels,
    "hulls": linear.hulls,
    "slack": slack.segments,
    "w": linear.normal,
    "forces": linear.forces,
    "labels": labels.tags,
}
LINEAR_ONLY: tuple[Layer, ...] = ("w", "hulls", "forces")
MODES: dict[Layer, tuple[Mode, ...]] = {
    "ties": ("many",),
    "probability": ("two", "many"),
    "margins": ("two", "regress"),
    **dict.fromkeys(("slack", *LINEAR_ONLY), ("two",)),
}
"""For the layers that not every task has. A pair of many classes counts as two."""
TITLES: dict[Layer, str] = {
    "points": "Points",
    "test": "Test points",
    "support": "Support vectors",
    "errors": "Errors",
    "labels": "Labels",
    "field": "Shading of f",
    "boundary": "Boundary",
    "margins": "Margins",
    "slack": "Slack",
    "ghost": "Pinned boundary",
    "grid": "Grid",
    "ties": "Tied votes",
    "probability": "Probability",
    "w": "Normal and width",
    "hulls": "Convex hulls",
    "forces": "Multipliers as forces",
}


def marks_of(subject: Subject, more: Iterable[Layer] = ()) -> dict[Layer, list[Mark]]:
    """The panel's own layers, and those that a view asks for."""
    wanted = {*subject.panel.layers, *more} - set(() if subject.is_linear else LINEAR_ONLY)
    return {name: drawn for name, draw in MARKED.items() if name in wanted and (drawn := draw(subject))}


def lacking(subject: Subject) -> Remark:
    """Which of its own layers the panel cannot draw."""
    titles = [f"“{TITLES[name]}”" for name in LINEAR_ONLY if name in subject.panel.layers]
    if not titles or subject.is_linear or subject.scene.mode != "two":
        return Remark()
    lead = f"The layer {titles[0]} needs" if len(titles) == 1 else f"The layers {' and '.join(titles)} need"
    return Remark(f"{lead} the linear kernel.", ("linear",))
