"""The Tuning view's table of typed values, and the switch to all columns."""

import csv
import json

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.metrics import confusion_matrix
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from core import InputError
from explorer.cli.fit import run
from explorer.data.typed_lists import parse_typed_list
from explorer.scene.panel import C_PARAMETER
from tests.explorer.page import Page, applied
from tests.explorer.scenes import drawn
from tests.explorer.tables import opened_file, with_test_file
from tests.explorer.views.shown import Shown

WINE = load_wine()
IS_TEST = np.arange(len(WINE.target)) % 3 == 0


def wine_csv(rows):
    lines = [",".join([*WINE.feature_names, "class"])]
    lines += [",".join(map(str, [*x, y])) for x, y in zip(WINE.data[rows], WINE.target[rows], strict=True)]
    return "\n".join(lines)


def wine_on_all_columns(page, **source):
    scene = with_test_file(page, opened_file(page, wine_csv(~IS_TEST), **source), wine_csv(IS_TEST))
    return scene.with_changes(options={"all-columns": True})


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("0.1,1,10", [0.1, 1, 10]),
        ("[0.1, 1, 1, 1e3]", [0.1, 1, 1000]),
        ("2^-1 1/4 ∞", [0.5, 0.25, np.inf]),
        ("0,5; 2,5", [0.5, 2.5]),
        (" ", []),
    ],
)
def test_a_list_is_read_as_people_type_it(typed, values):
    assert parse_typed_list(typed, "C", C_PARAMETER) == values


@pytest.mark.parametrize("typed", ["0,5 2,5", "1,000, 10,000"])
def test_commas_with_two_meanings_are_refused(typed):
    with pytest.raises(InputError, match="semicolons"):
        parse_typed_list(typed, "C", C_PARAMETER)


@pytest.mark.parametrize("pca", [False, True])
def test_the_table_on_all_columns_is_that_of_the_command_line(tmp_path, capsys, pca):
    page = Page()
    shown = Shown(wine_on_all_columns(page, pca=pca), "tuning", page)
    shown = shown.after("Values of C", "0.1, 10").after("Values of γ", "0.01 0.5").after("Folds", "4")
    saved = list(csv.DictReader(shown.control("Save as CSV").argument.lstrip("\ufeff").splitlines()))

    (tmp_path / "a.csv").write_text(wine_csv(~IS_TEST))
    (tmp_path / "b.csv").write_text(wine_csv(IS_TEST))
    flags = ["--standardise", "--cv", "4", "--json", "--grid", "C=0.1,10", "gamma=0.01,0.5"]
    assert run([str(tmp_path / "a.csv"), "--test", str(tmp_path / "b.csv"), *flags]) == 0
    grid = json.loads(capsys.readouterr().out)["grid"]
    for row, cells, entry in zip(saved, shown.table()[1:], grid, strict=True):
        assert (float(row["C"]), float(row["gamma"])) == (entry["C"], entry["gamma"])
        for name in ("training", "CV", "test"):
            assert int(row[f"{name} error (count)"]) == entry[f"{name.lower()}_mistakes"]
            assert float(row[f"{name} error (%)"]) == pytest.approx(100 * entry[f"{name.lower()}_error"])
        assert int(row["support vectors (count)"]) == entry["support_vectors"]
        assert cells[3] == f"{entry['cv_mistakes']} ({entry['cv_error']:.1%})"


def test_a_row_that_is_used_gives_the_confusion_matrix_of_its_values():
    page = Page()
    shown = (
        Shown(wine_on_all_columns(page), "tuning", page).after("Values of C", "3").after("Values of γ", "0.6")
    )
    scene = applied(shown.scene, shown.use("use 1"))
    assert (scene.panel.C, scene.panel.kernel) == (3, "rbf(gamma=3.9)")  # 13 columns, of which 2 are axes

    peer = make_pipeline(StandardScaler(), SVC(C=3, gamma=0.6, tol=1e-9, break_ties=True))
    predicted = peer.fit(WINE.data[~IS_TEST], WINE.target[~IS_TEST]).predict(WINE.data[IS_TEST])
    (heat_map,) = Shown(scene, "truth", page).traces("confusion")
    np.testing.assert_array_equal(heat_map["z"], confusion_matrix(WINE.target[IS_TEST], predicted))


@pytest.mark.parametrize("all_columns", [False, True])
def test_the_three_tabs_agree(all_columns):
    page = Page()
    scene = wine_on_all_columns(page).with_changes(
        options={"all-columns": all_columns, "tuning-values": "C=1 gamma=0.1"}
    )
    table = Shown(scene, "tuning", page)
    scene = applied(scene, table.use("use 1"))
    in_table = table.table()[1][3]

    curve = Shown(scene, "sweep", page).trace("sweep-errors", "cross-validated")
    heat_map = Shown(scene, "grid", page).traces("grid")[0]
    on_map = heat_map["z"][heat_map["y"].index(0)][heat_map["x"].index(-1)]
    assert in_table.endswith(f"({curve['y'][curve['x'].index(1)]:.1f}%)")
    assert in_table.endswith(f"({on_map:.1f}%)")


@pytest.mark.parametrize("view", ["sweep", "grid", "tuning"])
def test_each_old_name_opens_its_tab_of_the_one_view(view):
    shown = Shown(drawn(size=20, view=view), view)
    assert shown.blocks[0].value == view
    assert applied(shown.scene, shown.use("tab", "tuning")).view == "tuning"


def test_any_parameter_of_a_built_kernel_can_be_listed():
    shown = Shown(drawn(kernel="poly(degree=3) + rbf", size=20), "tuning")
    shown = shown.after("Values of C", "").after("values of left__degree", "1, 2")
    assert [row[0] for row in shown.table()] == ["Polynomial degree", "1", "2"]
    with pytest.raises(InputError, match="whole number"):
        shown.use("values of left__degree", "1.5")


def test_too_many_combinations_are_refused_at_the_field():
    with pytest.raises(InputError, match=r"402 combinations \(134 × 3\)"):
        Shown(drawn(size=20), "tuning").use("Values of C", " ".join(map(str, range(1, 135))))


def test_a_typed_map_of_the_axes_is_the_same_on_all_columns():
    page = Page()
    scene = wine_on_all_columns(page).with_changes(panels=[{"kernel": "mapped(rbf(gamma=3), [x1, x2])"}])
    on_all = Shown(scene, "truth", page)
    assert on_all.facts == on_all.after("all-columns").facts


def test_the_curves_follow_the_typed_number_of_folds():
    table = Shown(drawn("overlapping", "linear"), "tuning").after("Values of C", "1")
    for fold_count in ("2", "12"):
        table = table.after("Folds", fold_count)
        curve = Shown(table.scene, "sweep").trace("sweep-errors", f"{fold_count}-fold")
        assert table.table()[1][2].endswith(f"({curve['y'][curve['x'].index(1)]:.1f}%)")
