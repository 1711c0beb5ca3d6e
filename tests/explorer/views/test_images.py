"""The view "Images", and the picture beside the pointer."""

import base64
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw
from sklearn.datasets import load_digits
from sklearn.svm import SVC

from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import Picture, Table
from explorer.views.images.drawing import PAD_SIDE
from tests.explorer.page import Page
from tests.explorer.tables import bundled, opened_file
from tests.explorer.views.shown import Shown

DIGITS = load_digits()
PIXELS = DIGITS.data / 16


def painted(data_url, side=8):
    """The opacity of each pixel, in each of the picture's colours."""
    svg = base64.b64decode(data_url.split(",")[1]).decode()
    layers = {}
    for squares, fill, opacity in re.findall(r'<path d="(.*?)" fill="(.*?)" opacity="(.*?)"', svg):
        for x, y in re.findall(r"M(\d+) (\d+)", squares):
            layers.setdefault(fill, np.zeros((side, side)))[int(y), int(x)] = float(opacity)
    return list(layers.values())


def cells(*strokes, scale=1.0, shift=0.0):
    pad = Image.new("1", (PAD_SIDE, PAD_SIDE))
    for stroke in strokes:
        corners = (np.reshape(stroke, (-1, 2)) * scale + shift) * PAD_SIDE / 10
        ImageDraw.Draw(pad).line(corners.ravel().tolist(), fill=1, width=4, joint="curve")
    return "".join("1" if ink else "0" for ink in np.ravel(pad))


STROKES = {
    "0": [[5, 1, 3, 3, 3, 7, 5, 9, 7, 7, 7, 3, 5, 1]],
    "1": [[5, 1, 5, 9]],
    "2": [[3, 2, 5, 1, 7, 3, 3, 9, 8, 9]],
    "3": [[3, 1, 7, 2, 5, 5, 8, 7, 6, 9, 3, 9]],
    "4": [[5, 1, 2, 6, 8, 6], [6.5, 3, 6.5, 9]],
    "5": [[8, 1, 3, 1, 3, 4.5, 7, 5, 7, 8, 3, 9]],
    "6": [[6, 1, 3, 5, 3, 8, 5, 9, 7, 7, 6, 5.5, 3, 6]],
    "7": [[2, 1, 8, 1, 4, 9]],
}


@pytest.mark.parametrize("place", [{}, {"scale": 0.7, "shift": 2.8}])
def test_drawn_digits_are_recognised_wherever_they_stand(place):
    shown = Shown(bundled("digits", "rbf(gamma=1)"), "images")
    said = [
        re.search(r"says: (\d)", shown.after("drawing", cells(*strokes, **place)).text)[1]
        for strokes in STROKES.values()
    ]
    assert said == list(STROKES)


def test_the_pictures_are_scikit_learns_support_vectors_mistakes_and_w():
    scene = bundled("digits", share=0.5, classes=("1", "8"))
    training, test = scene.points.ids, scene.test.ids
    peer = SVC(kernel="linear", C=10, tol=1e-9).fit(PIXELS[training], DIGITS.target[training])
    shown = Shown(scene, "images")

    first_page = shown.after("Show", "support")
    pictures = first_page.every(Picture) + first_page.after("Next").every(Picture)
    assert {picture.point for picture in pictures} == set(training[peer.support_])
    np.testing.assert_array_equal(painted(pictures[0].image)[0].ravel(), PIXELS[pictures[0].point])

    wrong = test[peer.predict(PIXELS[test]) != DIGITS.target[test]]
    pictures = shown.after("Show", "mistakes").every(Picture)
    assert len(wrong) > 0
    np.testing.assert_array_equal([painted(picture.image)[0].ravel() for picture in pictures], PIXELS[wrong])

    (picture,) = shown.after("Show", "weights").every(Picture)
    negative, positive = painted(picture.image)
    np.testing.assert_allclose(
        (positive - negative).ravel(), peer.coef_[0] / abs(peer.coef_).max(), atol=0.04
    )


def table_text(names, X, labels):
    rows = [[*names, "label"], *([*x, label] for x, label in zip(X.tolist(), labels, strict=True))]
    return "\n".join(",".join(map(str, row)) for row in rows)


def bars():
    """Images of 6 × 6 with a bar at the top or at the bottom, so that a drawing must stay where it is."""
    images = np.random.default_rng(0).integers(0, 40, (40, 6, 6))
    images[::2, :2] += 215
    images[1::2, 4:] += 215
    return table_text([f"pixel{n}" for n in range(36)], images.reshape(40, -1), ["top", "bottom"] * 20)


def hovered(page, scene, point):
    return page.ask(routes.POINT_IMAGE, table=scene.table, split=scene.split, point=point, is_wanted=False)


def test_any_table_of_square_images_works_alike():
    page = Page()
    scene = opened_file(page, bars())
    dialog = Shown(scene, "data", page)
    assert scene.table.pca and dialog.control("Show the images")
    assert "Pairs of columns" not in [table.label for table in dialog.every(Table)]
    assert painted(hovered(page, scene, 0).image, side=6)[0][:2].min() > 0.8
    assert hovered(page, scene, 40).image is None
    assert not hovered(Page(), scene, 0).has_images, "Another browser does not have the file."

    shown = Shown(scene, "images", page)
    assert "says: top" in shown.after("drawing", cells([0, 1.5, 10, 1.5])).text
    assert "says: bottom" in shown.after("drawing", cells([0, 8.5, 10, 8.5])).text


def test_sixteen_measurements_are_not_taken_for_an_image():
    page = Page()
    X = np.random.default_rng(0).normal(size=(40, 16)).round(3)
    scene = opened_file(page, table_text([f"x{n}" for n in range(16)], X, "ab" * 20))
    assert not hovered(page, scene, 0).has_images
    assert "Pairs of columns" in [table.label for table in Shown(scene, "data", page).every(Table)]


def test_a_label_before_the_pixels_is_found_without_a_header():
    images = np.kron(DIGITS.images[:100, 2:6, 2:6], np.ones((3, 3))).reshape(100, -1)
    rows = np.column_stack([DIGITS.target[:100], images]).astype(int)
    scene = opened_file(Page(), "\n".join(",".join(map(str, row)) for row in rows))
    np.testing.assert_array_equal(scene.points.targets, DIGITS.target[:100])
