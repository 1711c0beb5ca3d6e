"""Other formats, and tables with more columns than the plane has axes."""

from pathlib import Path

import pytest
from selenium.webdriver import Keys

from tests.explorer.scenes import value

FIELD = Path(__file__).parents[1] / "explorer/cli/field-inputs"


def cancer(page):
    return page.open().act("sheet", "data").press("Real data").press("Breast cancer")


def boundary(page):
    return next(trace["x"] for trace in page.traces("slice") if trace.get("name") == "boundary f = 0")


@pytest.mark.parametrize("name", ["course.mat", "weka.arff", "records.json", "table.ods", "sparse.bz2"])
def test_a_dropped_file_of_a_course_draws_as_the_clean_table_does(page, name):
    clean = page.open().drop(FIELD / "clean.csv").scene["points"], page.statistics()
    page.open().drop(FIELD / name).shows(name)
    assert (page.scene["points"], page.statistics()) == clean and page.panel("status") == "optimal"
    assert page.reload().panel("points") == str(len(clean[0]["x"]))


def test_the_saved_csv_opens_as_the_same_points_and_test_set(page):
    before = page.open().act("sheet", "data").choose("Set aside for testing", "30%").scene
    shown, saved = page.statistics(), page.saved("save-csv")
    after = page.open().upload(saved).scene
    assert [after[part]["x"] for part in ("points", "test")] == [
        before[part]["x"] for part in ("points", "test")
    ]
    assert page.statistics() == shown and after["classes"] == before["classes"]


def test_both_errors_stand_side_by_side_and_follow_the_panel(page):
    cancer(page).press("First two principal components of all columns")
    shown = page.statistics()
    assert value(shown["CV error, 2 axes"]) > value(shown["CV error, all 30"]) > 0
    assert page.facts()["CV error, all 30"] == shown["CV error, all 30"]
    page.type(page.parameter("γ"), "1000")
    assert value(page.statistics()["CV error, all 30"]) > 10 * value(shown["CV error, all 30"])
    assert page.act("undo").statistics() == shown
    assert "CV" not in str(page.press("Generate").press("Moons").statistics())


def test_a_click_in_the_scatter_matrix_chooses_the_axes(page):
    first = cancer(page).scene["axes"]
    best, second = page.all("#pane table .thumbnail")[:2]
    assert "current" in best.get_attribute("class") and second.text.startswith("no. 2")
    names = second.get_attribute("textContent").removeprefix("no. 2").split(" and ")
    assert page.click(second).scene["axes"] == [f"{name}, standardised" for name in names] != first
    assert page.act("undo").scene["axes"] == first


def test_a_slice_moves_with_its_held_columns_and_survives_a_reload(page):
    cancer(page).press("Fit on all 30 columns").shows("one slice of it")
    at_means = boundary(page)
    page.control("mean texture").send_keys(Keys.ARROW_RIGHT * 30)
    moved = boundary(page.settle())
    assert at_means != moved == boundary(page.reload())
    assert boundary(page.press("Hold at the means")) == at_means
    page.pointer(page.chart_pixel("slice", *(page.scene["points"][axis][0] for axis in "xy")), "down", "up")
    assert boundary(page.press("Slice through the selected point")) not in (at_means, moved)
    page.act("sheet", "data").press("Generate").press("Rings").act("sheet", "data").shows("needs a table")


def test_a_column_that_rules_the_kernel_is_named_with_the_way_out(page):
    cancer(page).press("Standardise").shows("“worst area” spreads", ".remark")
    before = value(page.statistics()["CV error, 2 axes"])
    page.act("sheet", "data").press("Standardise", ".remark")
    assert "rules" not in page.text(".remark") and value(page.statistics()["CV error, 2 axes"]) < before / 3


def test_a_column_can_be_left_out_of_all_columns_and_taken_back(page):
    cancer(page).choose("Leave out of “all columns”", "mean texture").shows("Fit on all 29 columns")
    assert "CV error, all 29" in page.reload().statistics()
    page.act("sheet", "data").press("Take mean texture back").shows("Fit on all 30 columns")
    assert "CV error, all 29" in page.act("undo").statistics()


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080), (390, 844)])
def test_every_slider_of_the_slice_has_a_track(page, size):
    page.resize(*size)
    cancer(page).press("Fit on all 30 columns")
    assert min(track.rect["width"] for track in page.all("#pane .slider input")) > 60
