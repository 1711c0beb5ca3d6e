import re

import numpy as np
import pandas
import pytest

from explorer.data.train_test_split import with_split
from explorer.plane.models import panel_model
from explorer.scene.class_pair import scene_for_panel
from explorer.scene.points import Points
from explorer.scene.protocol import routes
from explorer.scene.sources import Split
from tests.explorer.page import Page
from tests.explorer.scenes import drawn, fit_of, placed, set_up, weighted

NASTY = ('"""\nraise SystemExit #', "\\'; import os")


def run(scene):
    exec(Page().ask(routes.SCRIPT, scene=scene).text, names := {})
    return names


@pytest.mark.parametrize(
    ("kernel", "C"),
    [
        ("linear", 1),
        ("quadratic", 1),
        ("laplacian(gamma=0.5)", 1),
        ("mapped(rbf(gamma=0.5), [x1^2 - x2, abs(x1), 1])", 1),
        ("formula(exp(-norm(x - z)) + (1 + x1*z1)^2 * linear)", 1),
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
    fit, names = fit_of(scene), run(scene)
    np.testing.assert_allclose(names["decision"], fit.f, atol=2e-3, rtol=1e-3)
    assert names["classes"] == names["columns"] == NASTY


@pytest.mark.parametrize("C", [1, "inf"])
def test_the_script_fits_with_the_points_weights(C):
    scene = weighted(drawn(kernel="rbf(gamma=5)", C=C), np.random.default_rng(0).uniform(0.001, 4, 60))
    fit, names = fit_of(scene), run(scene)
    assert names["weights"].tolist() == list(scene.points.weight)
    np.testing.assert_allclose(names["decision"], fit.f, atol=2e-3, rtol=1e-3)


@pytest.mark.parametrize(
    ("generator", "panel"),
    [
        ("moons", {"formulation": "nu-svm", "nu": 0.4}),
        ("unbalanced", {"class_weight": "balanced"}),
        ("three", {"class_weight": [1, 3, 0.5]}),
        ("three", {"multiclass": "ovr", "kernel": "linear + rbf(gamma=2)"}),
        ("three", {"pair": [0, 2]}),
        ("three", {"multiclass": "ovr", "pair": [-1, 1], "formulation": "nu-svm"}),
        ("sine", {}),
        ("sine", {"formulation": "nu-svm"}),
        ("clusters", {}),
    ],
)
def test_the_script_of_each_formulation_agrees_with_the_panel_and_says_so(generator, panel, capsys):
    scene = set_up(generator, **panel)
    names = run(scene := scene.with_data(with_split(scene.data, Split(share=0.3))))
    np.testing.assert_allclose(names["decision"], panel_model(scene, 0).f, atol=2e-3)
    assert names["here"] == pytest.approx(names["app"], rel=1e-4, abs=1e-6)
    assert len(names["X_test"]) == len(scene_for_panel(scene, 0).test) > 0 and any(
        "test" in own for own in names["app"]
    )
    assert "The answers agree" in capsys.readouterr().out


def test_on_unscaled_penguins_the_script_says_that_svc_stops_short(shared_data, capsys):
    rows = pandas.read_csv(shared_data / "penguins.csv").query("species != 'Gentoo'")
    rows = rows[["bill_length_mm", "body_mass_g", "species"]].dropna()
    names = run(placed(rows.assign(species=np.where(rows.species == "Adelie", -1, 1))))
    assert names["app"]["primal objective"] < names["here"]["primal objective"] / 1.2
    assert re.search(r"(?s)The answers differ.*app's answer is the optimum", capsys.readouterr().out)


@pytest.mark.filterwarnings("ignore:Solver terminated early")
def test_a_difference_is_explained_by_its_cause(capsys):
    scene = drawn(kernel="linear", C=100)
    run(scene.with_changes(points=Points.from_arrays(scene.points.X * (1, 3e3) + 1e4, scene.points.targets)))
    assert "SVC has stopped short" in capsys.readouterr().out
    assert "indefinite" in run(drawn(kernel="sigmoid"))["why"]


@pytest.mark.parametrize("generator", ["unbalanced", "three", "cloud"])
def test_the_script_runs_at_the_largest_nu(generator):
    scene = set_up(generator, formulation="nu-svm", nu=1, class_weight="balanced")
    assert np.isfinite(run(scene)["decision"]).all()


@pytest.mark.filterwarnings("ignore:Solver terminated early")
def test_agreement_is_judged_on_the_scale_of_the_values(capsys):
    scene = set_up("sine", kernel="linear", epsilon=1e-5)
    run(scene.with_changes(points=Points.from_arrays(scene.points.X * (3000, 1e-4), scene.points.targets)))
    assert "The answers differ" in capsys.readouterr().out
    run(drawn(classes=("a", "b", "empty")))
    assert "The answers agree" in capsys.readouterr().out


@pytest.mark.parametrize("formulation", ["c-svm", "nu-svm"])
def test_the_script_says_why_scikit_learn_cannot_fit_huge_kernel_values(formulation):
    with pytest.raises(SystemExit, match="keeps kernel values in single precision"):
        run(set_up("sine", 30, kernel="poly(degree=20, gamma=100, coef0=1)", formulation=formulation))
