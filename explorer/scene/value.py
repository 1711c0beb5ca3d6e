"""The scene: everything that undo, a link, a saved file or a lesson step has to restore."""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from core.errors import InputError
from core.kernels import Kernel, Linear, parse_kernel
from core.kernels.base import Parameter
from core.problems.c_svm import checked_C
from explorer.scene.base import (
    MAX_GHOST,
    MAX_LETTERS,
    MAX_PANELS,
    MAX_POINTS,
    MAX_Q,
    MAX_STRINGS,
    MAX_TYPED,
    Coordinate,
    Id,
    Name,
    Text,
    Value,
)
from explorer.scene.options import Options
from explorer.scene.points import Points
from explorer.scene.refusals import validated
from explorer.scene.sources import Generated, Split, TableSource
from explorer.scene.window import Window

COST = Parameter("C", 1e-3, 1e6, words=("inf",))  # the range is that of its slider and its sweep


def _checked_cost(C: float | str) -> float | str:
    return "inf" if C in ("inf", math.inf) else checked_C(C, Linear())  # type: ignore[arg-type]


def _point_kernel(text: str) -> str:
    if parse_kernel(text).on_strings:
        raise InputError("A subsequence kernel works on strings, not points; open Explore › String kernels.")
    return text


Cost = Annotated[float | Literal["inf"], BeforeValidator(_checked_cost)]
KernelText = Annotated[str, AfterValidator(_point_kernel)]
Layer = Literal[
    "points", "test", "field", "boundary", "margins", "support", "errors", "ghost",
    "slack", "w", "hulls", "forces", "labels", "grid",
]  # fmt: skip
LAYERS: tuple[Layer, ...] = get_args(Layer)
USUAL_LAYERS = LAYERS[: LAYERS.index("slack")]
Layers = Annotated[tuple[Layer, ...], Field(max_length=len(LAYERS))]
Labels = Literal["number", "coordinates", "alpha"]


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
    formulation: Literal["c-svm"] = "c-svm"
    kernel: KernelText = "rbf(gamma=1)"
    C: Cost = 1.0
    layers: Layers = USUAL_LAYERS  # those that are drawn
    labels: Labels = "number"  # what the layer of that name says
    ghost: Ghost | None = None

    @property
    def k(self) -> Kernel:
        return parse_kernel(self.kernel)

    @property
    def cost(self) -> float:
        return float(self.C)


class Strings(Value):
    texts: Annotated[tuple[Text, ...], Field(max_length=MAX_STRINGS, fail_fast=True)] = (
        "cat",
        "car",
        "bat",
        "bar",
    )
    labels: Annotated[tuple[Literal[-1, 1], ...], Field(max_length=MAX_STRINGS, fail_fast=True)] = (
        1,
        1,
        -1,
        -1,
    )
    classes: tuple[Name, Name] = ("b-word", "c-word")
    typed: Annotated[str, Field(max_length=MAX_TYPED)] | None = None  # the lines as typed, faulty ones too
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


class Data(Value):
    """The part of a scene that new data replaces."""

    points: Points = Points()
    test: Points = Points()
    next_id: Id = 0  # no point of this data has had this ID or a higher one
    classes: tuple[Name, Name] = ("Class −1", "Class +1")
    axes: tuple[Name, Name] = ("x₁", "x₂")
    equal_axes: bool = True
    window: Window = Window(x=(-2, 2), y=(-2, 2))  # if it is not given, it fits the points
    source: Generated | None = None
    table: TableSource | None = None
    split: Split = Split()

    @model_validator(mode="after")
    def _completed(self) -> Self:
        ids = self.points.id + self.test.id
        if len(set(ids)) < len(ids):
            raise ValueError("two points have the same ID")
        if self.source and self.table:
            raise ValueError("the points cannot come from both a generator and a table")
        vars(self)["next_id"] = max(self.next_id, max(ids, default=-1) + 1)
        if "window" not in self.model_fields_set:
            vars(self)["window"] = self.fitted_window()
            self.model_fields_set.add("window")
        return self

    def fitted_window(self) -> Window:
        return Window.around(self.points.X, self.test.X)

    def class_name(self, sign: float) -> str:
        return self.classes[int(sign > 0)]

    def changed(self, **changes: object) -> Self:
        """A checked copy. Other points get a window of their own, unless one is given."""
        kept = {name: getattr(self, name) for name in type(self).model_fields}
        if "points" in changes:
            del kept["window"]
        return validated(type(self), kept | changes)


class Scene(Data):
    version: Literal[2] = 2
    panels: Annotated[tuple[Panel, ...], Field(min_length=1, max_length=MAX_PANELS, fail_fast=True)] = (
        Panel(),
    )
    active: int = 0
    selected: Annotated[tuple[Id, ...], Field(max_length=MAX_POINTS, fail_fast=True)] = ()
    view: Name | None = None
    options: Options = Field(default_factory=dict)
    strings: Strings = Strings()

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if not 0 <= self.active < len(self.panels):
            raise ValueError("the active panel does not exist")
        if self.selected and not set(self.selected) <= set(self.points.id):
            raise ValueError("a selected point does not exist")
        if any((own.targets != (own.targets == 1)).any() for own in (self.points, self.test)):
            raise ValueError("a C-SVM tells two classes apart, so each point's target must be 0 or 1")
        return self

    @property
    def panel(self) -> Panel:
        return self.panels[self.active]

    @property
    def selected_rows(self) -> list[int]:
        rows = {id: row for row, id in enumerate(self.points.id)} if self.selected else {}
        return [rows[id] for id in self.selected]

    @property
    def data(self) -> Data:
        return Data.model_construct(**{name: getattr(self, name) for name in Data.model_fields})

    def with_data(self, data: Data) -> "Scene":
        return self.changed(**{name: getattr(data, name) for name in Data.model_fields}, selected=())


VERSION: int = Scene.model_fields["version"].default
