"""The routes: the name of each request that the page can make, with the types of the request and its reply.

explorer/service/dispatch.py gives each route its function. The routes are not a public interface, and change
together with the page.
"""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from explorer.scene.base_types import ValueObject
from explorer.scene.protocol import classroom, lessons, messages, publishing, startup, tallies
from explorer.scene.protocol.glossary import ExplainReply
from explorer.scene.protocol.reactions import Reaction

RequestT = TypeVar("RequestT", bound=messages.Request)
ReplyT = TypeVar("ReplyT", bound=ValueObject)


@dataclass(frozen=True)
class Route(Generic[RequestT, ReplyT]):
    """One kind of request. It is generic so that mypy can check the function that answers it."""

    name: str
    request: type[RequestT]
    reply: type[ReplyT]


# Loading the page, and what the browser has stored.
START = Route("start", startup.StartRequest, startup.StartReply)
READ_SCENE = Route("read-scene", startup.ReadSceneRequest, startup.SceneReply)

# The panels, which are the plots of the points, and their controls.
FRAMES = Route(
    "frames", messages.FrameRequest, messages.FramesReply
)  # Fit each panel, and compute its picture.
PARAMETER = Route("parameter", messages.ParameterRequest, Reaction)  # Read a setting that was typed.
FIX = Route("fix", messages.FixRequest, Reaction)  # Apply a remedy that a panel has offered.
FIT_WINDOW = Route("fit-window", messages.SceneRequest, Reaction)  # Zoom so that all points are visible.
COMPARE = Route("compare", messages.SceneRequest, Reaction)  # Show several kernels side by side.
TASK = Route("task", messages.TaskRequest, Reaction)  # Switch to another task, such as regression.
POINT_IMAGE = Route("point-image", messages.PointImageRequest, messages.PointImageReply)
ADD_CLASS = Route("add-class", messages.SceneRequest, Reaction)

# The views, which are the explanations in the side pane.
SHOW = Route("show", messages.ShowViewRequest, Reaction)  # Open or close a view.
VIEW = Route("view", messages.ViewRequest, messages.ViewReply)  # Compute what it shows.
USE = Route("use", messages.UseControlRequest, Reaction)  # Use one of its controls.

# Lessons.
TURN = Route("turn", messages.TurnRequest, messages.TurnReply)  # Go forward or back.
NOTES = Route("notes", messages.NotesRequest, messages.NotesReply)  # Prepare a lesson for printing.
EXPLAIN = Route("explain", messages.ExplainRequest, ExplainReply)
PICTURE = Route("picture", messages.PictureRequest, messages.TextReply)  # as a data: URL
HAND_IN = Route("hand-in", messages.HandInRequest, messages.TextReply)  # Write a student's homework file.
EDIT_LESSON = Route("edit-lesson", messages.EditLessonRequest, Reaction)  # Open the lesson editor.
TOML = Route("toml", messages.DraftRequest, messages.TextReply)  # Write the user's own lesson as a file.

# Opening files, and following a link.
OPEN = Route("open", messages.OpenRequest, messages.OpenReply)
FOLLOW = Route("follow", messages.LinkRequest, messages.OpenReply)

# Exporting the scene.
LINK = Route("link", messages.SceneRequest, messages.TextReply)  # as the code for a link
CSV = Route("csv", messages.SceneRequest, messages.TextReply)
SCRIPT = Route("script", messages.SceneRequest, messages.TextReply)  # as a Python script
FIGURE = Route("figure", messages.FigureRequest, messages.FileReply)
HANDOUT = Route("handout", messages.SceneRequest, messages.TextReply)  # as a page that needs no server

# Publishing the static site. Only the web server answers these, in explorer/server/publishing/.
SITE_OPTIONS = Route("site-options", publishing.SiteOptionsRequest, publishing.SiteOptions)
BUILD_SITE = Route("build-site", publishing.BuildSiteRequest, publishing.SiteBuildStatus)
SITE_STATUS = Route("site-status", publishing.SiteBuildRequest, publishing.SiteBuildStatus)
SITE_FILE = Route("site-file", publishing.SiteBuildRequest, messages.FileReply)
SITE_ADDRESS = Route("site-address", publishing.SiteAddressRequest, messages.TextReply)
SITE_LINK = Route("site-link", messages.SceneRequest, messages.TextReply)  # the code for a link to the site

# A live class, from the teacher's page. The students' phones use none of these routes.
INVITE = Route("invite", classroom.InviteRequest, classroom.Invitation)  # Open a room.
COLLECT = Route("collect", classroom.CollectRequest, classroom.CollectReply)  # Fetch what students have sent.
PUBLISH = Route("publish", classroom.PublishRequest, classroom.PublishReply)  # Say what the phones show.
END = Route("end", classroom.TeacherRequest, classroom.CollectReply)  # Close the room.
ACTIVITY = Route("activity", classroom.ActivityRequest, Reaction)  # Prepare the scene for an activity.
POSE = Route(
    "pose", tallies.PoseRequest, lessons.PosedQuestion
)  # Check a question that the teacher has typed.
TALLY = Route("tally", tallies.TallyRequest, tallies.Tally)  # Mark and count the answers to a question.
TABLE = Route("table", tallies.TableRequest, messages.TextReply)  # Write all answers as CSV.

ROUTES: dict[str, Route[Any, Any]] = {
    route.name: route for route in list(globals().values()) if isinstance(route, Route)
}
"""All the routes above, by name. They are collected from this module's variables, so none can be missed."""
