import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneOut, cross_val_score
from sklearn.svm import SVC

from core import InputError
from core.analysis.baselines import bootstrap_samples
from explorer.scene.protocol.blocks import Chart
from explorer.views.baselines.comparison import overlay
from explorer.views.baselines.leave_one_out import panel_leave_one_out_error
from explorer.views.baselines.methods import direction_spread, least_signed_distance
from explorer.views.context import Context
from tests.explorer.frame_marks import shows_model, view_marks
from tests.explorer.page import frame_of
from tests.explorer.scenes import drawn, fit_of, placed
from tests.explorer.views.shown import Shown

APART = drawn("separable", "linear", size=16, view="baselines")
MIXED = drawn("overlapping", "linear", size=40, view="baselines")
PEERS = {
    "logistic": LogisticRegression(C=10, solver="newton-cholesky", tol=1e-12),
    "svm": SVC(kernel="linear", C=10, tol=1e-9),
}


def showing(scene, figure, shown="all"):
    return Shown(
        scene.with_changes(options={"baselines-figure": figure, "baselines-shown": shown}), "baselines"
    )


def captions(shown):
    return [words["text"] for words in shown.every(Chart)[0].figure["layout"]["annotations"]]


def test_no_line_keeps_further_from_the_points_than_the_hard_margins():
    scene = drawn("separable", "linear", "inf", size=16)
    first, second, widest = (
        least_signed_distance(Context(scene), key) for key in ("perceptron", "logistic", "svm")
    )
    assert 0 < first < second < widest == pytest.approx(fit_of(scene).margin)
    assert "no minimum at C = ∞" in Shown(scene, "baselines").text


@pytest.mark.parametrize("method", PEERS)
def test_distance_and_spread_are_those_of_scikit_learns_lines(method):
    context, peer, X, y = Context(MIXED), PEERS[method], MIXED.points.X, MIXED.points.signs
    distances = y * peer.fit(X, y).decision_function(X) / np.linalg.norm(peer.coef_)
    assert (
        least_signed_distance(context, method) == pytest.approx(distances.min(), abs=1e-4)
        and distances.min() < 0
    )
    X, y = X[context.sample_rows(40)], y[context.sample_rows(40)]
    angles = [np.arctan2(*peer.fit(X[rows], y[rows]).coef_[0, ::-1]) for rows in bootstrap_samples(y, 25)]
    assert direction_spread(context, method) == pytest.approx(np.degrees(np.std(angles)), abs=0.02)
    assert f"<b>±{direction_spread(context, method):.1f}°</b>" in captions(showing(MIXED, "wobble"))


def test_each_stage_adds_a_line_that_looks_the_same_on_the_plane_and_in_the_figures():
    looks = [("Perceptron", "muted", True), ("Logistic", "accent", False), ("SVM", "ink", False)]
    for count, stage in enumerate(["perceptron", "logistic", "all"], 1):
        frame = frame_of(APART.with_changes(options={"baselines-shown": stage}))
        lines = [mark for mark in view_marks(frame) if mark.kind == "path" and mark.width > 2]
        names = [mark.text for mark in view_marks(frame) if mark.kind == "label"]
        assert [(n, m.colour, m.dashed) for n, m in zip(names, lines, strict=True)] == looks[:count]
        losses = showing(APART, "losses", stage).traces("baseline-losses")[1:]
        planes = showing(APART, "wobble", stage).traces("wobble")
        pens = [trace["line"] for trace in planes if trace["line"]["width"] > 3]
        assert [(pen["color"], pen["dash"]) for pen in pens] == [
            (trace["line"]["color"], trace["line"]["dash"]) for trace in losses
        ]
        assert len(losses) == count and not shows_model(frame)
    assert fit_of(APART).decision(np.column_stack([lines[2].x, lines[2].y])) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(
    ("name", "losses"), [("perceptron", [2, 0, 0]), ("logistic", [2.127, 0.693, 0.313]), ("SVM", [3, 1, 0])]
)
def test_the_losses(name, losses):
    trace = showing(APART, "losses").trace("baseline-losses", name)
    assert np.interp([-2, 0, 1], trace["x"], trace["y"]) == pytest.approx(losses, abs=1e-3)


def test_the_chart_has_room_for_an_error_above_the_bound():
    scene = placed([[-1, 0, 1], [1, 0, 1], [5, 0, 1], [0, 0.5, -1], [0, -0.5, -1]], C=1)  # Here w = 0.
    shown = showing(scene, "bound")
    assert max(shown.trace("bound", "leave-one-out")["y"]) == 100
    (chart,) = shown.every(Chart)
    assert chart.figure["layout"]["yaxis"]["range"][1] > 100


def test_the_leave_one_out_error_stays_under_the_share_of_support_vectors():
    shown, X, y = showing(MIXED, "bound"), MIXED.points.X, MIXED.points.signs
    errors, bounds = (shown.trace("bound", name) for name in ("leave-one-out", "support"))
    assert (np.array(errors["y"]) <= bounds["y"]).all() and bounds["y"][0] > bounds["y"][-1]
    error = 1 - cross_val_score(PEERS["svm"], X, y, cv=LeaveOneOut()).mean()
    assert panel_leave_one_out_error(Context(MIXED)) == pytest.approx(error) and error > 0
    assert np.interp(1, errors["x"], errors["y"]) == pytest.approx(100 * error)
    assert shown.facts["support vectors"] == f"{len(PEERS['svm'].fit(X, y).support_)} of 40"


def test_a_hard_margin_is_the_last_stop_along_C():
    shown = showing(drawn("separable", "linear", "inf", size=16), "bound")
    axis, bounds = shown.every(Chart)[0].figure["layout"]["xaxis"], shown.trace("bound", "support")
    assert (axis["ticktext"][-1], axis["tickvals"][-1]) == ("∞", bounds["x"][-1])
    assert bounds["y"][-1] == 100 * len(fit_of(shown.scene).support) / 16


@pytest.mark.slow
def test_many_points_are_sampled_and_a_drag_is_finished_afterwards():
    scene = drawn("overlapping", "linear", size=10_000)
    assert "300 of the 10,000" in showing(scene, "wobble").text
    assert "200 of the 10,000" in showing(scene, "bound").text
    quick, full = (
        overlay(Context(scene, interactive=hurried, window=scene.window)) for hurried in (True, False)
    )
    assert quick.unfinished and not full.unfinished and len(quick.marks) == len(full.marks)


def test_another_kernel_gives_no_numbers():
    with pytest.raises(InputError, match="linear kernel"):
        direction_spread(Context(drawn()), "svm")
