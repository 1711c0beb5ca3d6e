"""The base class, the field types and the size limits that scenes, edits and requests are built from.

These values come from files, links and browsers, so none is trusted, and pydantic checks each one.
"""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from explorer.edition import IS_SITE, needs_installed_app

MAX_BYTES = 20 * 2**20  # in a scene, a request, or a file that the user opens
MAX_LESSON_BYTES = 32 * 2**20  # A lesson's file has room for its 20 MB of pictures in Base64.

# The limits of a scene. The training set and the test set may each have `MAX_POINTS`.
MAX_POINTS_IN_APP = 10_000
MAX_POINTS_IN_SITE = 2_000
MAX_POINTS = MAX_POINTS_IN_SITE if IS_SITE else MAX_POINTS_IN_APP
TOO_MANY_POINTS_FOR_SITE = needs_installed_app(f"Working with more than {MAX_POINTS_IN_SITE:,} points")
MAX_PANELS = 4
MAX_CLASSES = 10
MAX_COORDINATE = 1e100  # in absolute value
MAX_GHOST_VERTICES = 20_000  # vertices of a decision boundary that the user has pinned for comparison

# The limits of the page about string kernels.
MAX_STRINGS = 500
MAX_STRING_CHARACTERS = 20_000  # in all the strings together
MAX_Q = 10  # q is the length of the subsequences that the kernel compares

# The limits of texts, in characters.
MAX_TYPED_LENGTH = 200_000  # in a text field
MAX_NAME_LENGTH = 200

# The limits of lessons. A lesson has steps, and each step is revealed in stages that are called builds.
MAX_STEPS = 200
MAX_BUILDS = 30  # in each step
MAX_ANSWERS = 500  # that are kept for one student

Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE, allow_inf_nan=False, strict=True)]

Id = Annotated[int, Field(ge=0, lt=2**52, strict=True)]
"""A point's ID, or another counter. The limit leaves JavaScript room to go on counting exactly."""

Seed = Annotated[int, Field(ge=0, lt=2**32)]
PanelIndex = Annotated[int, Field(ge=0, lt=MAX_PANELS)]
Name = Annotated[str, Field(max_length=MAX_NAME_LENGTH)]

Text = Annotated[str, Field(max_length=MAX_BYTES)]
"""A text of almost any length. Having a constraint at all makes pydantic refuse broken Unicode."""


class ValueObject(BaseModel):
    """An immutable record that is checked when it is made, and is sent to the page with all its fields."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        # A field with a default is sent too, so the generated TypeScript types must not call it optional.
        json_schema_serialization_defaults_required=True,
        # Each class builds its validator on first use, so that importing stays fast.
        defer_build=True,
    )
