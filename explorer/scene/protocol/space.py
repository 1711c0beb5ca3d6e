"""What 3D figures are sent. assets/js/space/ draws them."""

from typing import Literal

from pydantic import Field

from explorer.scene.base import Value

Place = tuple[float, float, float]


class Cut(Value):
    """The plane f = 0, where f = ⟨normal, place⟩ + offset."""

    normal: Place
    offset: float
    corners: list[Place]  # of the rectangle that is drawn
    lines: list[tuple[str, str]]  # f = −1, 0 and 1, for θ below and above π: as in `Drawing`, but θ and ρ
    roles: str  # as in `Drawing`


class Lifted(Value):
    shape: Literal["cone", "bowl"]
    radius: float  # of the disc of the plane that is lifted
    axes: list[tuple[str, Place, bool]]  # a name, the axis's end, and whether it is one of the features'
    captions: list[str]  # for the phases 0 to 3
    meeting: str  # what is said where x meets −x
    cut: Cut | None


class Lift(Value):
    """The points are the scene's. During a drag, each frame of the plane brings a newer `lifted`."""

    kind: Literal["lift"] = "lift"
    name: str
    description: str
    lifted: Lifted
    pair: tuple[int, int]  # the classes −1 and +1; the first is −1 for all the rest
    phase: float  # 0 is flat, 1 lifted, 2 cut, and 3 has the cut dropped back
    camera: tuple[float, float]  # the oblique one's azimuth and elevation


class Axis(Value):
    title: str
    low: float
    high: float
    ticks: list[tuple[float, str]]


class Dot(Value):
    id: int
    at: Place
    target: int
    role: int


class Surface(Value):
    """The height f at (x[j], y[i]) is in row i, column j."""

    x: list[float]
    y: list[float]
    f: list[list[float]]


class Level(Value):
    """A line at the height f. None lifts the pen."""

    f: float
    x: list[float | None]
    y: list[float | None]


class Chart3D(Value):
    kind: Literal["chart-3d"] = "chart-3d"
    name: str
    description: str
    axes: list[Axis]
    aspect: Place  # half of the box's sides, of about unit size
    camera: tuple[float, float]  # the first azimuth and elevation
    points: list[Dot]
    surface: Surface | None = None
    pair: tuple[int, int] = (0, 1)  # the classes whose colours it has
    levels: list[Level] = Field(default_factory=list)
