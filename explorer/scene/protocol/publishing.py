"""What the page and the server tell each other in the dialog "Publish for students".

The dialog builds the static site, which is the whole app as files that need no server. A build can take
minutes. So one request starts it, the page then asks how far it is, and a last request fetches the result.
"""

from typing import Annotated, Literal

from pydantic import Field

from explorer.scene.base_types import Name, Text, ValueObject
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.messages import Request, SceneRequest

SiteFormat = Literal["folder", "file"]
"""The form of a site: a folder, which is downloaded as a zip file, or one HTML file."""

SiteOpening = Literal["example", "scene", "lesson"]
"""What a site opens on: the app's example, the page's present scene, or the lesson that the page has open."""

OwnLessonOrigin = Literal["startup", "dropped", "draft"]
"""Where a lecturer's lesson is from: the command line, a file opened in the page, or "Your lesson"."""


class SiteOptionsRequest(SceneRequest):
    """Asks what can go into a site, given the work that the page holds."""

    place: LessonPosition | None = None  # in the open lesson, if there is one
    draft: LessonDraft = LessonDraft()


class OpeningOption(ValueObject):
    """One thing that a site could open on."""

    opening: SiteOpening
    title: str
    problem: str = ""  # why it cannot be chosen. It is empty if it can.


class OwnLessonOption(ValueObject):
    """One of the lecturer's lessons, which could go into a site."""

    origin: OwnLessonOrigin
    title: str
    is_open: bool  # whether it is the open lesson, which a site that opens on that lesson must have
    problem: str = ""  # why it cannot go in. It is empty if it can.


class SiteBuildStatus(ValueObject):
    """How far one build of a site has come."""

    id: str
    stage: Literal["running", "done", "failed"]
    message: str  # what the build is doing, what it has made, or why it has failed


class SiteOptions(ValueObject):
    """What the dialog offers. If this page may not build a site, it has only the `refusal`."""

    refusal: str = ""
    openings: tuple[OpeningOption, ...] = ()
    lessons: tuple[OwnLessonOption, ...] = ()
    latest_build: SiteBuildStatus | None = None  # Another tab may have started it.


class BuildSiteRequest(SiteOptionsRequest):
    """Asks to start the build of a site."""

    format: SiteFormat
    opening: SiteOpening
    lessons: Annotated[tuple[OwnLessonOrigin, ...], Field(max_length=3)]  # those to include


class SiteBuildRequest(Request):
    """Asks about a build that has been started."""

    id: Name


class SiteAddressRequest(Request):
    """Asks to check the address of a published site, and to put it in the form that links start with."""

    text: Text  # as the lecturer has typed it
