"""Exercises of the kinds that textbooks set, worked in the page as a student would.

Each answer is checked against scikit-learn, or against arithmetic that is written out here.
"""

import csv
import re

import numpy as np
import pytest
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from sklearn.datasets import load_digits, load_wine
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import confusion_matrix
from sklearn.metrics.pairwise import laplacian_kernel, rbf_kernel
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core.datasets import read_messages
from core.kernels import parse_kernel
from explorer.views.baselines.sample_trials import Sampler
from explorer.views.feature_space.landmarks import read_landmarks
from tests.explorer.scenes import drawn, placed, value
from tests.explorer.tables import bundled

SIX = np.array([[1, 1, -1], [0, 3, -1], [-1, 0, -1], [4, 2, 1], [5, 5, 1], [6, 1, 1]])
RING = np.array([[0, 0, -1], [1, 0, -1], [0, -1, -1], [2, 1, 1], [-2, 0, 1], [0, 2, 1], [1, -2, 1]])
XOR = np.array([[1, 1, -1], [-1, -1, -1], [1, -1, 1], [-1, 1, 1]])
HARD = {"C": 1e8, "tol": 1e-10}


def vector(text):
    return [value(entry.strip()) for entry in text.strip("()").split(",")]


def points_of(page):
    points = page.scene["points"]
    return np.column_stack([points["x"], points["y"]]), np.array(points["target"])


def alphas(page):
    return {int(number) - 1: text for number, *_, text in page.table()[1:]}


def test_the_maximum_margin_line_in_fractions(page):
    peer = SVC(kernel="linear", **HARD).fit(SIX[:, :2], SIX[:, 2])
    assert [*peer.coef_[0], *peer.intercept_] == pytest.approx([3 / 5, 1 / 5, -9 / 5])
    page.open(placed(SIX, C=0.01)).act("view", "solution").press("Hard margin (C = ∞)")
    facts = page.facts()
    assert re.match(r"\(3/5,\s1/5\)", facts["w"]) and facts["b"].startswith("−9/5")
    assert facts["margin 1/‖w‖"].startswith("√10/2")
    assert alphas(page) == {0: "1/5", 3: "1/5"}
    assert "f(x) = 0.6x₁ + 0.2x₂ − 1.8" in page.text('[data-panel="0"]')

    page.press("Copy as TeX").shows("copied", "#messages")
    page.js("document.body.append(Object.assign(document.createElement('textarea'), {id: 'sheet'}))")
    page.find("#sheet").send_keys(Keys.CONTROL, "v")
    assert "frac{9}{5}" in page.find("#sheet").get_property("value")
    assert page.act("undo").scene["panels"][0]["C"] == 0.01


def test_a_typed_line_and_the_constraints_that_it_breaks(page):
    page.open(placed(SIX, C=2, view="challenge")).type("your w", "1/2, 1/2").type("your b", "-2")
    slack = np.maximum(0, 1 - SIX[:, 2] * (SIX[:, :2] @ [0.5, 0.5] - 2))
    assert slack.tolist() == [0, 0.5, 0, 0, 0, 0]
    for _ in range(2):
        tables = [page.table(index) for index in range(2)]
        (broken,) = (rows for rows in tables if rows[0][0] == "point")
        assert [(row[0], value(row[-1])) for row in broken[1:]] == [("2", 0.5)]
        assert page.facts()["your line"] == "f(x) = 0.5x₁ + 0.5x₂ − 2"
        assert f"{0.25 + 2 * slack.sum():g}" in page.text()
        page.reload()


def test_typed_multipliers_against_the_optimum(page):
    page.open(placed(SIX, C=10, view="multipliers")).type("Or type α₁ to α₆", "1/10, 0, 0, 1/10, 0, 0")
    w = 0.1 * (SIX[3, :2] - SIX[0, :2])
    facts = page.facts()
    assert vector(facts["w = Σ αᵢyᵢxᵢ"]) == pytest.approx(w)
    assert f"{0.2 - w @ w / 2:g}" in page.text("#chart-gap")
    assert "Σ αᵢyᵢ is −0.1, but it must be 0" in page.type("Or type α₁ to α₆", "0.2 0 0 0.1 0 0").text()


def test_xor_with_the_full_quadratic_kernel_and_its_gram_matrix(page):
    page.open(placed(XOR, C="inf", view="gram"))
    Select(page.find('[data-panel="0"] select')).select_by_visible_text("Full quadratic (1 + ⟨x, z⟩)²")
    K = (1 + XOR[:, :2] @ XOR[:, :2].T) ** 2
    assert [list(map(value, row[1:])) for row in page.settle().table()[1:]] == K.tolist()
    # By symmetry all α are equal, and y·f = α·(9 + 1 − 1 − 1) must be 1.
    assert alphas(page.act("view", "solution")) == dict.fromkeys(range(4), "1/8")


def test_a_feature_map_of_two_components(page):
    page.open(placed(RING, C="inf")).act("view", "map").press("Type my own map")
    page.type("φ(x) =", "x1^2 + x2^2 - x1, x1*x2")
    x1, x2, y = RING.T
    mapped = np.column_stack([x1**2 + x2**2 - x1, x1 * x2])
    peer = SVC(kernel="linear", **HARD).fit(mapped, y)
    facts = page.facts()
    assert [*vector(facts["w"]), value(facts["b"])] == pytest.approx(
        [*peer.coef_[0], *peer.intercept_], abs=5e-3
    )

    kernel = page.scene["panels"][0]["kernel"]
    page.control("φ(x) =").send_keys(" + y")
    assert page.shows("There is no “y”") and page.text("#pane mark") == "y"
    assert page.reload().value("φ(x) =").endswith("x1*x2 + y")
    assert page.scene["panels"][0]["kernel"] == kernel


def test_a_feature_map_of_three_components_is_a_lift_that_follows_a_drag(page):
    page.reduce_motion().open(placed(RING, "mapped(linear, [x1, x2, x1^2 + 2*x2^2])", C=5, view="map"))
    before = page.pixels_in_3d()
    page.drag((0, 2), (0.5, 1.5))
    X, y = points_of(page)
    peer = SVC(kernel="linear", C=5, tol=1e-10).fit(np.column_stack([X, X**2 @ [1, 2]]), y)
    assert vector(page.facts()["w"]) == pytest.approx(peer.coef_[0], abs=5e-3)
    assert page.pixels_in_3d()[5] != before[5]


def test_points_on_a_line_and_two_landmarks(page):
    facts = page.open().act("view", "map").facts()
    # The classes end at x² = 4 and begin at x² = 9, so the margin is 2.5.
    assert (vector(facts["w"]), value(facts["b"])) == ([0, -1 / 2.5], 6.5 / 2.5)

    def landmarks():
        return np.array(read_landmarks(parse_kernel(page.scene["panels"][0]["kernel"])))

    page.press("Two landmarks")
    page.drag(landmarks()[0, 1:], (0.3, 1.4))
    gamma, centres = landmarks()[0, 0], landmarks()[:, 1:]
    assert centres[0] == pytest.approx([0.3, 1.4], abs=0.06)
    X, y = points_of(page)
    peer = SVC(kernel="linear", C=10, tol=1e-10).fit(rbf_kernel(X, centres, gamma=gamma), y)
    assert vector(page.facts()["w"]) == pytest.approx(peer.coef_[0], rel=0.01)


def test_a_difference_of_kernels_is_no_kernel(page):
    page.open(drawn(size=20, view="formula")).type("k(x, z) =", "rbf(gamma=1) - rbf(gamma=3)")
    X, _ = points_of(page)
    K = rbf_kernel(X, gamma=1) - rbf_kernel(X, gamma=3)
    facts = page.press("Show the proof").facts()
    assert value(facts["smallest"]) == pytest.approx(np.linalg.eigvalsh(K)[0], rel=0.01)
    rows = [int(number) - 1 for number in facts["points"].split(", ")]
    assert len(rows) == 2 and np.linalg.eigvalsh(K[np.ix_(rows, rows)])[0] < 0
    text = page.act("view", "formula").type("k(x, z) =", "1/norm(x - z)").text()
    assert "must be finite" in text and "valid kernel" not in text
    while page.scene["panels"][0]["kernel"] != "rbf(gamma=1)":
        page.act("undo")
    assert page.value("k(x, z) =") == "rbf(gamma=1)" and not page.all("#pane .problem")


def test_the_laplacian_kernel(page):
    scene = drawn(size=30, view="solution")
    Select(page.open(scene).find('[data-panel="0"] select')).select_by_visible_text("Laplacian")
    peer = SVC(kernel=lambda A, B: laplacian_kernel(A, B, gamma=1), C=10, tol=1e-10)
    peer.fit(scene.points.X, scene.points.signs)
    assert sorted(alphas(page.settle())) == sorted(peer.support_)
    assert value(page.facts()["b"]) == pytest.approx(peer.intercept_[0], abs=1e-4)


def test_choosing_C_by_ten_fold_cross_validation(page):
    scene = drawn("overlapping", "linear")
    page.open(scene).act("view", "sweep").press("Your own values")
    page.type("Values of C", "0.003, 0.3, 30").type("Folds", "10")
    saved = page.downloaded(lambda: page.press("Save as CSV")).read_text(encoding="utf-8-sig")
    X, y = scene.points.X, scene.points.signs
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    rows = list(csv.DictReader(saved.splitlines()))
    for row, cells, C in zip(rows, page.reload().table()[1:], (0.003, 0.3, 30), strict=True):
        peer = SVC(kernel="linear", C=C, tol=1e-10)
        error = 1 - cross_val_score(peer, X, y, cv=folds).mean()
        assert float(row["CV error (%)"]) == pytest.approx(100 * error)
        assert cells[2] == f"{round(60 * error)} ({error:.1%})"
        assert int(row["support vectors (count)"]) == len(peer.fit(X, y).support_)
    assert page.press("Use ★").scene["panels"][0]["C"] == float(
        min(rows, key=lambda r: float(r["CV error (%)"]))["C"]
    )
    assert "61 training points" in page.tap(0, 2).text()


def test_the_svm_against_the_perceptron_over_many_samples(page):
    scene = drawn("separable", "linear", "inf", view="samples")
    page.open(scene).type("Points in each", "6").type("Samples", "12")
    sampler = Sampler.from_scene(scene)
    fits = [SVC(kernel="linear", **HARD).fit(*sampler.sample(6, number)) for number in range(12)]
    errors = [1 - fit.score(sampler.pool.test_X, sampler.pool.test_y) for fit in fits]
    assert page.table()[-1][2] == f"{np.mean(errors):.1%} ± {np.std(errors, ddof=1):.1%}"
    assert len(page.type("Samples", "2").press("Learning curve").table()) == 8


def test_the_confusion_matrix_of_the_wines_on_all_columns(page):
    scene = bundled("wine", share=0.4).with_changes(view="truth", panels=[{"kernel": "linear", "C": 0.01}])
    X, y = load_wine(return_X_y=True)
    training, test = scene.points.ids, scene.test.ids
    peer = make_pipeline(StandardScaler(), SVC(kernel="linear", C=0.01, tol=1e-10, break_ties=True))
    expected = confusion_matrix(y[test], peer.fit(X[training], y[training]).predict(X[test])).tolist()
    assert page.open(scene).traces("confusion")[0]["z"] != expected
    assert page.press("Use all 13 columns").traces("confusion")[0]["z"] == expected


def test_one_against_seven_in_handwriting(page):
    scene = bundled("digits", share=0.3, classes=("1", "7")).with_changes(view="images")
    X, y = load_digits(return_X_y=True)
    peer = SVC(kernel="linear", C=10, tol=1e-10).fit(X[scene.points.ids] / 16, y[scene.points.ids])
    assert value(page.open(scene).facts()["support vectors"]) == len(peer.support_)

    left, top, right, bottom = page.box(".drawing-pad")
    corners = [(0.2, 0.2), (0.8, 0.2), (0.4, 0.9)]
    start, *way = [(round(left + x * (right - left)), round(top + y * (bottom - top))) for x, y in corners]
    assert "The SVM says: 7" in page.pointer(start, "down", *way, "up").text()
    assert "The SVM says: 7" in page.reload().text()
    assert not page.act("undo").find(".drawing-pad path").get_attribute("d")

    page.js("document.querySelector('.drawing-pad').focus()")
    page.keys(Keys.ARROW_UP * 5).keys(Keys.ARROW_DOWN * 10, holding=[Keys.SHIFT])
    assert "The SVM says: 1" in page.text()

    page.pointer(page.pixel(*scene.points.X[0]))
    page.until(lambda: page.find(".point-image").is_displayed(), "the point's image")
    assert not page.pointer((5, 5)).find(".point-image").is_displayed()


def test_a_spam_filter(page):
    _, *rows = csv.reader(read_messages().splitlines())
    peer = make_pipeline(CountVectorizer(), SVC(kernel="linear", C=10, tol=1e-10)).fit(
        *zip(*rows, strict=True)
    )
    example = page.open().scene["points"]
    page.act("view", "words")
    for message in ("Claim your free prize now", "See you at the lecture"):
        (f,) = peer.decision_function([message])
        page.type("Type a message", message, enter=False).shows(
            f"The SVM says: {peer.predict([message])[0]} "
        )
        assert value(page.settle().table()[-1][-1]) == pytest.approx(f, rel=0.01)
    assert page.click('[data-action="close-pane"]').scene["points"] == example
