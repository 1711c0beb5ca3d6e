"""What a view is, and what it is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from core.analysis.selection import sample
from core.arrays import Floats, Ints
from core.errors import InputError
from core.models.fit import Fit, Status
from explorer.data.uploads import Upload
from explorer.plane.fits import FULL_SECONDS, QUICK_SECONDS, panel_fit
from explorer.plane.marks import Overlay
from explorer.scene.value import Scene, Window
from explorer.ui.blocks import Block, note
from explorer.ui.style import remark_in_notation


@dataclass
class Context:
    """One request to a view. A view answers with blocks, and may set `memo`, `edit` and `again`."""

    scene: Scene
    client: str = ""
    hurried: bool = False  # a drag is going on
    window: Window | None = None  # what the selected panel shows
    draft: dict[str, Any] | None = None  # a sheet's options, which are not part of the scene
    changed: dict[str, Any] = field(default_factory=dict)  # controls and buttons used since the last answer
    memo: Any = None  # comes back with the next request
    files: dict[str, Upload] = field(default_factory=dict)
    edit: dict[str, Any] | None = None  # for the page to apply to its scene
    again: bool = False  # there is more to compute: ask again

    @property
    def options(self) -> dict[str, Any]:
        return self.scene.options if self.draft is None else self.draft

    @cached_property
    def any_fit(self) -> Fit:
        return panel_fit(
            self.scene, self.scene.active, self.client, QUICK_SECONDS if self.hurried else FULL_SECONDS
        )

    @property
    def fit(self) -> Fit:
        """The selected panel's fit. Where there is none, the view ends with the reason."""
        if self.any_fit.status == Status.NOT_SEPARABLE:
            raise InputError(self.any_fit.remark)
        return self.any_fit

    def caveat(self) -> Block:
        """The fit's remark, if it has one."""
        return note("" if self.hurried and self.fit.out_of_time else remark_in_notation(self.fit.remark))

    def number(self, name: str, default: float, low: float = -np.inf, high: float = np.inf) -> float:
        """An option as a number within its range. Options come from links too, so any value may turn up."""
        try:
            value = float(self.options.get(name, default))
        except (TypeError, ValueError):
            value = default
        return min(max(value if np.isfinite(value) else default, low), high)

    def place(self, name: str, default: Any) -> Floats:
        value = self.options.get(name)
        is_pair = (
            isinstance(value, list) and len(value) == 2 and all(isinstance(v, int | float) for v in value)
        )
        return np.array(value if is_pair else default, float)

    def rows(self, most: int) -> Ints:
        """The points, ordered by class; a stratified sample if there are more than `most`."""
        if not len(self.scene.points):
            raise InputError("There are no points yet. Click the plane to add some.")
        return sample(self.scene.points.signs, most)

    def sampling(self, rows: Ints) -> Block:
        total = len(self.scene.points)
        return note(
            f"This uses a stratified sample of {len(rows):,} of the {total:,} points."
            if len(rows) < total
            else ""
        )


@dataclass(frozen=True)
class View:
    title: str
    group: str | None  # in the Explore menu; a sheet has none, and opens from the bar
    render: Callable[[Context], Iterator[Block]]
    overlay: Callable[[Context], Overlay] | None = None  # what it draws on the selected panel
    live: bool = True  # whether it follows a drag, or waits for the release
    wide: bool = False  # whether it takes the place of the panels
