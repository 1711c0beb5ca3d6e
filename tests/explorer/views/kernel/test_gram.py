import numpy as np

from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown


def test_the_gram_view_orders_by_class_and_finds_the_rank():
    scene = drawn(kernel="poly(degree=2)", size=600)
    shown = Shown(scene, "gram")
    (heat,) = shown.traces("gram")
    X = scene.points.X[heat["meta"]["pairs"]]
    assert (np.diff(scene.points.signs[heat["meta"]["pairs"]]) >= 0).all()
    np.testing.assert_allclose(heat["z"], (X @ X.T + 1) ** 2, atol=1e-3)
    assert shown.facts["rank"] == "6 of 250" and "sample of 250 of the 600" in shown.text
