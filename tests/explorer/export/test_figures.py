import pytest

from explorer.scene.protocol import routes
from explorer.scene.value import USUAL_LAYERS
from tests.explorer.page import CANVAS, Page
from tests.explorer.scenes import placed
from tests.explorer.views.peer import MOONS

TRACES = {
    "points": {"Class −1", "Class +1"},
    "test": {"Class −1 (test)", "Class +1 (test)"},
    "field": {"heatmap"},
    "boundary": {"boundary f = 0"},
    "margins": {"margins f = ±1"},
    "support": {"free support vector", "support vector at C"},
    "errors": {"misclassified"},
    "ghost": {"pinned boundary"},
    "ties": set(),
}


@pytest.mark.parametrize("layer", USUAL_LAYERS)
def test_each_panel_of_the_figure_has_exactly_its_own_layers(layer):
    chosen = [layer], [other for other in USUAL_LAYERS if other != layer]
    scene = MOONS.changed(
        panels=[{"layers": layers, "ghost": {"x": [0, 1], "y": [0, 1]}} for layers in chosen]
    )
    figure = Page().ask(routes.FIGURE, scene=scene, canvases=[CANVAS, CANVAS | {"panel": 1}]).figure
    for axis, layers in zip(("x", "x2"), chosen, strict=True):
        names = {trace.get("name", trace["type"]) for trace in figure["data"] if trace["xaxis"] == axis}
        assert names == {name for layer in layers for name in TRACES[layer]}


def test_the_figure_has_the_grid_the_hulls_and_the_labels():
    scene = placed([[0, 0, -1], [0, 1, -1], [-1, 0, -1], [2, 0, 1]])
    scene = scene.changed(panels=[{"kernel": "linear", "layers": ["grid", "hulls", "labels"]}])
    figure = Page().ask(routes.FIGURE, scene=scene, canvases=[CANVAS]).figure
    filled = [set(zip(t["x"], t["y"], strict=True)) for t in figure["data"] if t.get("fill")]
    assert filled == [{(0, 0), (0, 1), (-1, 0)}, {(2, 0)}] and figure["layout"]["xaxis"]["showgrid"]
    assert {note["text"]: note["x"] for note in figure["layout"]["annotations"][1:]} == {
        "1": 0,
        "2": 0,
        "3": -1,
        "4": 2,
    }
