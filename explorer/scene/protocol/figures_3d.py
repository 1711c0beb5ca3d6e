"""The descriptions of 3D figures that Python sends to the page. assets/js/space/ draws them.

There are two kinds. A `Chart3D` has points, and perhaps a surface, within three axes. A `LiftFigure` shows
the kernel trick: the plane of the points is lifted onto a cone or a bowl in feature space, where a flat plane
cuts between the classes. There, a point of the original plane is given by its angle θ around the origin, and
its distance ρ from the origin as a fraction of the lifted radius.

A point's "role" is one byte that decides how its marker looks: the state of its α (0 for α = 0, 1 for free,
2 for at C), + 4 if it is misclassified, + 8·(the size of its ring, from 0 to 7).
"""

from typing import Literal

from pydantic import Field

from explorer.scene.base_types import ValueObject

Vector3D = tuple[float, float, float]
"""A position or a direction in a figure, as (x, y, z) with z upwards."""


class CuttingPlane(ValueObject):
    """The SVM's separating plane in a lift. It is f = 0, where f(p) = ⟨normal, p⟩ + offset."""

    normal: Vector3D
    offset: float
    corners: list[Vector3D]  # of the rectangle that is drawn for the plane
    # The curves on the shape where f is −1, 0 and 1. Each comes in two halves, for θ below and above π.
    # A half is float32 pairs (θ, ρ) in Base64, with NaN between its pieces.
    lines: list[tuple[str, str]]
    roles: str  # each point's role, in Base64


class TypedSurface(ValueObject):
    """The shape that a typed feature map makes of the disc. Positions are float32 triples in Base64.

    A position is NaN where the map is undefined, or where it leaves the figure.
    """

    centre: tuple[float, float]  # of the disc, in the data's units
    rows: int  # of the grid
    grid: str  # ρ rises from 0 to 1 from row to row, and θ from 0 to 2π along each row
    points: str  # the position of each of the scene's points
    axes_origin: Vector3D  # where the features' axes start


class LiftGeometry(ValueObject):
    """The geometry of a lift: the shape, its axes and the plane that cuts it. It changes with the fit."""

    shape: Literal["cone", "bowl", "typed"]
    radius: float  # of the disc that is lifted, in the data's units. It is around the origin, unless typed
    # For each axis: its name, its end, and whether it belongs to feature space and not to the flat plane.
    axes: list[tuple[str, Vector3D, bool]]
    captions: list[str]  # one for each of the phases 0 to 3
    meeting: str  # the label for the position on the cone where the images of x and −x meet
    cut: CuttingPlane | None  # None if there is no fit, or if its plane misses the shape
    surface: TypedSurface | None = None  # if the shape is "typed"


class LiftFigure(ValueObject):
    """An animated figure that lifts the points into feature space. The page has the points themselves."""

    kind: Literal["lift"] = "lift"
    name: str
    description: str  # for a screen reader
    lifted: LiftGeometry  # During a drag, a newer one comes with each new picture of the selected panel.
    pair: tuple[int, int]  # the classes that count as −1 and +1. A first entry of −1 means all the rest.
    # How far the animation has got: 0 is flat, 1 lifted, 2 cut, and at 3 the cut is back in the flat plane.
    phase: float
    camera: tuple[float, float]  # the azimuth and the elevation of the oblique viewpoint, in radians


class Axis3D(ValueObject):
    """One of the three axes of a 3D chart."""

    title: str
    low: float
    high: float
    ticks: list[tuple[float, str]]  # each one's value and label


class Marker3D(ValueObject):
    """One of the scene's points in a 3D chart."""

    id: int
    at: Vector3D  # in the units of the chart's axes
    target: int  # the index of its class
    role: int  # as the module's docstring defines it


class Surface(ValueObject):
    """The decision function on a grid. The height `f[i][j]` belongs to the position `(x[j], y[i])`."""

    x: list[float]
    y: list[float]
    f: list[list[float]]


class LevelCurve(ValueObject):
    """A contour line on the surface, at the height f. None separates two pieces of the line."""

    f: float
    x: list[float | None]
    y: list[float | None]


class Chart3D(ValueObject):
    """A 3D scatter plot that the user can turn, with or without the surface of the decision function."""

    kind: Literal["chart-3d"] = "chart-3d"
    name: str
    description: str  # for a screen reader
    axes: list[Axis3D]
    aspect: Vector3D  # half the length of each side of the chart's box; each is at most about 1
    camera: tuple[float, float]  # the azimuth and the elevation to begin with, in radians
    points: list[Marker3D]
    surface: Surface | None = None
    pair: tuple[int, int] = (0, 1)  # the classes whose colours the surface has below and above f = 0
    levels: list[LevelCurve] = Field(default_factory=list)
