"""What the first release documents still holds. This file uses nothing else, and passes there too."""

import json
import math
import re
import subprocess
import sys
from contextlib import contextmanager
from urllib.request import urlopen

import numpy as np
import plotly.graph_objects as go
import pytest
from sklearn.datasets import make_moons
from sklearn.model_selection import GridSearchCV
from sklearn.svm import SVC

import explorer
from core import SVM, InputError, kernels

X, y = make_moons(80, noise=0.3, random_state=0)
COMMAND = [sys.executable, "-m", "explorer"]
TABLE = "height;mass;age;kind\n1,5;2;1;cat\n2;3;5;cat\n4;3;2;dog\n6;2;7;dog\n9;9;9;eel\n"
CHOICE = ["--label", "kind", "--classes", "dog", "cat", "--columns", "height", "mass"]
SCENE = {
    "version": 1,
    "points": {"x": [-1, 0.5, 2], "y": [0, -1, 1], "label": [-1, 1, 1]},
    "test": {"x": [0.25], "y": [1.5], "label": [-1]},
    "classes": ["no", "yes"],
    "axes": ["a", "b"],
    "panels": [{"kernel": "linear", "C": "inf", "ghost": {"x": [0, None, 1], "y": [0, None, 1]}}, {"C": 2}],
    "active": 1,
    "window": None,
    "equal_axes": False,
    "source": {"generator": "moons", "size": 3, "noise": 0.2, "seed": 7},
    "selected": [2],
    "view": "probe",
    "options": {"probe": [0.5, 0.25]},
    "strings": {
        "texts": ["ab", "cd"], "labels": [1, -1], "classes": ["p", "q"], "q": 1, "decay": 0.5,
        "normalised": True, "C": 1,
    },
}  # fmt: skip
LESSON = """
title = "Week 3"
[[step]]
title = "Saved"
text = "The margin is {{2.margin}}."
scene = "scene.json"
selected = [3]
question = { text = "Which?", pick = "support" }
[[step]]
title = "What C does"
text = "With $C$ = {{C}}, @w has the length {{norm}}."
try = "Drag a support vector."
data = { generator = "overlapping", size = 60, seed = 2 }
panels = [{ kernel = "linear", C = 0.1 }]
view = "duality"
controls = ["points", "C"]
question = { text = "And at 1000?", quantity = "margin", change = { C = 1000 }, because = "Slack is dear." }
"""


@pytest.fixture
def folder(tmp_path):
    files = {"scene.json": json.dumps(SCENE), "week.toml": LESSON, "pets.csv": TABLE}
    files |= {"newer.json": '{"version": 999}', "odd.json": json.dumps(SCENE | {"colour": 1})}
    files |= {"wrong.toml": LESSON.replace("duality", "nothing"), "new.csv": "mass,height\n3,0\n3,NA\n3,5\n"}
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    return tmp_path


def command(*arguments):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, timeout=300)


@contextmanager
def serving(*arguments):
    flags = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments), *flags], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            addresses = (re.search(r"http://127\.0\.0\.1:\d+/", line) for line in server.stdout)
            address = next(filter(None, addresses), None)
            assert address, "the command ended without serving"
            yield address[0]
        finally:
            server.terminate()


def is_the_app(url):
    with urlopen(url, timeout=60) as reply:
        return reply.status == 200 and b"<title>SVM Explorer</title>" in reply.read()


def test_the_estimator_has_its_parameters_and_the_attributes_of_svc():
    # The default kernel is left out, because it has been corrected since.
    defaults = {
        "C": 1.0,
        "warm_start": False,
        "max_seconds": None,
        "cache_size": 256,
    }
    assert defaults.items() <= SVM().get_params(deep=False).items()
    model, peer = SVM('rbf(gamma="scale")', C=10).fit(X, y), SVC(C=10, tol=1e-9).fit(X, y)
    order = np.argsort(peer.support_)
    np.testing.assert_array_equal(model.support_, peer.support_[order])
    np.testing.assert_array_equal(model.support_vectors_, X[model.support_])
    np.testing.assert_allclose(model.dual_coef_, peer.dual_coef_[:, order], atol=1e-3)
    np.testing.assert_allclose(model.intercept_, peer.intercept_, atol=1e-4)
    np.testing.assert_allclose(model.decision_function(X), peer.decision_function(X), atol=1e-4)
    np.testing.assert_array_equal(np.flatnonzero(model.alpha_), model.support_)
    np.testing.assert_allclose(model.kernel_(X, X), kernels.RBF(1 / (2 * X.var()))(X, X))
    assert model.status_ == "optimal" and model.primal_ == pytest.approx(model.dual_)
    assert max(model.gap_, model.violation_) < 1e-5


def test_a_search_reaches_into_a_combined_kernel():
    search = GridSearchCV(SVM("rbf + linear"), {"C": [1], "kernel__left__gamma": [1e-6, 2]}, cv=2).fit(X, y)
    assert search.best_estimator_.kernel_ == kernels.parse_kernel("rbf(gamma=2) + linear")


def test_strings_are_classified():
    words = SVM("normalized(subsequence(q=2))", C=10).fit(["cat", "cart", "dog", "dodge"], [0, 0, 1, 1])
    assert words.predict(["doge", "cast"]).tolist() == [1, 0]


def test_a_hard_margin_that_does_not_exist_warns_and_does_not_predict():
    with pytest.warns(Warning):
        model = SVM("linear", C=math.inf).fit(X, y)
    assert model.status_ == "not separable"
    with pytest.raises(ValueError, match="hard margin"):
        model.predict(X)


def test_bad_input_is_an_input_error():
    assert issubclass(InputError, ValueError)
    for model in (SVM("banana"), SVM(C=-1)):
        with pytest.raises(InputError):
            model.fit(X, y)


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("linear", "Linear", 5),
        ("quadratic", "Quadratic", 25),
        ("poly(degree=3, gamma=1, coef0=1)", "Poly", 216),
        ("rbf(gamma=1)", "RBF", math.exp(-5)),
        ("sigmoid(gamma=1, coef0=0)", "Sigmoid", math.tanh(5)),
        ("bilinear([[2, 1], [1, 1]])", "Bilinear", 15),
        ("mapped(linear, quadratic)", "Mapped", 25),
        ("normalized(linear)", "Normalized", 5 / math.sqrt(50)),
        ("0.3*linear", "Scaled", 1.5),
        ("linear + quadratic", "Sum", 30),
        ("linear * quadratic", "Product", 125),
    ],
)
def test_a_kernel_has_its_text_its_class_and_its_formula(text, name, expected):
    kernel = kernels.parse_kernel(text)
    assert isinstance(kernel, getattr(kernels, name)) and isinstance(kernel, kernels.Kernel)
    assert kernels.parse_kernel(str(kernel)) == kernel
    assert kernel(np.array([[1.0, 2]]), np.array([[3.0, 1]])).item() == pytest.approx(expected)


def test_kernels_combine_as_objects_and_a_polynomial_lists_its_features():
    assert 0.3 * kernels.Linear() + kernels.RBF() * kernels.Poly() == kernels.parse_kernel(
        "0.3*linear + rbf*poly"
    )
    phi = kernels.Poly().features(X)
    np.testing.assert_allclose(phi @ phi.T, (X @ X.T + 1) ** 3, atol=1e-9)


def test_plot_gives_a_plotly_figure_with_the_points():
    figure = explorer.plot(SVM().fit(X, y), X, y)
    assert isinstance(figure, go.Figure)
    assert set(X[:, 0]) <= {x for trace in figure.data for x in trace.x}


def test_show_serves_the_app_and_returns_its_address():
    url = explorer.show(
        np.column_stack([X, X]), y, kernel="linear", C=2.0, port=0, browser=False, block=False
    )
    assert url.startswith("http://127.0.0.1:") and is_the_app(url)


@pytest.mark.slow
def test_any_wsgi_server_can_run_the_application():
    code = """
from wsgiref.util import setup_testing_defaults
from explorer.wsgi import application
setup_testing_defaults(environ := {})
page = b"".join(application(environ, lambda status, headers: print(status)))
print(b"<title>SVM Explorer</title>" in page)
"""
    lines = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=300).splitlines()
    assert lines[-2:] == ["200 OK", "True"]


@pytest.mark.slow
@pytest.mark.parametrize(("name", "flags"), [("scene.json", []), ("week.toml", []), ("pets.csv", CHOICE)])
def test_the_command_serves_a_scene_a_lesson_and_a_table(folder, name, flags):
    with serving(folder / name, *flags) as url:
        assert is_the_app(url)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("newer.json", "newer"),
        ("odd.json", "colour"),
        ("wrong.toml", r"wrong\.toml.*step 2"),
        ("no.csv", "no.csv"),
    ],
)
def test_a_bad_file_gives_one_line_and_status_2(folder, name, cause):
    done = command(folder / name, "--host", "127.0.0.1", "--port", 0, "--no-browser")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1 and re.search(cause, done.stderr)


@pytest.mark.slow
def test_fit_prints_every_documented_key(folder):
    table, flags = folder / "pets.csv", ["--kernel", "linear", "--C", "inf", "--json"]
    done = command("fit", table, *CHOICE, *flags, "--test", table, "--predict", folder / "new.csv")
    report = json.loads(done.stdout)
    exact = {"status": "optimal", "kernel": "linear", "C": "inf", "classes": ["dog", "cat"], "remark": ""}
    exact |= {
        "columns": ["height", "mass"],
        "rows": [0, 1, 2, 3],
        "test_rows": [0, 1, 2, 3],
        "support": [1, 2],
    }
    exact |= {"predicted_class": ["cat", None, "dog"]}
    numbers = {"b": 3, "alpha": [0, 0.5, 0.5, 0], "decision": [1.5, 1, -1, -3], "primal": 0.5, "dual": 0.5}
    numbers |= {"gap": 0, "violation": 0, "norm_w": 1, "margin": 1, "training_error": 0, "test_error": 0}
    numbers |= {"test_decision": [1.5, 1, -1, -3], "predicted_decision": [3, None, -2]}
    assert done.returncode == 0 and {key: report[key] for key in exact} == exact
    for key, expected in numbers.items():
        assert report[key] == pytest.approx(expected, abs=1e-6), key
    assert report["notices"] and all(notice in done.stderr for notice in report["notices"])
