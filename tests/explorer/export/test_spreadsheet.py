import csv
import io

import pytest

from explorer.data.loading import generated
from explorer.export.spreadsheet import points_csv
from tests.explorer.scenes import fit_of, placed, renumbered, weighted


def rows_of(scene, fit):
    return list(csv.reader(io.StringIO(points_csv(scene, fit).removeprefix("\ufeff"))))


def test_the_spreadsheet_has_each_points_account():
    scene = placed(
        [[0, 0, -1], [2, 0, 1], [5, 0, 1]],
        classes=("-1", "+1"),
        test=renumbered(generated("xor", size=2), [3, 4]).points,
    )
    header, first, _, third, test, _ = rows_of(scene, fit_of(scene))
    assert header == ["x₁", "x₂", "alpha", "xi", "f", "role", "position", "class"]
    assert list(map(float, first[:5])) == pytest.approx([0, 0, 0.5, 0, -1])
    assert first[5:] == ["free support vector", "on the margin", "-1"]
    assert third[5:] == ["not a support vector", "outside the margin", "+1"]
    assert (float(test[4]), test[5]) == (pytest.approx(float(test[0]) - 1), "test point")


@pytest.mark.parametrize("name", ["=1+1", "+cmd|x", "-2+3", "@SUM(A1)", "\t=1", " =1", "--1"])
def test_text_that_a_spreadsheet_would_run_stays_text(name):
    header, row = rows_of(placed([[0, 0, 1]], classes=(name, name), axes=(name, name)), None)
    assert header[0] == row[-1] == f"'{name}"


def test_weights_get_a_column():
    header, *rows = rows_of(weighted(placed([[0, 0, -1], [2, 0, 1]]), [1, 2.5]), None)
    assert header[2] == "weight" and [float(row[2]) for row in rows] == [1, 2.5]
