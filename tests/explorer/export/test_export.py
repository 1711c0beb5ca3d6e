import csv
import io

import numpy as np
import pytest
from explorer.plane.fits import panel_fit

from explorer.data.loading import generated
from explorer.export.script import points_csv, script
from tests.explorer.scenes import drawn, placed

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
    fit, names = panel_fit(scene, 0), {}
    exec(script(scene, fit), names)
    np.testing.assert_allclose(names["decision"], fit.f, atol=2e-3, rtol=1e-3)
    assert names["classes"] == names["columns"] == NASTY


def rows_of(scene, fit):
    return list(csv.reader(io.StringIO(points_csv(scene, fit).removeprefix("\ufeff"))))


def test_the_spreadsheet_has_each_points_account():
    scene = placed(
        [[0, 0, -1], [2, 0, 1], [5, 0, 1]], classes=("-1", "+1"), test=generated("xor", size=2).points
    )
    header, first, _, third, test, _ = rows_of(scene, panel_fit(scene, 0))
    assert header == ["x₁", "x₂", "alpha", "xi", "f", "role", "position", "class"]
    assert list(map(float, first[:5])) == pytest.approx([0, 0, 0.5, 0, -1])
    assert first[5:] == ["free support vector", "on the margin", "-1"]
    assert third[5:] == ["not a support vector", "outside the margin", "+1"]
    assert (float(test[4]), test[5]) == (pytest.approx(float(test[0]) - 1), "test point")


@pytest.mark.parametrize("name", ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", " =1", "--1"])
def test_text_that_a_spreadsheet_would_run_stays_text(name):
    header, row = rows_of(placed([[0, 0, 1]], classes=(name, name), axes=(name, name)), None)
    assert header[0] == row[-1] == f"'{name}"
