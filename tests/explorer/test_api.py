import json
from urllib.request import urlopen

import numpy as np
import pandas as pd
import pytest

import explorer
from core import SVM, InputError
from tests.core.oracle import moons
from tests.explorer.scenes import MARKUP


def test_plot_draws_the_models_boundary_and_support_vectors():
    X, y = moons(80)
    frame, labels = pd.DataFrame(X, columns=["width", MARKUP]), np.where(y > 0, "yes", "no")
    model = SVM(C=5).fit(frame, labels)
    figure = explorer.plot(model, frame, labels)
    traces = {trace.name: trace for trace in figure.data}
    boundary = pd.DataFrame(
        {"width": traces["boundary f = 0"].x, MARKUP: traces["boundary f = 0"].y}
    ).dropna()
    assert len(boundary) > 100 and np.abs(model.decision_function(boundary)).max() < 0.005
    assert len(traces["free support vector"].x) + len(traces["support vector at C"].x) == len(model.support_)
    assert len(traces["yes"].x) == 40 and figure.layout.xaxis.title.text == "width"
    assert "<img" not in figure.layout.yaxis.title.text


def test_plot_shows_other_points_as_a_test_set():
    traces = explorer.plot(SVM().fit(*moons(80)), *moons(30, seed=1)).data
    assert [len(trace.x) for trace in traces if "(test)" in (trace.name or "")] == [15, 15]


def test_plot_refuses_what_is_not_in_the_plane():
    X, y = np.eye(3), [0, 1, 1]
    with pytest.raises(InputError, match="two columns"):
        explorer.plot(SVM().fit(X, y), X, y)
    with pytest.raises(InputError, match="fitted"):
        explorer.plot(SVM(), X, y)


def test_show_serves_the_given_arrays_on_loopback():
    url = explorer.show([[0, 1], [2, 3.5]], ["a", "b"], kernel="linear", C=np.inf, browser=False, block=False)
    scene = json.load(urlopen(url + "api/start", b"{}"))["scene"]
    assert url.startswith("http://127.0.0.1:")
    assert scene["points"] == {"id": [0, 1], "x": [0, 2], "y": [1, 3.5], "target": [0, 1], "weight": [1, 1]}
    assert (scene["classes"], scene["panels"][0]["C"]) == (["a", "b"], "inf")
