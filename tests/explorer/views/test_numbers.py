"""The numbers that the views show, against sums by hand and SVC."""

import numpy as np
import pytest
from dash import html
from explorer.plane.fits import panel_fit
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC

from explorer.data.loading import generated
from explorer.plane.readout import statistics
from explorer.scene.value import Points
from explorer.views.tuning.c_gamma_map import COSTS, GAMMAS
from tests.explorer.scenes import drawn, placed, value
from tests.explorer.views.shown import Shown, words

FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
LINEAR = drawn("overlapping", "linear", 1, size=40)
MOONS = drawn(test=generated("moons", size=50, noise=0.4, seed=9).points)


def svc(scene, **options):
    return SVC(**{"C": scene.panel.cost, "gamma": 1, "tol": 1e-10} | options).fit(
        scene.points.X, scene.points.signs
    )


def close(text, expected, digits=4):
    return value(text) == pytest.approx(float(expected), rel=10.0 ** (1 - digits), abs=1e-5)


def vector(text):
    return [value(entry) for entry in text.strip("()").split(", ")]


def test_the_panels_read_out():
    peer, X, y = svc(MOONS), MOONS.points.X, MOONS.points.signs
    norm = (peer.dual_coef_ @ rbf_kernel(peer.support_vectors_, gamma=1) @ peer.dual_coef_.T).item() ** 0.5
    shown = dict(statistics(MOONS, panel_fit(MOONS, 0)))
    assert shown["support vectors"] == f"{len(peer.support_)} of 60"
    assert shown["training error"] == f"{1 - peer.score(X, y):.1%}"
    assert shown["test error"] == f"{1 - peer.score(MOONS.test.X, MOONS.test.signs):.1%}"
    assert close(shown["‖w‖"], norm, 3) and close(shown["margin 1/‖w‖"], 1 / norm, 3)
    assert close(shown["mean hinge loss"], np.maximum(0, 1 - y * peer.decision_function(X)).mean(), 3)


def test_primal_and_dual():
    peer, facts = svc(LINEAR, kernel="linear"), Shown(LINEAR, "duality").facts
    w, b, alpha = peer.coef_[0], peer.intercept_[0], np.abs(peer.dual_coef_).sum()
    slack, norm = np.maximum(0, 1 - LINEAR.points.signs * (LINEAR.points.X @ w + b)).sum(), np.linalg.norm(w)
    expected = {"½‖w‖²": norm**2 / 2, "C·Σξ": slack, "primal value": norm**2 / 2 + slack, "Σα": alpha}
    expected |= {
        "dual value": alpha - norm**2 / 2,
        "relative gap": 0,
        "Σ αᵢyᵢ": 0,
        "b": b,
        "largest KKT violation": 0,
    }
    expected |= {"M = 1/‖w‖": 1 / norm, "u₀ = b/‖w‖": b / norm, "⟨w, φ(xᵢ)⟩": value(facts["yᵢ"]) - b}
    assert [name for name in expected if not close(facts[name], expected[name])] == []
    assert vector(facts["w = Σ αᵢyᵢφ(xᵢ)"]) == pytest.approx(w, rel=1e-3)
    assert vector(facts["u = w/‖w‖"]) == pytest.approx(w / norm, rel=1e-3)


def test_the_hard_margin_has_no_slack_and_no_mu():
    scene = drawn("separable", "linear", "inf")
    shown = Shown(scene, "duality")
    assert "\\xi" not in shown.text and "\\mu" not in shown.text and "C·Σξ" not in shown.facts
    assert not {"ξ", "μ"} & set(Shown(scene, "account").table()[0])


def test_without_a_free_support_vector_the_interval_is_shown():
    scene = placed([[0, 0, -1], [1, 0, -1], [3, 0, 1], [6, 0, 1]], C=0.01)
    assert Shown(scene, "duality").facts["interval"] == "[−1, 0.52]"


@pytest.mark.parametrize("falling", [True, False])
def test_every_points_account(falling):
    peer = svc(LINEAR, kernel="linear")
    f, alpha = peer.decision_function(LINEAR.points.X), np.zeros(40)
    alpha[peer.support_] = np.abs(peer.dual_coef_[0])
    _, *rows = Shown(
        LINEAR.changed(options={"account-sort": "y·f", "account-falling": falling}), "account"
    ).table()
    assert [value(row[3]) for row in rows] == sorted((value(row[3]) for row in rows), reverse=falling)
    for point, *numbers, state, position, condition in rows:
        i = int(point) - 1
        y = LINEAR.points.label[i]
        assert all(
            value(cell) == pytest.approx(number, rel=5e-3, abs=6e-4)
            for cell, number in zip(
                numbers, [y, f[i], y * f[i], max(0, 1 - y * f[i]), alpha[i], 1 - alpha[i]], strict=True
            )
        )
        assert (state, condition) == {0: ("0", "y·f ≥ 1"), 1: ("C", "y·f ≤ 1")}.get(
            alpha[i], ("free", "y·f = 1")
        )
        assert (
            position
            == ("outside", "on margin", "inside", "misclassified")[
                int(np.sum(y * f[i] < [1.00001, 0.99999, 0]))
            ]
        )


def test_the_support_vectors_alone_give_the_same_model():
    facts = Shown(MOONS.changed(options={"support-alone": True}), "account").facts
    assert facts["‖w‖, all points"] == facts["‖w‖, alone"]
    assert facts["b, all points"] == facts["b, alone"]


def test_a_line_by_hand_is_scored_by_the_objective():
    hand = {"hand-at": [1, 0], "hand-along": [0, 1], "hand-margin": 2}  # f = (x₁ − 1)/2
    _, *rows = Shown(
        placed([[-1, 0, -1], [2, 0, -1], [4, 5, 1], [2, 5, 1]], C=3, options=hand), "challenge"
    ).table()
    assert [row[1] for row in rows] == ["2", "0.125", "2", "1", "6.125"]
    assert [row[2] for row in rows] == ["2.5", "0.08", "0", "0", "0.08"]


def test_the_probes_bars_sum_to_f_minus_b():
    scene = drawn(kernel="rbf(gamma=8)", options={"probe": [0.4, -0.1]})
    shown, peer = Shown(scene, "probe"), svc(scene, gamma=8)
    f, (bars,) = peer.decision_function([[0.4, -0.1]])[0], shown.traces("votes")
    votes = peer.dual_coef_[0] * rbf_kernel(peer.support_vectors_, [[0.4, -0.1]], 8)[:, 0]
    assert len(bars["x"]) < len(votes) and sum(bars["x"]) == pytest.approx(f - peer.intercept_[0], abs=1e-5)
    assert bars["x"][0] == pytest.approx(votes[peer.support_ == bars["customdata"][0]][0], abs=1e-5)
    assert close(shown.facts["f(x)"], f) and shown.facts["predicted class"] == scene.class_name(f)
    assert close(shown.facts["signed distance in feature space, f/‖w‖"], f / panel_fit(scene, 0).norm_w)


def test_the_replay_ends_at_svcs_dual():
    peer, facts = (
        svc(LINEAR, kernel="linear"),
        Shown(LINEAR.changed(options={"replay-frame": 999}), "replay").facts,
    )
    assert close(facts["dual"], np.abs(peer.dual_coef_).sum() - (peer.coef_**2).sum() / 2)
    assert close(facts["primal"], value(facts["dual"])) and facts["support vectors"] == str(
        len(peer.support_)
    )


def test_the_sweeps_curves():
    shown, X, y = Shown(MOONS, "sweep"), MOONS.points.X, MOONS.points.signs
    for n in (4, 6, 10):
        C = shown.trace("sweep-errors", "training")["x"][n]
        peer = svc(MOONS, C=C)
        scores = {"training": peer.score(X, y), "cross": cross_val_score(peer, X, y, cv=FOLDS).mean()}
        scores["test"] = peer.score(MOONS.test.X, MOONS.test.signs)
        assert {
            name: 1 - shown.trace("sweep-errors", name)["y"][n] / 100 for name in scores
        } == pytest.approx(scores)
        norm = (
            peer.dual_coef_ @ rbf_kernel(peer.support_vectors_, gamma=1) @ peer.dual_coef_.T
        ).item() ** 0.5
        measures = [
            len(peer.support_),
            norm,
            1 / norm,
            np.maximum(0, 1 - y * peer.decision_function(X)).mean(),
        ]
        assert [shown.traces(f"sweep-{k}")[0]["y"][n] for k in range(4)] == pytest.approx(
            measures, rel=1e-3, abs=1e-5
        )
        shares = [share for trace in shown.traces("sweep-paths")[:2] for share in trace["y"][n::20]]
        assert sum(shares) == pytest.approx(np.abs(peer.dual_coef_).sum() / C, abs=5e-3)


@pytest.mark.parametrize(
    ("along", "kernel", "C", "errors"),
    [
        ("gamma", "rbf", 100, [12.8, 15.6, 10.4, 8.8, 1.6, 0.4, 0]),
        ("C", "rbf(10)", 1, [11.6, 12, 11.6, 9.6, 8.8, 8, 4.4]),
    ],
)
def test_the_sweep_shows_the_ripley_rows(shared_data, along, kernel, C, errors):
    data = np.loadtxt(shared_data / "ripley_train.csv", delimiter=",", skiprows=1)
    scene = drawn(
        kernel=kernel, C=C, points=Points.of(data[:, :2], 2 * data[:, 2] - 1), options={"sweep": along}
    )
    strip = {
        value(words(button.children[1])): value(words(button.children[2]))
        for button in Shown(scene, "sweep").every(html.Button)
        if "thumbnail" in str(getattr(button, "className", ""))
    }
    assert [strip[10.0**power] for power in range(-2, 5)] == errors


def test_the_maps_cells_and_its_best():
    shown, X, y = Shown(MOONS, "grid"), MOONS.points.X, MOONS.points.signs
    cells = np.array(shown.traces("grid")[0]["z"])
    for r, c in [(0, 0), (4, 6), (9, 3), (7, 11)]:
        assert cells[r, c] == pytest.approx(
            100 - 100 * cross_val_score(svc(MOONS, C=COSTS[r], gamma=GAMMAS[c]), X, y, cv=FOLDS).mean()
        )
    best = cells[COSTS.index(value(shown.facts["C"])), GAMMAS.index(value(shown.facts["γ"]))]
    assert best == pytest.approx(cells.min()) and shown.facts["lowest error"] == f"{best:.1f}%"


def test_the_truth():
    shown, peer, fresh = Shown(MOONS, "truth"), svc(MOONS), generated("moons", size=10_000, seed=5).points
    assert value(shown.facts["true error"]) == pytest.approx(
        100 - 100 * peer.score(fresh.X, fresh.signs), abs=0.6
    )
    assert [list(map(int, row[1:])) for row in shown.table()[1:]] == confusion_matrix(
        MOONS.test.signs, peer.predict(MOONS.test.X)
    ).tolist()
    assert close(
        shown.trace("roc", "area")["name"].split()[-1],
        roc_auc_score(MOONS.test.signs, peer.decision_function(MOONS.test.X)),
        3,
    )
    assert "edited" not in shown.text
    assert "refer to the generator" in Shown(MOONS.changed(points=fresh), "truth").text


def test_in_3d_the_planes_are_the_levels_of_f_and_the_boundary_lies_on_plane_and_cone():
    scene = drawn("rings", "quadratic")
    shown, peer = Shown(scene, "lift"), svc(scene, kernel="poly", degree=2, coef0=0)

    def phi(X):
        return np.column_stack([X[:, 0] ** 2, 2**0.5 * X[:, 0] * X[:, 1], X[:, 1] ** 2])

    def places(name):
        rows = np.array([shown.trace("lift", name)[axis] for axis in "xyz"], float).T
        return rows[~np.isnan(rows).any(axis=1)]

    w, b, curve = peer.dual_coef_[0] @ phi(peer.support_vectors_), peer.intercept_[0], places("boundary")
    for name, level in {"f = 0": 0, "f = −1": -1, "f = +1": 1}.items():
        assert len(places(name)) > 3 and np.abs(places(name) @ w + b - level).max() < 1e-4
    assert len(curve) > 50 and np.abs(curve @ w + b).max() < 2e-3
    np.testing.assert_allclose(curve[:, 1] ** 2, 2 * curve[:, 0] * curve[:, 2], atol=1e-12)
    np.testing.assert_allclose(places("support vector"), phi(peer.support_vectors_))


def test_explicit_features_by_hand():
    shown = Shown(placed([[1, 2, 1], [3, -1, -1]], "poly(degree=2)"), "features")
    names, x, z, _, w = zip(*shown.table()[1:], strict=True)
    assert names == ("1", "√2·x₁", "√2·x₂", "x₁²", "√2·x₁x₂", "x₂²")
    assert x == ("1", "1.414", "2.828", "1", "2.828", "4")
    assert shown.facts["⟨φ(x), φ(z)⟩"] == shown.facts["k(x, z)"] == "4"
    alpha = 2 / (36 + 121 - 2 * 4)
    assert list(map(value, w)) == pytest.approx(
        [alpha * (value(a) - value(b)) for a, b in zip(x, z, strict=True)], rel=2e-3
    )
    assert (
        shown.facts["the boundary: a hyperbola"]
        == "−0.107 x₁² + 0.134 x₁x₂ + 0.0403 x₂² − 0.0537 x₁ + 0.0805 x₂ + 0.57 = 0"
    )


def test_the_gram_view_orders_by_class_and_finds_the_rank():
    scene = drawn(kernel="poly(degree=2)", size=600)
    shown = Shown(scene, "gram")
    (heat,) = shown.traces("gram")
    X = scene.points.X[heat["meta"]["pairs"]]
    assert (np.diff(scene.points.signs[heat["meta"]["pairs"]]) >= 0).all()
    np.testing.assert_allclose(heat["z"], (X @ X.T + 1) ** 2, atol=1e-3)
    assert shown.facts["rank"] == "6 of 250" and "sample of 250 of the 600" in shown.text


def test_the_memory_table_by_hand():
    shown = Shown(
        placed([[0, 0, 1], [1, 0, -1], [2, 0, -1], [3, 0, -1]], options={"memory-m": 2, "memory-d": 1}),
        "memory",
    )
    assert shown.table()[1:] == [
        ["primal", "m·n = 5,500", "n + 1 = 56"],
        ["kernel", "m² = 10,000", "(d + 1)·|SV| + 1 = 551"],
    ]


def test_the_feature_table_of_cat_car_bat_bar():
    (_, *names), *rows = Shown(placed([]), "strings").table()
    table = {
        word: {u: cell for u, cell in zip(names, cells, strict=True) if cell != "0"} for word, *cells in rows
    }
    assert table == {
        word: {word[:2]: "λ²", word[::2]: "λ³", word[1:]: "λ²"} for word in ("cat", "car", "bat", "bar")
    }


@pytest.mark.parametrize("normalised", [False, True])
def test_a_new_string_is_classified_as_the_estimator_would(normalised):
    from core import SVM

    scene = placed([], strings={"normalised": normalised, "C": 10}, options={"new-string": "cart"})
    model = SVM("normalized(subsequence)" if normalised else "subsequence", 10).fit(
        scene.strings.texts, scene.strings.labels
    )
    assert close(Shown(scene, "strings").facts["f"], model.decision_function(["cart"])[0], 3)
