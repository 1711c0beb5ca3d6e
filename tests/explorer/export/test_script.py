import numpy as np
import pytest

from explorer.export.script import script
from tests.explorer.scenes import drawn, fit_of, weighted

NASTY = ('"""\nraise SystemExit #', "\\'; import os")


@pytest.mark.parametrize(
    ("kernel", "C"),
    [
        ("linear", 1),
        ("quadratic", 1),
        ("poly(degree=3, gamma=0.5, coef0=2)", 1),
        ('rbf(gamma="scale")', 10),
        ("rbf(gamma=5)", "inf"),
        ("sigmoid(gamma=0.1, coef0=-1)", 1),
        ("0.3*(linear + quadratic) * rbf(gamma=2) + bilinear([[2, 1], [1, 1]])", 1),
        (
            "normalized(mapped(poly(degree=2), quadratic)) + mapped(mapped(rbf, absolute), "
            "polar) + mapped(linear, radius)",
            1,
        ),
    ],
)
def test_the_script_gives_the_panels_decision_values(kernel, C):
    scene = drawn(kernel=kernel, C=C, classes=NASTY, axes=NASTY)
    fit, names = fit_of(scene), {}
    exec(script(scene, fit), names)
    np.testing.assert_allclose(names["decision"], fit.f, atol=2e-3, rtol=1e-3)
    assert names["classes"] == names["columns"] == NASTY


@pytest.mark.parametrize("C", [1, "inf"])
def test_the_script_fits_with_the_points_weights(C):
    scene = weighted(drawn(kernel="rbf(gamma=5)", C=C), np.random.default_rng(0).uniform(0.001, 4, 60))
    fit, names = fit_of(scene), {}
    exec(script(scene, fit), names)
    assert names["weights"].tolist() == list(scene.points.weight)
    np.testing.assert_allclose(names["decision"], fit.f, atol=2e-3, rtol=1e-3)
