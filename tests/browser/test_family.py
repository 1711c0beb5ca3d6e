"""Many classes, weights, ν, regression, one class and probabilities, as a user reaches them."""

import numpy as np
import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select
from sklearn.datasets import make_blobs
from sklearn.svm import SVC, SVR, OneClassSVM

from explorer.ui.style import THEMES, TINTS
from tests.explorer.plane.test_tasks import PINWHEEL
from tests.explorer.scenes import placed, set_up, value


def choose(page, path, title, index=0):
    """In a panel's folded options."""
    select = page.find(f'[data-panel="{index}"] .options [name="{path}"]')
    if not select.is_displayed():
        page.click(f'[data-panel="{index}"] .icon-options')
    Select(select).select_by_visible_text(title)
    return page.settle().keys(Keys.ESCAPE)


def class_of(colour):
    """The class whose colour, thinned with white, this is."""
    ways = 255 - np.array([colour, *(list(bytes.fromhex(THEMES["light"][name][1:])) for name in TINTS[:10])])
    ways = ways / np.linalg.norm(ways, axis=1, keepdims=True)
    return int((ways[1:] @ ways[0]).argmax())


def shown(page, selector):
    return [node for node in page.all(selector) if node.is_displayed()]


def arrays(page):
    points = page.scene["points"]
    return np.column_stack([points["x"], points["y"]]), np.array(points["target"]), np.array(points["weight"])


def pasted(page, *columns):
    return page.open().paste("\n".join("\t".join(map(str, row)) for row in zip(*columns, strict=True)))


def test_the_first_screen_has_only_the_task_and_the_folded_options_more(page):
    page.resize(1024, 768)
    page.open()
    assert len(shown(page, "#bar .chip")) == 2 and not shown(
        page, ".icon-weigh, .icon-more, .caption, .options"
    )
    assert [node.get_attribute("data-symbol") for node in page.all(".parameter")] == ["C", "γ"]
    for scene in None, set_up("three"), set_up("ten"):
        assert (page.follow(scene) if scene else page).box("#bar")[3] < 50, "the bar has one row"


def test_ten_classes_have_their_colours_on_the_plane(page):
    scene = set_up("ten", size=10)
    page.open(scene)
    assert [class_of(page.colour(*place)) for place in scene.points.X] == list(range(10))
    assert (
        len(
            {
                page.js("return getComputedStyle(arguments[0], '::before').clipPath", chip)
                for chip in shown(page, "#bar .chip")
            }
        )
        == 10
    )


def test_a_class_is_added_filled_undone_and_kept_through_a_reload(page):
    page.open().act("task", "many")
    assert page.statistics()["machines"] == "3" and page.text(".caption") == "One-vs-one"
    page.act("add-class").tap(2.5, 1.2).tap(2.6, 1.4)
    assert page.statistics()["machines"] == "6" and class_of(page.colour(2.8, 1.1)) == 3
    assert page.reload().statistics()["machines"] == "6" and "D" in page.text("#legend").split()
    page.act("task", "two").shows("other classes are removed", "#messages")
    assert page.act("undo").statistics()["machines"] == "6"
    page.keys("4").act("task", "two").tap(-2.5, 1.2)
    assert page.scene["points"]["target"][-1] == 1, "the chosen class has gone"


def test_the_two_schemes_side_by_side_and_a_pair_with_its_views(page):
    page.open(set_up("row", kernel="linear", C=1)).act("add-panel")
    choose(page, "multiclass", "One-vs-rest", 1)
    assert value(page.statistics(0)["training error"]) < value(page.statistics(1)["training error"])
    page.click('[data-panel="1"] [data-action="remove-panel"]').act("view", "duality").press("C against B")
    assert page.text(".caption") == "C against B" and page.statistics()["support vectors"].endswith("of 40")
    assert page.facts()["dual value"] == page.facts()["primal value"]
    page.click(".caption button").shows("Choose which")


def test_ties_are_hatched_and_the_probe_tells_how_they_are_settled(page):
    page.open(PINWHEEL.with_changes(window={"x": [-3, 3], "y": [-2, 2]}))
    left, top = page.pixel(-0.05, 0.05)
    hatched = page.screenshot().crop((left, top, left + 14, top + 14)).convert("L").getextrema()[0]
    page.act("view", "probe").tap(0.1, 0.05).shows("The votes tie")
    winner = "abc".index(page.facts()["predicted class"])
    page.click('[data-action="close-pane"]').act("layer", "ties").act("layer", "boundary").keys(Keys.ESCAPE)
    assert (
        page.screenshot().crop((left, top, left + 14, top + 14)).convert("L").getextrema()[0] > hatched + 30
    )
    assert class_of(page.colour(0.1, 0.05)) == winner


def test_a_pair_is_lifted_with_its_own_points(page):
    page.reduce_motion().open(set_up("three", size=30, kernel="quadratic", pair=[1, 2])).press(
        "3D", "#panels"
    )
    assert sorted(page.pixels_in_3d()) == [id for id in range(30) if id % 3]


def test_the_gallerys_iris_with_four_kernels_and_its_confusion_matrix(page):
    page.open().act("sheet", "data").press("Real data").press("Iris")
    page.choose("Horizontal", "sepal length").choose("Vertical", "sepal width").keys(Keys.ESCAPE).act(
        "compare"
    )
    (X, y, _), peer = arrays(page), SVC(C=10, gamma=1, tol=1e-8, break_ties=True)
    assert page.statistics(3)["training error"] == f"{1 - peer.fit(X, y).score(X, y):.1%}"
    page.act("view", "truth")
    assert page.traces("confusion")[0]["z"][0] == [50, 0, 0] and page.text("#chart-roc").count("area") == 3


def test_the_gallerys_ties(page):
    X, y = make_blobs(random_state=27)
    pasted(page, ["a", *X[:, 0]], ["b", *X[:, 1]], ["class", *y]).keys(Keys.ESCAPE)
    Select(page.find("[data-panel] select")).select_by_value("linear")
    page.settle().type(page.parameter("C"), "1")
    peers = [SVC(kernel="linear", tol=1e-8, break_ties=how).fit(X, y) for how in (True, False)]
    places = np.random.default_rng(0).uniform(X.min(axis=0), X.max(axis=0), (20_000, 2))
    tied = places[peers[0].predict(places) != peers[1].predict(places)]
    deepest = tied[np.diff(np.sort(peers[0].decision_function(tied))[:, 1:]).argmax()]
    page.act("view", "probe").type("x₁", str(deepest[0])).type("x₂", str(deepest[1])).shows("The votes tie")
    assert page.facts()["predicted class"] == str(peers[0].predict([deepest])[0])


def test_the_gallerys_unbalanced_classes(page):
    page.open().act("sheet", "data").press("Unbalanced").keys(Keys.ESCAPE)
    Select(page.find("[data-panel] select")).select_by_value("linear")
    choose(page.settle().act("add-panel"), "class_weight", "By hand", 1)
    page.type(page.parameter("Weight of Class +1", 1), "10")
    X, y, _ = arrays(page)
    for index, weight in enumerate([1, 10]):
        called = SVC(kernel="linear", C=10, class_weight={1: weight}, tol=1e-8).fit(X, y).predict(X)
        assert page.statistics(index)["recall of Class +1"] == f"{called[y == 1].mean():.1%}"
    page.parameter("Weight of Class +1", 1, "range").send_keys(Keys.END)
    assert page.settle().text('[data-panel="1"] .caption') == "Class weights 1 : 100"
    assert choose(page, "class_weight", "Balanced", 1).text('[data-panel="1"] .caption') == "Balanced"
    assert page.act("undo").parameter("Weight of Class +1", 1).get_property("value") == "100"


def test_the_gallerys_weighted_samples_by_tool_keys_and_table(page):
    page.open(
        placed(
            [[-2, 0, -1], [-1, 1, -1], [0.5, 0, -1], [0, 0.5, 1], [1, -1, 1], [2, 1, 1]], "rbf(gamma=1)", 0.5
        )
    )
    x, y = page.pixel(0.5, 0)
    assert min(page.screenshot().getpixel((x + 13, y))) > 100
    page.click(".icon-options").press("Weigh single points", ".options").tap(0.5, 0).tap(0.5, 0).tap(0.5, 0)
    assert page.screenshot().getpixel((x + 13, y)) == (0, 114, 178), "the marker has grown"
    page.tap(0.5, 0, holding=Keys.SHIFT).pointer((x, y), "down", (x, y - 10), (x, y - 30), "up")
    assert arrays(page)[2][2] == 8 and arrays(page.act("undo"))[2][2] == 4
    page.keys("a").tap(2, 1).keys("]").act("sheet", "points").type("Weight of point 1", "0,25")
    page.type("Weight of point 2", "").shows("The weight of point 2 must be a number")
    X, y, weights = arrays(page)
    assert weights.tolist() == [0.25, 1, 4, 1, 1, 2]
    peer = SVC(C=0.5, gamma=1, tol=1e-8).fit(X, y, weights)
    assert page.statistics()["training error"] == f"{1 - peer.score(X, y):.1%}"


def test_nu_has_its_bounds_live_and_its_slider_ends_at_the_limit(page):
    scene = set_up("unbalanced", size=64, seed=1)
    choose(page.open(scene), "formulation", "ν-SVM")
    page.parameter("ν", kind="range").send_keys(Keys.END)
    assert (
        page.settle().parameter("ν").get_property("value") == "0.21875" and page.panel("status") == "optimal"
    )
    page.type(page.parameter("ν"), "0.3").shows("2·min(m₊, m₋)/m = 0.21875", "#messages")
    page.type(page.parameter("ν"), "0.15").drag(scene.points.X[0], (-1, -1), release=False)
    below, above = (value(page.statistics()[name][:-4]) for name in ("margin errors", "support vectors"))
    assert below <= 15 <= above and not page.all('[data-symbol="C"]')


def test_the_gallerys_regression_with_three_kernels(page):
    page.open().act("task", "regress").act("sheet", "data").press("Sine with outliers").keys(Keys.ESCAPE)
    page.tap(0, 1.6).type(page.parameter("ε"), "0.1")
    X = arrays(page)[0]
    peer = SVR(C=10, gamma=1, epsilon=0.1, tol=1e-8).fit(X[:, :1], X[:, 1])
    assert page.statistics()["support vectors"] == f"{len(peer.support_)} of 51"
    assert max(page.colour(3.3, peer.predict([[3.3]])[0])) < 140, "the curve"
    assert class_of(page.colour(3.3, peer.predict([[3.3]])[0] + 0.06)) == 0, "the tube"
    assert page.colour(3.3, peer.predict([[3.3]])[0] - 0.5) == (255, 255, 255)
    page.act("compare")
    assert value(page.statistics(0)["training RMSE"]) > value(page.statistics(3)["training RMSE"])
    choose(page, "formulation", "ν-regression", 3)
    assert value(page.statistics(3)["outside the tube"][:-4]) <= 20


def test_the_gallerys_one_class(page):
    page.open().act("task", "novelty").type(page.parameter("ν"), "0.1").tap(-2.5, 1.5)
    X = arrays(page)[0]
    f = OneClassSVM(nu=0.1, gamma=1, tol=1e-9).fit(X).decision_function(X)
    assert page.statistics()["outliers"] == f"{np.mean(f < -1e-5):.1%} ≤ ν"
    assert class_of(page.colour(1, 0.7)) == 0 and np.ptp(page.colour(2.8, -1)) < 8, (
        "blue inside, grey outside"
    )
    page.act("view", "truth").shows("needs two classes")
    page.press("Switch to two classes")
    assert page.scene["points"]["x"] == X[:, 0].tolist()


def test_probabilities_shade_the_plane_and_have_their_diagram(page):
    page.open(set_up("overlapping", size=200, kernel="linear", C=0.003))
    before = page.colour(2.3, 1.2)
    page.act("layer", "probability").keys(Keys.ESCAPE)
    assert page.colour(2.3, 1.2)[2] < before[2] - 20, "a small f can be a high probability"
    page.act("view", "probabilities")
    assert value(page.facts()["A"]) > 2 and page.text("#chart-reliability").count("forecast") == 1


@pytest.mark.parametrize("generator", ["pinwheel", "sine", "cloud"])
def test_a_link_and_a_picture_hold_the_task(page, generator):
    page.open(set_up(generator, formulation="nu-svm", nu=0.4, class_weight="balanced"))
    statistics, link = page.statistics(), page.act("link").find(".message.link input").get_property("value")
    assert "ν = 0.4" in page.act("picture").press("Kernel and C as title").press("SVG").downloaded(
        lambda: page.press("Save")
    ).read_text(encoding="utf-8")
    assert page.open(link=link[link.index("#") :]).statistics() == statistics


@pytest.mark.parametrize(("width", "height"), [(390, 844), (1024, 768), (1920, 1080)])
@pytest.mark.parametrize("view", [None, "probe"])
def test_the_long_names_around_nu_are_shown_whole(page, width, height, view):
    page.resize(width, height, mobile=width < 500)
    page.open(set_up("three", formulation="nu-svm", class_weight="balanced"))
    if view:
        page.act("view", view)
    cut = page.js("""
        const edge = document.querySelector(".side").getBoundingClientRect().right;
        return [...document.querySelectorAll(".statistics :is(dt, dd)")]
          .filter((own) => own.scrollWidth > own.clientWidth || own.getBoundingClientRect().right > edge)
          .map((own) => own.textContent)""")
    assert "support vectors, by weight, per machine" in page.statistics() and cut == []
