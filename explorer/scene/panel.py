"""Defines a panel, which is one plot of the scene's points with an SVM of its own.

A scene has up to four panels, so that kernels or values of C can be compared side by side. A `Panel` holds
the settings of its SVM, and says which layers of the picture are drawn.

The fields are stored under these names, as docs/scenes.md describes.
"""

import math
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from core.errors import InputError
from core.formulations.formulation import NU, checked_C, checked_nu
from core.formulations.svr import checked_epsilon
from core.kernels import Kernel, Linear, parse_kernel
from core.kernels.base import Parameter
from core.models.vote import REST, Scheme
from explorer.scene.base_types import (
    MAX_CLASSES,
    MAX_GHOST_VERTICES,
    Coordinate,
    ValueObject,
)
from explorer.scene.points import MAX_WEIGHT, MIN_WEIGHT

C_PARAMETER = Parameter("C", 1e-3, 1e6, words=("inf",))
"""Describes C. The range is that of its slider, and of the view that tries many values of C."""
ParameterPath = Literal["C", "nu", "epsilon"]
PANEL_PARAMETERS: dict[ParameterPath, Parameter] = {
    "C": C_PARAMETER,
    "nu": NU,
    "epsilon": Parameter("ε", 1e-3, 10, "weight"),
}
"""The symbol, the accepted values and the default slider range of each parameter outside the kernel."""

# The subclasses in derived.py hold only the fields read so far, so a value that held one would be saved
# incomplete. With this setting, pydantic checks such a field again, and that check fails.
REFUSES_DERIVED = ConfigDict(revalidate_instances="subclass-instances")

# With `fail_fast`, pydantic stops at a list's first bad entry, and does not collect thousands of errors.
_GHOST_LIMIT = Field(max_length=MAX_GHOST_VERTICES, fail_fast=True)


def _check_cost(C: float | str) -> float | str:
    """Return a valid C. JSON has no infinity, so the hard margin's C = ∞ becomes the text "inf"."""
    if C in ("inf", math.inf):
        return "inf"
    return checked_C(C, Linear())  # type: ignore[arg-type]


def _is_weight(value: object) -> bool:
    if type(value) is int or type(value) is float:  # isinstance would accept True and False too.
        return MIN_WEIGHT <= value <= MAX_WEIGHT
    return False


def _check_class_weight(value: object) -> object:
    """Return the value if it is "balanced" or a list of weights, and otherwise raise an InputError."""
    if value == "balanced":
        return value
    if isinstance(value, list | tuple) and len(value) <= MAX_CLASSES and all(map(_is_weight, value)):
        return value
    raise InputError(f'“class_weight” must be "balanced", or up to {MAX_CLASSES} numbers from 1e-6 to 1e6.')


def _check_kernel_text(text: str) -> str:
    """Return the text if it describes a kernel on points, and otherwise raise an InputError."""
    if parse_kernel(text).on_strings:
        raise InputError("A subsequence kernel works on strings, not points; open Explore › String kernels.")
    return text


def _empty_list_as_none(value: object) -> object:
    """Read [] as None. A lesson is written in TOML, which has no null."""
    return None if value == [] else value


Cost = Annotated[float | Literal["inf"], BeforeValidator(_check_cost)]
"""The SVM's C, which is the cost of violating the margin."""

KernelText = Annotated[str, AfterValidator(_check_kernel_text)]
"""A kernel in its text form, such as "rbf(gamma=1)"."""

Layer = Literal[
    "points", "test", "field", "boundary", "margins", "support", "errors", "ghost", "ties",
    "slack", "w", "hulls", "forces", "labels", "grid", "probability",
]  # fmt: skip
"""A part of a panel's picture that can be switched on and off. docs/using.md says what each one draws."""

LAYERS: tuple[Layer, ...] = get_args(Layer)
DEFAULT_LAYERS = LAYERS[: LAYERS.index("slack")]  # those that are on in a new panel
Layers = Annotated[tuple[Layer, ...], Field(max_length=len(LAYERS))]

PointLabelKind = Literal["number", "coordinates", "alpha"]
"""What the layer "labels" writes beside each point."""

ClassIndex = Annotated[int, Field(ge=0, lt=MAX_CLASSES)]

ClassWeights = Annotated[Literal["balanced"] | tuple[float, ...], BeforeValidator(_check_class_weight)]
"""A factor on C for each class, with 1 for any class beyond the list. "balanced" is as in scikit-learn."""

PairOfClasses = tuple[Annotated[int, Field(ge=REST, lt=MAX_CLASSES)], ClassIndex]
"""The indices of the classes that count as −1 and +1. The first is REST for all the other classes."""


class Ghost(ValueObject):
    """A decision boundary that the user has pinned, so that later boundaries can be compared with it.

    The lists hold its vertices, with None between two pieces of the line.
    """

    x: Annotated[tuple[Coordinate | None, ...], _GHOST_LIMIT]
    y: Annotated[tuple[Coordinate | None, ...], _GHOST_LIMIT]

    @model_validator(mode="after")
    def _check_lengths(self) -> Self:
        if len(self.x) != len(self.y):
            raise ValueError("x and y must be equally long")
        return self


class Setup(ValueObject):
    """The settings of a panel's SVM other than its kernel and C. A task ignores those that do not apply."""

    # In regression, "c-svm" means the ε-SVR and "nu-svm" the ν-SVR.
    formulation: Literal["c-svm", "nu-svm"] = "c-svm"
    nu: Annotated[float, BeforeValidator(checked_nu)] = 0.2
    epsilon: Annotated[float, BeforeValidator(checked_epsilon)] = 0.2  # half the height of the SVR's tube
    multiclass: Scheme = "ovo"  # one-vs-one or one-vs-rest
    # With many classes, the one two-class SVM that the panel shows. With None it shows all, combined.
    pair: Annotated[PairOfClasses | None, BeforeValidator(_empty_list_as_none)] = None
    class_weight: ClassWeights = ()


class Panel(Setup):
    """One plot of the scene's points: the SVM that is fitted to them, and what is drawn of it."""

    model_config = REFUSES_DERIVED

    kernel: KernelText = "rbf(gamma=1)"
    C: Cost = 1.0
    layers: Layers = DEFAULT_LAYERS  # those that are switched on
    labels: PointLabelKind = "number"
    ghost: Ghost | None = None

    @property
    def parsed_kernel(self) -> Kernel:
        """The kernel as an object, parsed from its text."""
        return parse_kernel(self.kernel)

    @property
    def cost(self) -> float:
        """C as a number, which is infinite for a hard margin."""
        return float(self.C)

    @property
    def setup(self) -> Setup:
        """A copy of only those fields that the panel inherits."""
        fields = {name: getattr(self, name) for name in Setup.model_fields}
        return Setup.model_construct(**fields)
