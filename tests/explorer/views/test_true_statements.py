"""Sentences of the page that hold for most fits must not be shown for a fit where they are false."""

import pytest

from explorer.scene.protocol.blocks import Table
from tests.explorer.page import frame_of
from tests.explorer.scenes import drawn, placed, set_up, value, weighted
from tests.explorer.views.shown import Shown


def test_errors_that_weights_cause_do_not_make_the_classes_inseparable():
    scene = drawn("separable", "linear", C=1)
    frame = frame_of(weighted(scene, [1 if sign > 0 else 0.01 for sign in scene.points.signs]))
    assert value(dict(frame.statistics)["training error"].rstrip("%")) > 25
    assert "No straight line" not in frame.remark


def test_the_largest_data_is_still_called_inseparable():
    assert frame_of(drawn("bullseye", "linear", size=10_000)).remark.startswith("No straight line")


@pytest.mark.parametrize(("kernel", "is_infinite"), [("rbf(gamma=1)", True), ("formula(dot(x, z))", False)])
def test_w_is_called_infinitely_long_only_if_it_is(kernel, is_infinite):
    assert ("infinitely many" in Shown(drawn(kernel=kernel), "duality").text) == is_infinite


@pytest.mark.parametrize(("kernel", "is_proof"), [("linear", True), ("sigmoid", False)])
def test_equal_objectives_prove_the_optimum_only_for_a_valid_kernel(kernel, is_proof):
    assert ("which proves" in Shown(drawn(kernel=kernel, C=1), "duality").text) == is_proof


def test_an_indefinite_nu_svm_without_a_boundary_does_not_blame_the_classes():
    scene = set_up("moons", kernel="sigmoid", formulation="nu-svm", nu=0.2)
    assert frame_of(scene).remark.startswith("This kernel may not be valid, and at this ν")


def test_a_step_of_smo_without_a_top_does_not_divide_by_eta():
    scene = drawn(kernel="sigmoid", C=1, options={"replay-frame": 2})
    (table,) = Shown(scene, "replay").every(Table)
    formulas = " ".join(row.cells[0] for row in table.rows)
    assert "η ≤ 0 gives no top" in formulas
    assert "/η" not in formulas


@pytest.mark.parametrize("view", ["duality", "solution", "challenge", "multipliers"])
def test_a_view_that_shows_C_says_what_weights_do_to_it(view):
    scene = placed([[0, 0, -1], [2, 0, 1], [3, 1, 1]], C=1)
    assert "its own C" not in Shown(scene, view).text
    assert "its own C" in Shown(weighted(scene, [3, 1, 1]), view).text


def test_a_tube_without_width_does_not_claim_the_bound_on_support_vectors():
    scene = set_up("sine", formulation="nu-svm", nu=0.5)
    level = scene.with_changes(points=scene.points.model_dump() | {"y": [1.0] * len(scene.points)})
    assert "≥ ν" in " ".join(shown for _, shown in frame_of(scene).statistics)
    assert "≥ ν" not in " ".join(shown for _, shown in frame_of(level).statistics)


def test_a_fit_that_stopped_early_is_not_called_the_best():
    shown = Shown(drawn("ripley", C="inf", size=250), "duality")
    assert "may not be the best solution" in shown.text
    assert "which proves" not in shown.text


def test_the_largest_nu_is_not_to_be_raised():
    scene = set_up(
        "unbalanced", size=200, kernel="poly(degree=2, gamma=1, coef0=-1)", formulation="nu-svm", nu=0.2
    )
    assert frame_of(scene).remark.endswith("no boundary. Choose another kernel.")


@pytest.mark.parametrize(("C", "total_slack"), [(1, "4"), ("inf", "2")])
def test_weights_count_in_the_total_slack_only_with_a_soft_margin(C, total_slack):
    scene = weighted(placed([[0, 0, -1], [2, 0, 1]], C=C), [2, 2])
    assert Shown(scene, "multipliers").facts["slack Σξ"] == total_slack
