"""The types of a frame: all that Python sends for one panel, which is its picture, controls and numbers.

The picture is a list of named layers, and each layer is a list of marks. A mark is plain data that says what
to paint. Positions are in the units of the data, unless a comment says otherwise, and widths are in pixels.
A colour is a name from the theme, such as "ink" or "accent".

An "island" is a small region around a point, in which the model predicts that point's class. The "open view"
is the one in the side pane.
"""

from typing import Annotated, Literal

from pydantic import Field

from explorer.scene.base_types import PanelIndex, ValueObject
from explorer.scene.panel import Layer
from explorer.scene.protocol.figures_3d import LiftGeometry
from explorer.scene.read_tracking import Path
from explorer.scene.window import Window

Pair = tuple[float, float]
Tints = tuple[str, str]
Pixels = Annotated[float, Field(ge=1, le=8000)]
FrameStatus = Literal["no fit", "provisional", "optimal", "not separable", "stopped early"]
FixName = Literal[
    "finite-C", "centre", "full-quadratic", "linear", "largest-nu", "larger-nu", "rbf", "all-classes",
    "standardise", "nearest",
]  # fmt: skip


class Line(ValueObject):
    """A line through several points, or an arrow from one point to another."""

    kind: Literal["path", "arrow"] = "path"
    x: list[float | None]  # None separates two pieces of the line
    y: list[float | None]
    colour: str
    width: float
    dashed: bool
    faint: bool = False  # whether it is pale, because it is one of many


class Label(ValueObject):
    """A text that names a place on the plane."""

    kind: Literal["label"] = "label"
    x: float
    y: float
    text: str
    colour: str
    # The pixels right and up from that place to the text's middle. With None, the text is just beside it.
    offset: Pair | None = None


class Discs(ValueObject):
    """Translucent filled circles."""

    kind: Literal["discs"] = "discs"
    x: list[float]
    y: list[float]
    r: list[float]  # the radii, in pixels
    colour: str


class KernelTemplate(ValueObject):
    """A kernel's text with gaps for a position: it is pieces[0] + x + pieces[1] + y + pieces[2]."""

    pieces: tuple[str, str, str]
    decimals: int  # to which x and y are rounded


class Handle(ValueObject):
    """A small square that the user can drag, to set one of the scene's options.

    The option becomes the pointer's offset from `origin`, or that offset's component along `axis`.
    """

    kind: Literal["handle"] = "handle"
    option: str
    x: float
    y: float
    origin: Pair
    axis: Pair | None
    # If this is given, the handle sets the panel's kernel instead, and `option` only names the handle.
    kernel: KernelTemplate | None = None


class Polygon(ValueObject):
    """A closed shape, given by its corners."""

    kind: Literal["polygon"] = "polygon"
    x: list[float]
    y: list[float]
    colour: str
    filled: bool  # if it is not, its outline is dashed
    outlined: bool = True


class Tags(ValueObject):
    """Small texts beside many points, such as their numbers."""

    kind: Literal["tags"] = "tags"
    # Each has its point's x and y, the pixels right and up from there to the text's middle, and the text.
    tags: list[tuple[float, float, float, float, str]]
    colour: str = "ink"


Mark = Line | Label | Discs | Handle | Polygon | Tags
"""The plain marks, which any layer or view can make."""


class Shading(ValueObject):
    """The coloured background, on a grid over the window. Its arrays run row by row from the top left."""

    kind: Literal["shading"] = "shading"
    levels: str  # a byte per node, in Base64. The levels 1, 128 and 255 stand for −1, 0 and 1
    columns: int  # the number of nodes in a row
    tints: Tints  # the colours below and above 0
    regions: str  # with many classes, a byte per node in Base64: the class whose colour it has. Else empty
    similarity: bool  # whether the levels show a kernel's values, and not those of f


class Contour(ValueObject):
    """A line on which f is constant: the boundary or a margin. It is packed, since it has many vertices."""

    kind: Literal["contour"] = "contour"
    vertices: str  # float32 pairs in Base64: x and y as fractions of the window, with NaN between pieces
    width: float
    dashed: bool
    above_points: bool = False  # If so, it has a pale edge that sets it off from the markers.


class Roles(ValueObject):
    """A part of each point's role in the fit, which decides how its marker looks.

    A whole role is one byte. It is 3 for a point that the fit left out. For any other, it is the α-state
    (0 for α = 0, 1 for free, 2 for at C), + 4 if it is misclassified, + 8·(the size of its ring, 0 to 7).
    The layer "points" holds the 3, "errors" holds the 4, and "support" holds the rest.
    """

    kind: Literal["roles"] = "roles"
    codes: str  # a byte per point, in Base64
    faint: bool = False  # whether the rings are pale, so that they hide no small island
    alpha: str = ""  # in the layer "support", if the request asks for it: a float32 per point, in Base64


PictureMark = Annotated[Mark | Shading | Contour | Roles, Field(discriminator="kind")]
"""Any mark that a layer can hold: a plain one, or one of the three that pack their arrays."""


class PictureLayer(ValueObject):
    """Marks that are shown or hidden together. The layer named "view" holds those of the open view."""

    name: Layer | Literal["view"]
    forced: bool  # whether the open view wants it painted even if the panel has not switched it on
    marks: list[PictureMark]


class Canvas(ValueObject):
    """What a frame is asked for: a panel, the part of the plane that it shows, and the size of its plot."""

    panel: PanelIndex
    window: Window
    width: Pixels
    height: Pixels


class SliderRange(ValueObject):
    """A slider's label, its two ends, and how the values are spaced between them."""

    symbol: str
    scale: Literal["log", "weight", "signed", "integer", "share"]
    low: float
    high: float


class KernelSlider(SliderRange):
    """A slider for one of a kernel's numbers, such as γ.

    The kernel's text for another value is `before` + that value + `after`, so the page can write it itself.
    """

    path: str  # which of the kernel's numbers it is
    value: float
    before: str
    after: str


class OwnSlider(SliderRange):
    """A slider for a number that belongs to the panel and not to its kernel. Its value is in the scene."""

    path: Literal["C", "nu", "epsilon"]


class PanelChoice(ValueObject):
    """A drop-down list among a panel's options, such as that of the formulations."""

    path: str  # the setting that it changes
    label: str
    value: str  # the key of the present choice
    choices: list[tuple[str, str]]  # each one's key and title


class Fix(ValueObject):
    """A button that solves the problem which a frame's remark describes."""

    name: FixName
    label: str


class Frame(ValueObject):
    """All that one panel shows of one scene."""

    status: FrameStatus
    unfinished: bool  # whether a request that is not interactive would give more
    can_go_on: bool  # whether more time would improve the fit

    layers: list[PictureLayer]  # the picture, in the order of painting
    island_size: float | None  # of the smallest islands that the kernel can make, in pixels
    lifted: LiftGeometry | None  # for the open view's 3D figure of the feature space
    click: str | None  # the option that a click on the plane sets, instead of adding a point

    kind: str  # the kernel's entry in the menu; empty for one that was built from several
    liftable: bool  # whether the kernel's feature space has three dimensions, and can be shown as a lift
    formula: str  # the kernel's
    equation: str  # f(x) with its numbers, for a linear SVM whose boundary is shown. Otherwise it is empty
    caption: str  # what sets this panel's model apart from a plain C-SVM
    sides: tuple[int, int] | None  # the classes that count as −1 and +1, if the panel shows one pair of many
    numbers: list[OwnSlider]
    sliders: list[KernelSlider]
    choices: list[PanelChoice]

    statistics: list[tuple[str, str]]  # each one's name and value
    summary: str  # the panel in words, for a screen reader
    remark: str  # a warning about the fit, or why there is none. It may be empty
    fixes: list[Fix]
    reads: list[Path]  # the parts of the scene that the frame depends on
