"""Every view has something sensible to say in every state. Exceptions fail in `nothing_unexpected`."""

import json

import pytest
from dash import dcc, html
from explorer.server.lanes import SLOTS
from plotly.io.json import to_json_plotly

from explorer.data.loading import generated
from explorer.scene.value import validated
from explorer.server.frames import FrameRequest, frames
from explorer.views import VIEWS
from tests.explorer.scenes import MARKUP, drawn, placed
from tests.explorer.views.shown import Shown

ON_POINTS = ["surface", "duality", "account", "probe", "replay", "sweep", "grid", "truth"]
STATES = {
    "no points": placed([]),
    "one point": placed([[1, 1, 1]], "quadratic"),
    "one class": placed([[0, 0, 1], [1, 2, 1]]),
    "coincident": placed([[1, 1, 1], [1, 1, -1]], "quadratic"),
    "all at the origin": placed([[0, 0, 1], [0, 0, -1]] * 5),
    "hard margin": drawn("separable", "linear", "inf"),
    "not separable": drawn("xor", "linear", "inf"),
    "w = 0": placed([[0, 0, 1], [1, 0, -1], [2, 0, 1]]),
    "indefinite": drawn(kernel="sigmoid"),
    "indefinite hard margin": drawn(kernel="sigmoid", C="inf"),
    "overflow": placed([[1e60, 0, 1], [0, 1e60, -1]] * 5, "poly(degree=9)"),
    "far away": placed([[1e9, 1e9, 1], [1e9 + 1, 1e9, -1]] * 5),
    "built": drawn(
        kernel='normalized(quadratic) + mapped(rbf(gamma="scale"), polar) * bilinear([[2, 1], [1, 1]])',
        size=20,
    ),
    "10,000 points": generated("rings", size=10_000).changed(panels=[{"kernel": "quadratic"}]),
}


def frame_of(scene):
    canvas = {"panel": 0, "window": {"x": [-3, 3], "y": [-2, 2]}, "width": 600, "height": 400}
    (frame,) = frames(validated(FrameRequest, {"scene": scene, "canvases": [canvas], "quick": False}))
    return json.loads(json.dumps(frame, allow_nan=False))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("state", STATES)
@pytest.mark.parametrize("view", VIEWS)
def test_a_view_answers_in_every_state(view, state):
    scene = STATES[state].changed(view=view, selected=[0][: len(STATES[state].points)])
    shown = Shown(scene, view)
    assert shown.every((html.P, html.Dl, html.Table, dcc.Graph))
    assert "nan" not in shown.text.lower().split()
    assert all(
        len(column) <= slots for column, slots in zip(shown.reply["columns"], SLOTS["pane"], strict=False)
    )
    assert len(to_json_plotly(shown.reply)) < 2e6
    assert frame_of(scene)["statistics"]
    if view in ON_POINTS and state in ("no points", "one class"):
        assert {"no points": "no points yet", "one class": "Add a point of “Class −1”"}[state] in shown.text


@pytest.mark.parametrize(
    ("state", "status", "sentence"),
    [
        ("no points", "no fit", "Click the plane"),
        ("one class", "no fit", "one class"),
        ("coincident", "optimal", "opposite labels"),
        ("not separable", "not separable", "Choose a finite C"),
        ("w = 0", "optimal", "w = 0"),
        ("indefinite", "optimal", "KKT point"),
        ("indefinite hard margin", "no fit", "Choose a finite C"),
        ("overflow", "no fit", "Lower the degree"),
    ],
)
def test_the_panel_says_what_is_the_matter(state, status, sentence):
    frame = frame_of(STATES[state])
    assert frame["status"] == status
    assert sentence in frame["remark"]


@pytest.mark.parametrize(
    "junk", [None, "", MARKUP, -1e100, 0, True, [], [None, "x"], [1e100, -1e100], [0, 0]]
)
def test_any_option_from_a_link_is_survived(junk):
    for view in (name for name, view in VIEWS.items() if view.group):
        scene = drawn("rings", "linear" if view == "challenge" else "quadratic", size=12, view=view)
        shown = Shown(scene, view)
        names = [node.id["control"] for node in shown.every(dcc.Input)]
        names += [getattr(node, "data-name", "") for node in shown.every((html.Select, html.Button))]
        names += ["probe", "hand-at", "hand-along", "hand-margin", "account-sort", "account-falling"]
        scene = scene.changed(options=dict.fromkeys(names, junk))
        assert Shown(scene, view).blocks
        assert frame_of(scene)["status"] == "optimal"


@pytest.mark.parametrize("view", VIEWS)
def test_users_names_never_reach_markdown_or_a_chart_as_markup(view):
    names = (MARKUP, "$x$ @w %{y}")
    strings = {"texts": [MARKUP, "<b>"], "labels": [1, -1], "classes": names}
    shown = Shown(drawn("rings", "quadratic", size=20, classes=names, axes=names, strings=strings), view)
    marked_up = to_json_plotly(
        [node.children for node in shown.every(dcc.Markdown)]
        + [node.figure for node in shown.every(dcc.Graph)]
    )
    assert not any(piece in str(json.loads(marked_up)) for piece in ("<img", "<b>", "$x$ @w", "@w %{y}"))
