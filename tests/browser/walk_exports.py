"""The random walk's exports. Each function saves one, and checks it against what is on the screen."""

import numpy as np

from explorer.scene.files_and_links import scene_from_file
from tests.browser import exports


def _shown_support(page):
    """The number of support vectors in the selected panel's read-out."""
    return int(page.statistics(page.scene["active"])["support vectors"].split()[0])


def _positions(points):
    return np.array([points["x"], points["y"]]).T


def _check_scene(page, visible, saved):
    shown = page.scene
    assert saved.points.model_dump(mode="json") == shown["points"]
    assert [panel.model_dump(mode="json") for panel in saved.panels] == shown["panels"]
    assert saved.task == shown["task"]
    assert set(visible) <= set(exports.points_in_window(saved))


def link(walk):
    visible = exports.visible_points(walk.page)
    _check_scene(walk.page, visible, exports.linked_scene(walk.page))


def scene_file(walk):
    visible = exports.visible_points(walk.page)
    _check_scene(walk.page, visible, scene_from_file(walk.page.saved("save-scene").read_bytes()))


def spreadsheet(walk):
    page = walk.page
    rows = [row for row in exports.saved_rows(page) if row["role"] != "test point"]
    positions = [[float(row[axis]) for axis in page.scene["axes"]] for row in rows]

    assert positions == _positions(page.scene["points"]).tolist()
    assert sum(float(row["alpha"]) != 0 for row in rows) == _shown_support(page)


def script(walk):
    page, names = walk.page, {}
    exec(page.saved("save-script").read_text(encoding="utf-8"), names)
    inputs = _positions(page.scene["points"])[:, : names["X"].shape[1]]

    assert names["X"].tolist() == inputs.tolist()
    assert names["app"]["support vectors"] == _shown_support(page)


def handout(walk):
    page = walk.page
    visible = np.isin(page.scene["points"]["id"], exports.visible_points(page))
    stored = exports.saved_handout(page)
    panel = stored["panels"][page.scene["active"]]
    positions = _positions(stored["scene"]["points"])
    low, high = np.array([panel["canvas"]["window"][axis] for axis in "xy"]).T
    (fit,) = panel["fits"]

    np.testing.assert_allclose(positions, _positions(page.scene["points"]), atol=2e-3)
    assert ((positions[visible] >= low - 2e-3) & (positions[visible] <= high + 2e-3)).all()
    assert dict(fit["frame"]["statistics"])["support vectors"].split()[0] == str(_shown_support(page))


def figure(walk):
    page = walk.page
    visible = exports.visible_points(page)
    page.open_figure_dialog()
    drawn = exports.saved_figure(page)
    page.act("picture")
    walk.sheet = None

    assert exports.points_on_the_axes(drawn) >= len(visible)
    assert sum(len(drawn.markers(f"points-{n}")) for n in (1, 2)) == len(walk.work.points)
    assert sum(len(drawn.markers(f"support-{state}")) for state in ("free", "at_c")) == _shown_support(page)


EXPORTS = [link, scene_file, spreadsheet, script, handout, figure]
