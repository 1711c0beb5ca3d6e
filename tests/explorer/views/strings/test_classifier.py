import pytest

from tests.explorer.scenes import placed
from tests.explorer.views.peer import close
from tests.explorer.views.shown import Shown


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
