"""In each state a view shows its content, or names the cause. Exceptions fail in `nothing_unexpected`."""

import json
import math
from collections import Counter
from dataclasses import replace

import pytest

from core import InputError
from explorer.data.generated_points import generate_scene
from explorer.scene.protocol.blocks import Chart, MainFigure, Note, Prose, Table
from explorer.scene.protocol.figures_3d import Chart3D, LiftFigure
from explorer.views import VIEWS
from tests.explorer.page import frame_of, strict_json
from tests.explorer.scenes import LINEAR_VIEWS, MARKUP, TABLE_VIEWS, drawn, kernel_for, placed
from tests.explorer.tables import bundled
from tests.explorer.views.shown import Shown

STATES = {
    "ordinary": drawn("rings", "quadratic", size=20),
    "no points": placed([]),
    "one point": placed([[1, 1, 1]], "quadratic"),
    "one class": placed([[0, 0, 1], [1, 2, 1]]),
    "coincident": placed([[1, 1, 1], [1, 1, -1]], "quadratic"),
    "all at the origin": placed([[0, 0, 1], [0, 0, -1]] * 5),
    "hard margin": drawn("separable", "linear", "inf"),
    "not separable": drawn("xor", "linear", "inf"),
    "few, not separable": placed([[0, 0, 1], [1, 0, -1], [2, 0, 1]], C="inf"),
    "w = 0": placed([[0, 0, 1], [1, 0, -1], [2, 0, 1]]),
    "indefinite": drawn(kernel="sigmoid"),
    "indefinite hard margin": drawn(kernel="sigmoid", C="inf"),
    "overflow": placed([[1e60, 0, 1], [0, 1e60, -1]] * 5, "poly(degree=9)"),
    "far away": placed([[1e9, 1e9, 1], [1e9 + 1, 1e9, -1]] * 5),
    "built": drawn(
        kernel='normalized(quadratic) + mapped(rbf(gamma="scale"), polar) * bilinear([[2, 1], [1, 1]])',
        size=20,
    ),
    "10,000 points": generate_scene("rings", size=10_000).with_changes(panels=[{"kernel": "quadratic"}]),
}


# The name of a chart or a control, or the label of a table or a fact, that only a working view has.
CONTENT = {
    "lift": "The points on the cone, and the separating plane",
    "surface": "The surface of f over the plane",
    "features": "The features",
    "spectral": "The points in the three leading coordinates",
    "taylor": "The features",
    "duality": "dual value",
    "account": "The points on the hinge loss",
    "challenge": "The scores",
    "baselines": "The lines compared",
    "multipliers": "The primal and the dual value, and the gap between them",
    "probe": "Each support vector's vote",
    "replay": "The primal and the dual value by step",
    "sweep": "Each multiplier's share of C",
    "grid": "Cross-validated error by C and γ",
    "truth": "The ROC curve",
    "probabilities": "The reliability diagram",
    "slice": "Hold at the means",
    "gram": "The eigenvalues",
    "builder": "Apply this rule",
    "memory": "Numbers stored",
    "strings": "The strings in two dimensions",
    "map": "margin 1/‖w‖",
    "formula": "k(x, z) for one z, over the plane of x",
    "solution": "The support vectors",
    "tuning": "The errors at your values",
    "samples": "Each method's test error on each sample",
    "images": "Clear the drawing",
    "words": "The words with the largest weights",
    "data": "Set aside for testing",
    "points": "Same scale on both axes",
    "descent": "Gradient descent and SMO approach the optimum from opposite sides",
    "help": "Anywhere",
}
NO_POINTS = {"no points": "no points yet"}
NO_PROBLEM = NO_POINTS | dict.fromkeys(["one point", "one class"], "Add a point of “Class −1”")
OVERFLOW = {"overflow": "Lower the degree"}
NO_RUN = NO_PROBLEM | OVERFLOW | {"indefinite hard margin": "Choose a finite C"}
NO_FIT = NO_RUN | dict.fromkeys(["not separable", "few, not separable"], "Choose a finite C")
TOO_FEW_FOR_FOLDS = dict.fromkeys(["coincident", "w = 0", "few, not separable"], "fewer folds")
# In every other state, the view must show its content.
REFUSALS = {
    **dict.fromkeys(
        ["surface", "duality", "account", "probe", "truth", "features", "challenge", "solution"], NO_FIT
    ),
    **dict.fromkeys(["spectral", "gram"], NO_POINTS | OVERFLOW),
    **dict.fromkeys(["baselines", "descent", "probabilities"], NO_FIT),
    "multipliers": {"few, not separable": "Choose a finite C"},
    "replay": NO_RUN,
    "sweep": NO_PROBLEM,
    "grid": NO_PROBLEM | TOO_FEW_FOR_FOLDS,
    "tuning": NO_PROBLEM | TOO_FEW_FOR_FOLDS,
}
# The kernels that a view is about, and what it says to any other.
KERNELS = {
    "lift": ({"quadratic"}, "exactly three dimensions"),
    "features": ({"linear", "quadratic", "poly(degree=9)"}, "linear, quadratic and polynomial kernels"),
    "challenge": ({"linear"}, "has to use the linear kernel"),
    "baselines": ({"linear"}, "has to use the linear kernel"),
    "descent": ({"linear"}, "the linear kernel and a finite C"),
    "multipliers": ({"linear"}, "at most eight points"),
    "slice": (set(), "a table with more columns"),  # which none of these states has
    "images": (set(), "a table of square images"),
    "words": (set(), "a column of messages"),
    "map": (set(), "features that you type"),
    "samples": ({scene.panel.kernel for scene in STATES.values()}, "points from a generator"),
}
# The only states whose points and settings suit a view.
SUITED_STATES = {
    "multipliers": {"coincident", "w = 0", "few, not separable"},
    "descent": {state for state, scene in STATES.items() if math.isfinite(scene.panel.cost)},
    "samples": {state for state, scene in STATES.items() if scene.source},
}


def option_names(view):
    return {option.name for option in VIEWS[view].options} | {f"camera-{view}", f"bare-{view}"}


def check(view, state):
    scene = STATES[state].with_changes(view=view, selected=[0][: len(STATES[state].points)])
    if view == "samples":
        scene = scene.with_changes(options={"samples-count": 3})
    shown = Shown(scene, view)
    titles = {
        *shown.facts,
        *(chart.description for chart in shown.every(Chart | Chart3D | LiftFigure)),
        *(table.label for table in shown.every(Table)),
        *(getattr(control, "label", "") for control in shown.controls),
    }
    unsuited = state not in SUITED_STATES.get(view, STATES)
    if view in KERNELS and (unsuited or scene.panel.kernel not in KERNELS[view][0]):
        assert KERNELS[view][1] in shown.text and shown.controls, "a way out must be offered"
        assert CONTENT[view] not in titles and not shown.problems
    elif cause := REFUSALS.get(view, {}).get(state):
        assert len(shown.problems) == 1 and cause in shown.problems[0], "the cause must be named"
        assert CONTENT[view] not in titles
    else:
        assert not shown.problems and CONTENT[view] in titles, "the content must be shown"
        first = shown.reply.columns[-1][1 if VIEWS[view].tabs else 0]
        assert not VIEWS[view].group or view == "tuning" or isinstance(first, MainFigure), (
            "the figure comes first"
        )
    assert "nan" not in shown.text.lower().split()
    assert len(strict_json(shown.reply)) < 2e6
    frame = frame_of(scene)
    assert frame.statistics and strict_json(frame)
    read = {path[1] for path in (*shown.reply.reads, *frame.reads) if path[0] == "options" and path[1:]}
    assert read <= option_names(view), "a view must declare its options"
    assert [name for name, n in Counter(control.name for control in shown.controls).items() if n > 1] == []


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(
    "state", [pytest.param(state, marks=[pytest.mark.slow] * (state == "10,000 points")) for state in STATES]
)
@pytest.mark.parametrize("view", VIEWS)
def test_a_view_shows_its_content_or_names_the_cause(view, state):
    check(view, state)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("state", [state for state in STATES if STATES[state].panel.kernel == "linear"])
@pytest.mark.parametrize("figure", ["wobble", "bound"])
def test_so_do_the_baselines_other_figures(monkeypatch, figure, state):
    monkeypatch.setitem(STATES, state, STATES[state].with_changes(options={"baselines-figure": figure}))
    check("baselines", state)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("state", [state for state in STATES if state != "10,000 points"])
@pytest.mark.parametrize("components", ["1/x1", "x1, x1^2", "x1, x2, x1*x2", "x1, x2, x1^2, sqrt(x2)"])
def test_a_typed_map_has_its_figure_or_names_the_cause(state, components):
    panel = dict(STATES[state].panel) | {"kernel": f"mapped(linear, [{components}])"}
    scene = STATES[state].with_changes(view="map", panels=[panel])
    shown = Shown(scene, "map")
    assert shown.main_figures or len(shown.problems) == 1
    assert shown.control("φ(x) =") and "nan" not in shown.text.lower().split()
    assert strict_json(shown.reply) and strict_json(frame_of(scene))


@pytest.mark.parametrize("view", [view for view in VIEWS if view not in (*TABLE_VIEWS, "map")])
@pytest.mark.parametrize("manner", ["raises", "only talks"])
def test_a_view_that_refuses_everything_fails_the_check(monkeypatch, view, manner):
    def refuse(context):
        if manner == "raises":
            raise InputError("There are no points yet.")
        yield Note(text="There are no points yet.")

    monkeypatch.setitem(VIEWS, view, replace(VIEWS[view], render=refuse))
    with pytest.raises(AssertionError, match="the content must be shown"):
        check(view, "w = 0" if view in LINEAR_VIEWS else "ordinary")


def test_a_refusal_with_another_cause_fails_the_check(monkeypatch):
    def refuse(context):
        raise InputError("There are no points yet.")

    monkeypatch.setitem(VIEWS, "duality", replace(VIEWS["duality"], render=refuse))
    with pytest.raises(AssertionError, match="the cause must be named"):
        check("duality", "one class")


@pytest.mark.parametrize(
    ("state", "status", "sentence"),
    [
        ("no points", "no fit", "Click the plane"),
        ("one class", "no fit", "one class"),
        ("coincident", "optimal", "opposite labels"),
        ("not separable", "not separable", "No line separates"),
        ("w = 0", "optimal", "w = 0"),
        ("indefinite", "optimal", "KKT point"),
        ("indefinite hard margin", "no fit", "Choose a finite C"),
        ("overflow", "no fit", "Lower the degree"),
    ],
)
def test_the_panel_says_what_is_the_matter(state, status, sentence):
    frame = frame_of(STATES[state])
    assert frame.status == status
    assert sentence in frame.remark


@pytest.mark.parametrize(
    "junk", [None, "", MARKUP, -1e100, 0, True, [], [None, "x"], [1e100, -1e100], [0, 0]]
)
def test_any_option_from_a_link_is_survived(junk):
    for view in (name for name, view in VIEWS.items() if view.group):
        kernel = kernel_for(view)
        scene = drawn("rings", kernel, size=4 if view == "multipliers" else 12, view=view)
        if view in ("images", "words"):
            scene = bundled(TABLE_VIEWS[view], classes=("3", "8") if view == "images" else None)
        scene = scene.with_changes(options=dict.fromkeys(option_names(view) - {"samples-count"}, junk))
        shown = Shown(scene, view)
        assert shown.blocks and strict_json(shown.reply)
        assert not shown.problems
        assert frame_of(scene).status == "optimal"


@pytest.mark.parametrize("view", VIEWS)
def test_users_names_never_reach_markdown_or_a_chart_as_markup(view):
    names = (MARKUP, "$x$ @w %{y}")
    strings = {"texts": [MARKUP, "<b>"], "labels": [1, -1], "classes": names}
    shown = Shown(drawn("rings", "quadratic", size=20, classes=names, axes=names, strings=strings), view)
    marked_up = [prose.markdown for prose in shown.every(Prose)] + [c.figure for c in shown.every(Chart)]
    assert not shown.problems
    assert not any(piece in json.dumps(marked_up) for piece in ("<img", "<b>", "$x$ @w", "@w %{y}"))
