"""Scenes from the text of a table, opened as the page opens a file."""

from explorer.data.first_settings import bundled_source
from explorer.data.table_selection import Selection
from explorer.scene.sources import Split
from tests.explorer.page import applied
from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown


def opened_file(page, text, pca=False):
    scene = drawn()
    scene = applied(scene, page.open(scene, {"table.csv": text}).reaction)
    return Shown(scene, "data", page).after("pca").scene if pca else scene


def with_test_file(page, scene, text):
    return applied(scene, page.open(scene, {"test.csv": text}, "test").reaction)


def bundled(name, kernel="linear", share=0.0, **choices):
    source = bundled_source(name, "classify").model_copy(update=choices)
    return drawn(kernel=kernel).with_data(Selection.from_source(source, Split(share=share)).data())
