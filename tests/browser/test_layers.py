import numpy as np
import pytest

from explorer.scene.panel import DEFAULT_LAYERS, LAYERS
from tests.explorer.scenes import drawn, placed, taken

SOFT = drawn("overlapping", "linear", 1, size=30)


def plot(page):
    """What the first panel shows, left of the open menu."""
    box = page.find(".plot").rect
    return np.asarray(page.screenshot().crop((box["x"], box["y"], 780, box["y"] + box["height"]))).astype(int)


def test_each_switch_changes_the_picture_and_switching_back_restores_it(page):
    rows = np.arange(30)
    scene = SOFT.with_changes(points=taken(SOFT.points, rows >= 4), test=taken(SOFT.points, rows < 4))
    page.open(scene.with_changes(panels=[dict(scene.panel) | {"ghost": {"x": [-1, -1], "y": [-1, 1]}}]))
    usual = plot(page)
    for layer in (own for own in LAYERS if own != "ties"):  # two classes cannot tie
        button = page.act("layer", layer).find(f'[data-action="layer"][data-value="{layer}"]')
        assert (
            button.is_displayed()
            and button.get_attribute("aria-pressed") == str(layer not in DEFAULT_LAYERS).lower()
        )
        assert np.count_nonzero(plot(page) - usual) > 50, layer
        page.act("layer", layer)
        assert np.count_nonzero(plot(page) - usual) == 0, layer


def test_bare_points_outlast_a_reload_and_new_data_and_can_be_undone(page):
    page.open().act("layer-set", "bare")
    assert page.colour(-1.5, -1) == (255, 255, 255) and "f = 0" not in page.text("#legend")
    assert page.reload().act("sheet", "data").press("Rings").panel("support") == "0"
    assert page.act("layer-set", "usual").panel("support") != "0" == page.act("undo").panel("support")


def test_the_menu_shows_and_sets_the_selected_panel(page):
    page.open().act("add-panel").act("labels", "alpha")
    assert [panel["labels"] for panel in page.scene["panels"]] == ["number", "alpha"]
    down = '[data-action="layer"][data-value="labels"][aria-pressed="true"]'
    assert page.all(down) and not page.click('[data-panel="0"] .formula').all(down)


def test_another_kernel_offers_the_linear_one(page):
    page.open().act("layer", "w").shows("needs the linear kernel", ".remark")
    page.click("[data-menu=layers] summary").press("Use the linear kernel", ".remark")
    assert page.scene["panels"][0]["kernel"] == "linear" and not page.find(".remark").is_displayed()


def test_the_hulls_follow_a_drag(page):
    scene = placed([[-2, -1, -1], [-2, 1, -1], [-1.5, 0, -1], [2, 0, 1]], window={"x": [-3, 3], "y": [-2, 2]})
    page.open(
        scene.with_changes(panels=[{"kernel": "linear", "layers": ["points", "hulls"]}], window=scene.window)
    )
    assert page.colour(-1.3, 0.2) == (255, 255, 255)
    red, _, blue = page.drag((-1.5, 0), (-0.3, 0), release=False).colour(-1.3, 0.2)
    assert blue > red + 20


@pytest.mark.parametrize("layer", ["forces", "hulls"])
def test_a_question_on_the_support_vectors_is_not_given_away(page, layer):
    page.open(link="#lesson=duality&step=4")
    before = plot(page)
    assert np.count_nonzero(plot(page.act("layer", layer)) - before) == 0


@pytest.mark.parametrize("generator", ["moons", "three", "sine"])
def test_the_bar_keeps_to_one_row_on_a_projector(page, generator):
    page.open(drawn(generator, "linear"))
    for width in (1024, 1101, 1279, 1280, 1366, 1499, 1500, 1700):
        page.resize(width, 768)
        assert page.find("#bar").rect["height"] < 50, width
