"""The canvas's strokes, markers and words, on Matplotlib's axes. Lengths are in the canvas's pixels."""

from dataclasses import dataclass
from typing import Any

import contourpy
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.models.fit import AlphaState
from explorer.data.reading.wording import printable
from explorer.export.paper.settings import Settings
from explorer.plane.picture import LEFT_OUT, WRONG
from explorer.scene.protocol.frames import Discs, Label, Line, Mark, Polygon, Tags
from explorer.ui.style import SHAPES, THEMES, TINTS

TYPE = 13  # the pixels of the canvas's type, which is set at the figure's type size
RADIUS = 4.6  # of a marker
GREY_FILLS = ("white", "black", "0.6")  # by class, in turn; the shapes differ too
RINGS = {AlphaState.FREE: ("ink", 1.5, "solid"), AlphaState.AT_C: ("muted", 0.9, (0, (2.5, 1.8)))}
Roles = NDArray[np.uint8]


def _marker(target: int) -> Path:
    corners = np.array([*SHAPES.values()][target]).reshape(-1, 2) * (1, -1)
    return Path([*corners, corners[0]], closed=True) if len(corners) else Path.unit_circle()


@dataclass
class Pen:
    """What is drawn later lies on top. A `name` becomes the ID of a group in SVG."""

    axes: Axes
    settings: Settings

    @property
    def unit(self) -> float:
        """Points for each pixel."""
        return self.settings.type / TYPE

    @property
    def size(self) -> tuple[float, float]:
        """Of the plot."""
        pixels = 72 / self.axes.figure.dpi / self.unit
        return self.axes.bbox.width * pixels, self.axes.bbox.height * pixels

    def colour(self, name: str, strength: float = 1.0) -> tuple[float, float, float]:
        rgb = np.array(to_rgb(THEMES["light"][name]))
        rgb = np.full(3, rgb @ (0.3, 0.59, 0.11)) if self.settings.grey else rgb
        return tuple(1 - strength * (1 - rgb))

    def line(self, at: Floats, colour: str, width: float, dashes: tuple[float, ...] = (), **look: Any) -> Any:
        """A row of NaN lifts the pen."""
        pattern = (0, [length / width for length in dashes]) if dashes else "solid"
        look |= {"color": self.colour(colour), "linewidth": 0.85 * width * self.unit, "linestyle": pattern}
        return self.axes.plot(*at.T, zorder=2, solid_capstyle="round", **look)[0]

    def fill(self, outline: Path, colour: tuple[float, ...], **look: Any) -> None:
        self.axes.add_artist(PathPatch(outline, facecolor=colour, linewidth=0, **{"zorder": 2} | look))

    def above(self, xs: Floats, ys: Floats, values: Floats, level: float, *colour: Any, **look: Any) -> None:
        """Fill where the values exceed the level. Such fills are stacked, since abutting ones show seams."""
        generator = contourpy.contour_generator(xs, ys, values, fill_type="ChunkCombinedCode")
        if (found := generator.filled(level, np.inf))[0][0] is not None:
            self.fill(Path(found[0][0], found[1][0]), *colour, **look)

    def words(self, at: Any, offset: Any, text: str, colour: str, size: float = 12, **look: Any) -> Any:
        paper = {"boxstyle": "round,pad=0.08", "facecolor": "white", "alpha": 0.7, "linewidth": 0}
        usual: dict[str, Any] = {
            "ha": "center",
            "va": "center_baseline",
            "bbox": paper,
            "annotation_clip": True,
        }
        return self.axes.annotate(
            printable(text),
            tuple(at),
            tuple(self.unit * np.array(offset)),
            textcoords="offset points",
            color=self.colour(colour),
            fontsize=size * self.unit * 0.94,  # this face runs wider than the canvas's
            **usual | look,
        )

    def _stamp(self, at: Floats, radii: Any, shape: Any, **look: Any) -> Any:
        reach = np.abs(shape.vertices).max() if isinstance(shape, Path) else 1
        look["linewidths"] *= self.unit
        return self.axes.scatter(
            at[:, 0], at[:, 1], (2 * reach * self.unit * radii) ** 2, marker=shape, zorder=2, **look
        )

    def markers(
        self, at: Floats, target: int, radii: Any = RADIUS, is_test: bool = False, **look: Any
    ) -> Any:
        own: Any = [self.colour(TINTS[target])]
        fill, edge, width = own, "white", np.mean(radii) / 7
        if self.settings.grey:
            fill, edge, width = GREY_FILLS[target % 3], "black", np.mean(radii) / 4.5
        if is_test:
            fill, edge, width, radii = "none", "0.45" if self.settings.grey else own, 0.8, 0.65 * radii
        return self._stamp(
            at, radii, _marker(target), facecolors=fill, edgecolors=edge, linewidths=width, **look
        )

    def rings(self, at: Floats, state: AlphaState, radii: Any, **look: Any) -> Any:
        tint, width, dashes = RINGS[state]
        look |= {"facecolors": "none", "edgecolors": [self.colour(tint)], "linestyles": [dashes]}
        return self._stamp(at, radii, "o", linewidths=width * min(np.mean(radii) / 7, 1), **look)

    def crosses(self, at: Floats, radii: Any, **look: Any) -> Any:
        return self._stamp(at, 1.35 * radii, "x", color="black", linewidths=np.mean(radii) / 3.5, **look)

    def points(self, at: Floats, targets: Ints, roles: Roles, radius: float, weights: Floats) -> None:
        """With the rings and crosses of their roles, as assets/js/markers.js has them."""
        radii, states = radius * np.sqrt(weights).clip(0.42, 4), roles & 3
        around = 1.4 * radii + radius * (0.35 + 0.6 * (roles >> 3) / 7)
        for state in RINGS:
            if (own := states == state).any():
                self.rings(at[own], state, around[own], gid=f"support-{state.name.lower()}")
        if (own := roles & WRONG > 0).any():
            self.crosses(at[own], radii[own], gid="errors")
        for target in np.unique(targets).tolist():
            for name, own, alpha in (
                ("left-out", states == LEFT_OUT, 0.2),
                ("points", states != LEFT_OUT, 1),
            ):
                if (own := own & (targets == target)).any():
                    self.markers(at[own], target, radii[own], gid=f"{name}-{target + 1}", alpha=alpha)

    def mark(self, mark: Mark) -> None:
        """A grip is for the pointer, and is left out."""
        if isinstance(mark, Tags):
            for x, y, right, up, text in mark.tags:
                self.words((x, y), (right, up), text, mark.colour)
        elif isinstance(mark, Label):
            is_far = mark.offset and (np.abs(mark.offset) - (3.6 * len(mark.text), 8)).max() > 17
            pointer = {"arrowstyle": "-", "linestyle": ":", "linewidth": self.unit, "shrinkA": 0}
            look = {"arrowprops": pointer | {"color": self.colour(mark.colour)}} if is_far else {}
            self.words((mark.x, mark.y), mark.offset or (14, 14), mark.text, mark.colour, TYPE, **look)
        elif isinstance(mark, Discs):
            at = np.column_stack([mark.x, mark.y])
            self._stamp(at, np.array(mark.r), "o", linewidths=0, color=self.colour(mark.colour), alpha=0.35)
        elif isinstance(mark, Polygon):
            corners = np.array([[*mark.x, mark.x[0]], [*mark.y, mark.y[0]]]).T
            if mark.filled:
                self.fill(Path(corners, closed=True), self.colour(mark.colour), alpha=0.2)
            if mark.outlined:
                self.line(corners, mark.colour, 1.6 if mark.filled else 1, () if mark.filled else (3, 3))
        elif isinstance(mark, Line):
            self._path(mark)

    def _path(self, mark: Line) -> None:
        at = np.array([mark.x, mark.y], float).T
        if mark.kind == "arrow":
            start, end = self.axes.transData.transform(at) * 72 / self.axes.figure.dpi / self.unit
            if (
                length := float(np.hypot(*end - start))
            ) > TYPE:  # a head would make a shorter one look larger
                head = end + 12 / length * (start - end) @ np.array([[[1, s], [-s, 1]] for s in (0.4, -0.4)])
                corners = np.array([end, *head, end]) * self.unit * self.axes.figure.dpi / 72
                corners = self.axes.transData.inverted().transform(corners)
                self.fill(Path(corners, closed=True), self.colour(mark.colour))
                at[1] = corners[1:3].mean(axis=0)
        self.line(at, mark.colour, mark.width, (7, 5) if mark.dashed else ())
