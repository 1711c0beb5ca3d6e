"""The views under each task."""

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_score
from sklearn.svm import SVC, SVR, OneClassSVM

from explorer.data.train_test_split import with_split
from explorer.plane.models import panel_model
from explorer.scene.points import Points
from explorer.scene.sources import Split
from explorer.views import VIEWS
from explorer.views.tuning.grid_search import C_VALUES, GAMMA_VALUES
from tests.explorer.frame_marks import layer_marks
from tests.explorer.page import frame_of, strict_json
from tests.explorer.scenes import MARKUP, TABLE_VIEWS, kernel_for, set_up, value
from tests.explorer.views.shown import Shown

PEER = {"gamma": 1, "tol": 1e-9}
TASKS = {
    "ν": ("overlapping", {"formulation": "nu-svm", "nu": 0.95}),
    "balanced": ("unbalanced", {"class_weight": "balanced"}),
    "one-vs-one": ("three", {"formulation": "nu-svm", "nu": 0.8}),
    "one-vs-rest": ("three", {"multiclass": "ovr"}),
    "pair": ("three", {"pair": [1, 2]}),
    "one against the rest": ("three", {"multiclass": "ovr", "pair": [-1, 0]}),
    "ε-regression": ("sine", {}),
    "ν-regression": ("sine", {"formulation": "nu-svm", "nu": 0.95}),
    "one class": ("arc", {}),
}
EXPLORED = [name for name, view in VIEWS.items() if view.group and name != "multipliers"]


def under(task, view):
    generator, panel = TASKS[task]
    if task == "ν" and view in TABLE_VIEWS:  # Its table has unequal classes, which limit ν
        panel = panel | {"nu": 0.7}
    scene = set_up(generator, kernel=kernel_for(view), **panel)
    scene = scene.with_data(with_split(scene.data, Split(share=0.2)))
    return scene.with_changes(view=view, selected=scene.points.id[:2], classes=[MARKUP] * len(scene.classes))


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("view", EXPLORED)
def test_a_view_shows_its_figure_or_offers_the_way_to_it(view, task):
    shown = Shown(under(task, view), view)
    for _ in range(2):  # The task may need one step, and the data another.
        if not VIEWS[view].suits(shown.scene):
            assert "This view" in shown.text
            shown = shown.after(next(control.name for control in shown.controls if control.name != "tab"))
    assert shown.main_figures and not shown.problems and "nan" not in shown.text.lower().split()
    assert "<img" not in str(shown.main_figures)
    assert strict_json(shown.reply) and strict_json(frame_of(shown.scene))


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("count", [0, 1, 2, 4])
def test_a_few_points_give_content_or_a_cause_in_every_view(task, count):
    for view in VIEWS:
        scene = under(task, view)
        scene = scene.with_changes(
            points=Points.from_arrays(
                scene.points.X[:count], scene.points.targets[:count], scene.points.ids[:count]
            ),
            selected=[],
        )
        assert Shown(scene, view).blocks and strict_json(frame_of(scene))


def test_the_views_that_have_a_meaning_need_no_switch():
    suited = {task: {view for view in EXPLORED if VIEWS[view].suits(under(task, view))} for task in TASKS}
    assert suited["ν"] == set(EXPLORED) - set(TABLE_VIEWS)
    assert suited["pair"] == suited["ν"] - {"samples"}  # which needs a generator of two classes
    assert suited["ε-regression"] >= {"sweep", "grid", "account", "probe", "replay"}
    assert suited["one class"] >= {"sweep", "account", "probe", "replay"}
    assert suited["one-vs-one"] >= {"sweep", "grid", "probe", "truth", "probabilities"}


def test_the_confusion_matrix_and_the_roc_curves_of_many_classes():
    scene = set_up("three", size=150, kernel="linear", C=0.1)
    shown, X, y = Shown(scene, "truth"), scene.points.X, scene.points.targets
    peer = SVC(kernel="linear", C=0.1, tol=1e-9, break_ties=True).fit(X, y)
    assert shown.traces("confusion")[0]["z"] == confusion_matrix(y, peer.predict(X)).tolist()
    for n, (name, *_, area, _, _) in enumerate(shown.table()[1:]):
        assert value(area) == pytest.approx(roc_auc_score(y == n, peer.decision_function(X)[:, n]), abs=1e-3)
        assert shown.trace("roc", f"{name}, area {area}")


def test_the_panels_roc_curves_are_overlaid():
    shown = Shown(set_up("moons").with_changes(panels=[{"kernel": "linear"}, {"C": 100}]), "truth")
    first, second = (value(shown.trace("roc", f"panel {n}")["name"].split()[-1]) for n in (1, 2))
    assert 0.5 < first < second


def test_the_sweep_along_nu_has_nu_between_its_two_shares():
    shown = Shown(set_up("moons", formulation="nu-svm"), "sweep")
    above, below = (shown.trace("sweep-shares", name) for name in ("support vectors", "margin errors"))
    assert above["x"][-1] == 1 and (np.array(below["y"]) - 1e-9 <= below["x"]).all()
    assert (np.array(above["y"]) + 1e-9 >= above["x"]).all()
    assert shown.after("sweep-shares", (5,)).scene.panel.nu == 0.3


def test_the_sweep_and_the_map_cross_validate_regression_and_many_classes():
    curve, blobs = set_up("sine", C=1), set_up("three")
    x, y = curve.points.X[:, :1], curve.points.X[:, 1]
    folds = list(StratifiedKFold(5, shuffle=True, random_state=0).split(x, 0 * y))
    rmse = -cross_val_score(
        SVR(epsilon=0.2, **PEER), x, y, cv=folds, scoring="neg_root_mean_squared_error"
    ).mean()
    sweep = Shown(curve, "sweep").trace("sweep-errors", "cross-validated")
    assert sweep["y"][sweep["x"].index(1)] == pytest.approx(rmse, abs=1e-5)
    cell = C_VALUES.index(1), GAMMA_VALUES.index(1)
    assert np.array(Shown(curve, "grid").traces("grid")[0]["z"])[cell] == pytest.approx(rmse, abs=1e-5)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    score = cross_val_score(
        SVC(break_ties=True, **PEER), blobs.points.X, blobs.points.targets, cv=folds
    ).mean()
    assert np.array(Shown(blobs, "grid").traces("grid")[0]["z"])[cell] == pytest.approx(100 - 100 * score)


def test_a_cell_of_the_map_turns_a_nu_svm_into_that_c_svm():
    panel = Shown(set_up("moons", formulation="nu-svm"), "grid").after("grid", (4, 6)).scene.panel
    assert (panel.formulation, panel.C, panel.kernel) == ("c-svm", 1, "rbf(gamma=1)")


def test_the_kkt_table_of_regression_and_of_one_class():
    header, *rows = Shown(set_up("sine"), "account").table()
    for row in (dict(zip(header, row, strict=True)) for row in rows):
        side = np.sign(round(abs(value(row["y − f"])) - 0.2, 6))
        assert (row["α is"], row["position"]) == [
            ("free", "on its edge"),
            ("C", "outside"),
            ("0", "in the tube"),
        ][int(side)]
    header, *rows = Shown(set_up("cloud"), "account").table()
    kinds = {(value(row[1]) < 0, *row[4:6]) for row in rows}
    assert kinds == {(True, "1", "outlier"), (False, "free", "on boundary"), (False, "0", "inside")}


def test_a_pairs_points_keep_their_numbers():
    scene = set_up("three", pair=[1, 2])
    numbers = [int(row[0]) for row in Shown(scene, "account").table()[1:]]
    assert len(numbers) == 8 and set(scene.points.targets[np.array(numbers) - 1]) == {1, 2}


def test_the_probe_under_each_task():
    at = {"probe": [0.5, 0.25]}
    curve, cloud = (set_up(name).with_changes(options=at) for name in ("sine", "cloud"))
    regressed = SVR(C=10, epsilon=0.2, **PEER).fit(curve.points.X[:, :1], curve.points.y).predict([[0.5]])
    enclosed = OneClassSVM(nu=0.2, **PEER).fit(cloud.points.X).decision_function([at["probe"]])
    for scene, (f,), sign, constant in ((curve, regressed, 1, "b"), (cloud, enclosed, -1, "ρ")):
        facts = Shown(scene, "probe").facts
        assert value(facts["f(x)"]) == pytest.approx(f, abs=1e-3)
        assert value(facts["sum of the bars"]) + sign * value(facts[constant]) == pytest.approx(f, abs=2e-3)
    shown = Shown(set_up("three").with_changes(options={"probe": [1, -0.5]}), "probe")
    assert shown.facts["predicted class"] == "C" and [row[2] for row in shown.table()[2:]] == ["C", "C"]


@pytest.mark.parametrize("task", ["ν", "pair", "ε-regression", "ν-regression", "one class"])
def test_the_replay_ends_at_the_panels_answer(task):
    generator, panel = TASKS[task]
    scene = set_up(generator, size=21, C=1, **panel).with_changes(options={"replay-frame": 999})
    facts, fit = Shown(scene, "replay").facts, panel_model(scene, 0).machine
    assert value(facts["primal"]) == value(facts["dual"]) == pytest.approx(fit.primal, rel=1e-3)


def test_the_probabilities_view_has_the_sigmoid_of_the_plane():
    scene = set_up("overlapping", size=400, kernel="linear", C=1).with_changes(view="probabilities")
    shown = Shown(scene, "probabilities")
    sigmoid, seen = shown.trace("sigmoid", "Platt"), shown.traces("reliability")[1]
    slope, intercept = value(shown.facts["A"]), value(shown.facts["B"])
    assert sigmoid["y"] == pytest.approx(
        1 / (1 + np.exp(-slope * np.array(sigmoid["x"]) - intercept)), abs=0.005
    )
    assert seen["y"] == pytest.approx(seen["x"], abs=0.2)
    names = [mark.text for mark in layer_marks(frame_of(scene), "probability") if mark.kind == "label"]
    assert names == ["10%", "50%", "90%"]


@pytest.mark.parametrize(
    ("title", "classes"), [("iris", 3), ("wine", 3), ("digits", 10), ("breast_cancer", 2)]
)
def test_real_data_opens_with_all_its_classes(title, classes):
    scene = Shown(set_up("moons"), "data").after("Source", "bundled").after("Data set", title).scene
    assert len(scene.classes) == len(set(scene.points.target)) == classes
    assert value(dict(frame_of(scene).statistics)["training error"]) < 35


def test_a_table_changes_its_task_in_the_sheet():
    shown = Shown(set_up("moons"), "data").after("Source", "bundled").after("Data set", "iris")
    regressing = shown.after("Task", "regress").after("Input", "sepal width (cm)")
    assert regressing.scene.mode == "regress" and regressing.scene.axes[0].startswith("sepal width")
    assert regressing.after("Task", "classify").after("Classes", "two").scene.classes == (
        "setosa",
        "versicolor",
    )


def test_the_points_sheet_weighs_a_point_and_removes_a_class():
    shown = Shown(set_up("pinwheel", size=8), "points").after("Weight of point 3", "2,5")
    scene = shown.after("remove-class", "1").scene
    assert (scene.classes, scene.points.target[:3]) == (("A", "B", "C"), (0, 1, 2))
    assert scene.points.weight == (1, 2.5, 1, 1, 1, 1)


def test_a_classs_weight_and_a_shown_pair_follow_it_when_another_class_goes():
    scene = set_up("pinwheel", class_weight=[1, 50, 1, 2], pair=[1, 2])
    panel = Shown(scene, "points").after("remove-class", "0").scene.panel
    assert (panel.class_weight, panel.pair) == ((50, 1, 2), (0, 1))
    assert Shown(scene, "points").after("remove-class", "2").scene.panel.pair is None


def test_points_that_have_lost_a_class_stay_with_their_table():
    iris = Shown(set_up("moons"), "data").after("Source", "bundled").after("Data set", "iris").scene
    shown = Shown(Shown(iris, "points").after("remove-class", "0").scene, "data").after(
        "Set aside for testing", "0.2"
    )
    assert (len(shown.scene.points), len(shown.scene.test)) == (80, 20)
    assert shown.scene.table.classes == ("versicolor", "virginica")


def test_a_third_class_on_generated_points_has_its_confusion_matrix():
    shown = Shown(set_up("moons").with_changes(classes=[*"abc"]), "truth")
    assert len(shown.traces("confusion")[0]["z"]) == 3 and "Bayes error" not in shown.facts
