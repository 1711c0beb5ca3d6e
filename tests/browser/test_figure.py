"""The figure dialog and the exercise."""

import zipfile

import numpy as np
from PIL import Image
from selenium.webdriver import Keys

from core.analysis.exercise import generate_exercise
from tests.explorer.export.readers import Svg, pdf_page, pdf_text
from tests.explorer.scenes import drawn, value


def colourfulness(page):
    return np.ptp(np.array(page.screenshot().crop(page.box(".preview")), int), axis=2).max()


def test_the_preview_follows_the_choices_and_the_file_is_what_was_chosen(page):
    page.open(drawn()).act("picture")
    assert colourfulness(page) > 100 and colourfulness(page.press("Greyscale")) < 5
    assert colourfulness(page.keys("z", holding=[Keys.CONTROL])) > 100
    page.press("Margins").press("Grid").choose("Labels on points", "1, 2, 3").press("SVG")
    page.type("Width, cm", "10,16", enter=False)
    figure = Svg(page.downloaded(lambda: page.press("Save")).read_bytes())
    assert figure.root.get("width") == "288pt" and {"grid", "boundary"} <= set(figure.groups)
    assert "margins" not in figure.groups and len(figure.texts) > 30
    page.reload().act("picture").press("PNG").type("Dots per inch", "500")
    assert Image.open(page.downloaded(lambda: page.press("Save"))).width == 2000


def test_one_click_saves_the_question_and_its_solution(page):
    page.open(drawn()).act("picture")
    pair = zipfile.ZipFile(page.downloaded(lambda: page.press("Save question and solution")))
    question, solution = map(pair.read, ("question.pdf", "solution.pdf"))
    assert pdf_page(question).get_size() == pdf_page(solution).get_size()
    assert "support vector" in pdf_text(solution) and "support vector" not in pdf_text(question)


def test_a_bad_size_is_named_and_an_emptied_one_is_the_usual(page):
    page.open(drawn()).act("picture").type("Height, cm", "tall").shows("must be a number")
    page.type("Height, cm", "3").type("Type, pt", "30").shows("no room")
    assert not page.all(".preview") and not page.find('#pane [data-action="save-figure"]').is_enabled()
    assert page.type("Height, cm", "").type("Type, pt", "").value("Height, cm") == "10" and page.all(
        ".preview"
    )


def test_with_the_lift_open_the_figure_is_of_the_lift(page):
    page.open(drawn("ellipse", "quadratic", view="lift")).open_figure_dialog()
    assert page.value("Figure of") == "The 3D lift"
    assert "√2·x₁x₂" in pdf_text(page.downloaded(lambda: page.press("Save")).read_bytes())


def test_an_exercise_goes_on_the_plane_where_the_solver_finds_its_answer(page):
    task = generate_exercise(42)
    page.open().act("sheet", "exercise").type("Seed", "41").press("Another").shows(f"1 at {task.X[0]}")
    assert "margin is" not in page.text()
    page.click("#pane summary").shows(f"margin is {task.margin}")
    pair = zipfile.ZipFile(page.downloaded(lambda: page.press("Save two PDFs")))
    assert "Exercise 42: solution" in pdf_text(pair.read("solution.pdf"))
    assert (page.press("Put it on the plane").panel("points"), page.panel("support")) == (
        str(len(task.X)),
        "0",
    )
    assert value(page.statistics()["margin 1/‖w‖"]) == task.margin
    assert page.act("undo").panel("points") == "60"
