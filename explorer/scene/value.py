"""The scene: everything that undo, a link, a saved file or a lesson step has to restore."""

import hashlib
import math
from functools import cached_property
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from core.arrays import Floats
from core.datasets import GENERATORS
from core.errors import InputError
from core.kernels import Kernel, Linear, parse_kernel
from core.kernels.base import Parameter
from core.models.fitting import checked_C

VERSION = 1
MAX_POINTS = 10_000
MAX_PANELS = 4
MAX_STRINGS, MAX_LETTERS, MAX_Q = 500, 20_000, 10
COST = Parameter("C", 1e-3, 1e6)  # the range of its slider and its sweep
MAX_NAME = 200
MAX_GHOST = 20_000
MAX_COORDINATE = 1e100


def _checked_cost(C: Any) -> Any:
    return C if C == "inf" else checked_C(C, Linear()) if math.inf != C else "inf"


def _point_kernel(text: str) -> str:
    if parse_kernel(text).on_strings:
        raise InputError("A subsequence kernel works on strings, not points; open Explore › Strings.")
    return text


def _option(value: Any) -> Any:
    items = value if isinstance(value, list) and len(value) <= 4 else [value]
    for item in items:
        is_number = isinstance(item, int | float) and abs(item) <= MAX_COORDINATE
        if not (is_number or item is None or (isinstance(item, str) and len(item) <= 1000)):
            raise ValueError("an option is a number, a text of up to 1,000 characters, or a short list")
        str(item).encode()  # half a surrogate pair raises a ValueError here
    return value


Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE, allow_inf_nan=False, strict=True)]
Name = Annotated[str, Field(max_length=MAX_NAME)]
Text = Annotated[str, Field(max_length=10**7)]  # a constraint also makes pydantic refuse broken Unicode
Cost = Annotated[Any, AfterValidator(_checked_cost)]
Label = Literal[-1, 1]
Options = Annotated[dict[Name, Annotated[Any, AfterValidator(_option)]], Field(max_length=200)]


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Points(Value):
    x: Annotated[tuple[Coordinate, ...], Field(max_length=MAX_POINTS, fail_fast=True)] = ()
    y: Annotated[tuple[Coordinate, ...], Field(max_length=MAX_POINTS, fail_fast=True)] = ()
    label: Annotated[tuple[Label, ...], Field(max_length=MAX_POINTS, fail_fast=True)] = ()

    @model_validator(mode="after")
    def _equally_long(self) -> Self:
        if not len(self.x) == len(self.y) == len(self.label):
            raise ValueError("x, y and label must be equally long")
        return self

    @classmethod
    def of(cls, X: Floats, y: Floats) -> "Points":
        return validated(cls, {"x": X[:, 0].tolist(), "y": X[:, 1].tolist(), "label": y.astype(int).tolist()})

    def __len__(self) -> int:
        return len(self.label)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Points) and (self.x, self.y, self.label) == (other.x, other.y, other.label)

    @cached_property
    def X(self) -> Floats:
        return np.column_stack([np.fromiter(axis, float, len(axis)) for axis in (self.x, self.y)])

    @cached_property
    def signs(self) -> Floats:
        return np.fromiter(self.label, float, len(self.label))

    @cached_property
    def digest(self) -> bytes:
        return hashlib.sha256(self.X.tobytes() + self.signs.tobytes()).digest()


class Ghost(Value):
    """A pinned boundary, as polylines with None between them."""

    x: Annotated[tuple[Coordinate | None, ...], Field(max_length=MAX_GHOST, fail_fast=True)]
    y: Annotated[tuple[Coordinate | None, ...], Field(max_length=MAX_GHOST, fail_fast=True)]

    @model_validator(mode="after")
    def _equally_long(self) -> Self:
        if len(self.x) != len(self.y):
            raise ValueError("x and y must be equally long")
        return self


class Panel(Value):
    kernel: Annotated[str, AfterValidator(_point_kernel)] = "rbf(gamma=1)"
    C: Cost = 1.0
    ghost: Ghost | None = None

    @property
    def k(self) -> Kernel:
        return parse_kernel(self.kernel)

    @property
    def cost(self) -> float:
        return float(self.C)


class Window(Value):
    """A rectangle of the plane."""

    x: tuple[Coordinate, Coordinate]
    y: tuple[Coordinate, Coordinate]

    @model_validator(mode="after")
    def _has_area(self) -> Self:
        if not all(high - low > max(1e-13 * abs(high), 1e-150) for low, high in (self.x, self.y)):
            raise ValueError("each range must go from a lower to a clearly higher number")
        return self

    @classmethod
    def around(cls, X: Floats) -> "Window":
        low, high = (X.min(axis=0), X.max(axis=0)) if len(X) else (np.full(2, -2.0), np.full(2, 2.0))
        span = np.maximum(np.where(high > low, high - low, (high - low).max() or 10.0), 1e-9 * np.abs(high))
        pad = np.maximum(0.1 * span, 1e-140)
        x, y = np.column_stack([low - pad, high + pad]).clip(-MAX_COORDINATE, MAX_COORDINATE).tolist()
        return cls(x=x, y=y)

    def grid(self, columns: int, rows: int) -> tuple[Floats, Floats]:
        return np.linspace(*self.x, columns), np.linspace(*self.y, rows)


class Source(Value):
    """The generator that drew the points. They may have been edited since."""

    generator: str
    size: Annotated[int, Field(ge=2, le=MAX_POINTS)] = 100
    noise: Annotated[float, Field(ge=0, le=10)]
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0

    @model_validator(mode="after")
    def _known(self) -> Self:
        if self.generator not in GENERATORS:
            raise ValueError(f"the generators are {', '.join(GENERATORS)}")
        return self

    def draw(self) -> Points:
        return Points.of(*GENERATORS[self.generator].sample(self.size, self.noise, self.seed))


class Strings(Value):
    texts: Annotated[tuple[Text, ...], Field(max_length=MAX_STRINGS, fail_fast=True)] = (
        "cat",
        "car",
        "bat",
        "bar",
    )
    labels: Annotated[tuple[Label, ...], Field(max_length=MAX_STRINGS, fail_fast=True)] = (1, 1, -1, -1)
    classes: tuple[Name, Name] = ("b-word", "c-word")
    q: Annotated[int, Field(ge=1, le=MAX_Q)] = 2
    decay: Annotated[float, Field(gt=0, le=1)] = 0.4
    normalised: bool = False
    C: Cost = 100.0

    @model_validator(mode="after")
    def _within_limits(self) -> Self:
        if len(self.texts) != len(self.labels):
            raise ValueError("each string needs one label")
        if (letters := sum(map(len, self.texts))) > MAX_LETTERS:
            raise InputError(f"The strings have {letters:,} characters in all; the limit is {MAX_LETTERS:,}.")
        return self


class Scene(Value):
    version: Literal[1] = 1
    points: Points = Points()
    test: Points = Points()
    classes: tuple[Name, Name] = ("Class −1", "Class +1")
    axes: tuple[Name, Name] = ("x₁", "x₂")
    equal_axes: bool = True
    window: Window | None = None  # None fits the data
    source: Source | None = None
    panels: Annotated[tuple[Panel, ...], Field(min_length=1, max_length=MAX_PANELS, fail_fast=True)] = (
        Panel(),
    )
    active: int = 0
    selected: Annotated[tuple[int, ...], Field(max_length=MAX_POINTS, fail_fast=True)] = ()
    view: Name | None = None
    options: Options = Field(default_factory=dict)
    strings: Strings = Strings()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not 0 <= self.active < len(self.panels):
            raise ValueError("the active panel does not exist")
        if not all(0 <= index < len(self.points) for index in self.selected):
            raise ValueError("a selected point does not exist")
        return self

    @property
    def panel(self) -> Panel:
        return self.panels[self.active]

    def class_name(self, sign: float) -> str:
        return self.classes[int(sign > 0)]

    def changed(self, **changes: Any) -> "Scene":
        return validated(Scene, {name: getattr(self, name) for name in Scene.model_fields} | changes)

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def validated(kind: Any, data: Any) -> Any:
    """`data` as the model `kind`, or an InputError that says in one sentence what is wrong, and where."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
        raise cause
    place = ".".join(str(part)[:40] for part in first["loc"]).encode(errors="replace").decode() or "the whole"
    if first["type"] == "too_long":
        raise InputError(
            f"There are too many entries in {place}; the limit is {first['ctx']['max_length']:,}."
        )
    reason = "there is no such field" if first["type"] == "extra_forbidden" else first["msg"]
    reason = (
        reason.removeprefix("Value error, ")
        .replace(f"{MAX_COORDINATE:.0f}", "1e100")
        .replace("1" + "0" * 100, "1e100")
    )
    raise InputError(f"Something is wrong with {place}: {reason[:1].lower()}{reason[1:]}.")


def read_scene(data: Any) -> Scene:
    """The one way in for a scene from outside. A later format adds its migration here."""
    version = data.get("version") if isinstance(data, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("This is not an SVM Explorer scene: it has no version number.")
    if version > VERSION:
        raise InputError(
            f"This scene was saved by a newer SVM Explorer (format {str(version)[:9]}; this one reads up to "
            f"{VERSION}). Update the app to open it."
        )
    scene: Scene = validated(Scene, data)
    return scene
