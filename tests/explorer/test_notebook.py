import numpy as np
import pandas as pd
import pytest

import explorer
from core import SVM, InputError
from tests.core.oracle import moons


def test_the_widget_holds_the_callers_points_and_labels_and_their_model():
    X, y = moons(40)
    widget = explorer.widget(pd.DataFrame(X), labels := np.where(y > 0, "yes", "no"), kernel="linear", C=3)
    assert widget.X.tolist() == X.tolist() and widget.y.tolist() == labels.tolist()
    np.testing.assert_allclose(widget.model.coef_, SVM("linear", 3).fit(X, labels).coef_)
    widget.model = SVM("rbf(gamma=2)", nu=0.3, class_weight={"yes": 2})
    assert (
        widget.model.get_params()
        == SVM("rbf(gamma=2)", nu=0.3, class_weight={"no": 1, "yes": 2}).get_params()
    )


def test_an_x_of_another_length_waits_for_its_y():
    widget, (X, y) = explorer.widget(*moons(40)), moons(10, seed=1)
    widget.X = X
    with pytest.raises(InputError, match="X has 10 rows and y has 40"):
        _ = widget.model
    widget.y = y
    assert len(widget.model.alpha_) == 10 and widget.X.tolist() == X.tolist()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("X", np.ones((40, 3)), "two columns"),
        ("X", np.full((40, 2), np.nan), "missing"),
        ("y", np.arange(40), "holds 40"),
        ("y", [None, "a"] * 20, "not supported"),
        ("model", SVM("precomputed"), "app's kernels"),
        ("model", SVM(C=-1), "C must be"),
    ],
)
def test_a_refused_value_changes_nothing(name, value, cause):
    widget = explorer.widget(*moons(40))
    before = widget.model
    with pytest.raises(InputError, match=cause):
        setattr(widget, name, value)
    assert widget.model.alpha_.tolist() == before.alpha_.tolist()


def test_a_change_in_place_is_refused_since_it_would_not_be_drawn():
    with pytest.raises(ValueError, match="read-only"):
        explorer.widget(*moons(10)).X[0] = 1


def test_an_empty_plane_has_no_model_yet():
    with pytest.raises(InputError, match="no points yet"):
        _ = explorer.widget([], []).model


def test_class_weights_follow_their_labels_and_a_changed_model_is_the_callers_own():
    widget = explorer.widget(moons(12)[0], np.arange(12) % 3)
    widget.model = SVM(class_weight={1: 5})
    widget.y = np.arange(12) % 2 + 1
    widget.model.set_params(C=100)
    assert (widget.model.class_weight, widget.model.C) == ({1: 5, 2: 1}, 1)
