"""Setting a homework, doing it, and marking it."""

import base64
import csv
import gzip
import json
import shutil
import zipfile

import numpy as np
import pytest
from selenium.webdriver import Keys
from sklearn.svm import SVC

from explorer.lessons.built_in_lessons import built_in_homework
from tests.browser.static_host import SitePage, static_host
from tests.browser.test_access import serious_violations
from tests.browser.test_editor import EDITOR, WORDS, picture_width
from tests.browser.test_lessons import title
from tests.browser.test_publishing import DIALOG, open_dialog
from tests.explorer.lessons.homework.students import handed_in
from tests.explorer.lessons.test_own_lessons import png

CARD = "#lesson"
HOMEWORK = """\
title = "Week 2"
homework = true

[[step]]
title = "By hand"
text = "Solve it on paper."
data = { exercise = "hard", seed = "student" }
question = { text = "Click the support vectors.", pick = "support" }

[[step.build]]
question = { text = "What is $b$?", quantity = "b", tolerance = 0.01, because = "A secret reason." }

[[step.build]]
data = { generator = "spirals", size = 20, seed = "student" }
question = { text = "Which points have $\\\\alpha = 0$?", choices = ["Near ones", "Far ones"], answer = 2 }
"""


def begin(page, student):
    return page.type("Your student ID", student)


def solved(page):
    """The points on the plane, and scikit-learn's hard-margin SVM on them."""
    points = page.scene["points"]
    X = np.column_stack([points["x"], points["y"]])
    return X, SVC(kernel="linear", C=1e6, tol=1e-9).fit(X, points["target"])


def pick(page, positions):
    for position in positions:
        page.tap(*position)
    return page


def hand_in(page, folder):
    return shutil.copy(page.downloaded(lambda: page.press("Save the file to hand in", CARD)), folder)


def test_a_lecture_and_a_homework_are_made_published_done_and_marked(page, tmp_path):
    (tmp_path / "plot.png").write_bytes(png(size=(400, 300)))
    (homework := tmp_path / "week-2.toml").write_text(HOMEWORK)

    # The lecturer builds a lecture, and publishes it with the homework.
    page.open(link="#lesson=duality&step=3").act("add-step")
    page.choose("Add a step of a built-in lesson", "Allowing mistakes").type(
        WORDS, "My own sentence.", enter=False
    )
    page.press("Add a step of words", EDITOR).drop(tmp_path / "plot.png")
    page.choose("Question", "Choose an answer").type("The question", "Is it red?", enter=False)
    page.click('[data-action="close-editor"]').drop(homework)
    open_dialog(page).click(f'{DIALOG} [value="draft"]')
    archive = zipfile.ZipFile(page.downloaded(lambda: page.press("Build the folder (zip)", DIALOG)))
    archive.extractall(tmp_path / "www")
    (settings,) = (name for name in archive.namelist() if "worker-settings" in name)
    contents = json.loads(gzip.decompress(archive.read(settings)))["contents"]
    published = base64.urlsafe_b64decode(contents["lessons"][0]["content"]).decode()
    assert "By hand" in published and "A secret" not in published and "answer" not in published

    with static_host(tmp_path / "www") as host:
        site = SitePage(page.driver, host.url, page.downloads)
        site.open(link="#lesson=own-svm-lesson&step=2").shows("My own sentence.", CARD)
        site.keys("o").click('[data-value="3 own-svm-lesson"]')
        assert picture_width(site) == 400 and "Right" in site.press("Yes", CARD).text(CARD)

        # Three students answer there. Each makes one mistake more than the last.
        files, their_points = [], []
        site.act("lesson", "own-week-2")
        for mistakes, student in enumerate(["ada1", "bo2", "cy3"]):
            X, peer = solved(begin(site, student))
            their_points.append(X.tolist())
            pick(site, X[peer.support_]).press("Next", CARD)
            site.type("Your answer", f"{peer.intercept_[0] + (mistakes > 0):.3f}").press("Next", CARD)
            site.press("Near ones" if mistakes > 1 else "Far ones", CARD)
            assert "3 of 3 answered" in site.text(CARD) and "Right" not in site.text(CARD)
            files.append(hand_in(site, tmp_path))
            site.press("Back", CARD).press("Back", CARD).press("Change ID", CARD)
        assert their_points[0] != their_points[1] != their_points[2]
        assert page.complaints() == []

    page.open().drop(homework, *files).shows("ADA1")
    assert page.table()[1:] == [["ADA1", "3", *"✓✓✓"], ["BO2", "2", *"✓✗✓"], ["CY3", "1", *"✓✗✗"]]
    page.click("#pane tbody tr:nth-child(2) td:nth-child(4) button").shows("BO2 answered")
    assert solved(page)[0].tolist() == their_points[1] and serious_violations(page) == []
    saved = page.downloaded(lambda: page.press("Save as CSV")).read_text(encoding="utf-8-sig")
    assert [row["percent"] for row in csv.DictReader(saved.splitlines())] == ["100.0", "66.7", "33.3"]
    assert page.act("undo").panel("points") == "60"


@pytest.mark.parametrize("size", [(1024, 768), (390, 844)])
def test_a_students_answers_outlast_a_closed_tab_and_can_be_changed(page, size, tmp_path):
    page.resize(*size)
    X, peer = solved(begin(page.open().act("lesson", "homework-margins"), "s 17"))
    assert not page.find(".statistics").is_displayed()
    pick(page, X[peer.support_[:1]]).shows("S17: 1 of 8", CARD)
    assert serious_violations(page) == []

    page.driver.get(page.url + "assets/icon.svg")
    page.js("sessionStorage.clear()")
    page.driver.get(page.url + "#lesson=homework-margins")
    page.settle().press("Start", CARD).shows(f"Your answer: points {peer.support_[0] + 1}", CARD)
    pick(page, X[peer.support_]).keys(Keys.PAGE_DOWN).press("Keep my line", CARD).reload()
    assert title(page) == "The widest margin" and "2 of 8" in page.text(CARD)

    file = hand_in(page, tmp_path)
    page.drop(file).shows("your own file, with 2 answers", "#messages")
    page.open().drop(file).shows("S17")
    assert page.table()[1][:5] == ["S17", "1", "✓", "✗", "–"]


def test_a_zip_with_a_damaged_file_is_marked(page, tmp_path):
    lesson = built_in_homework()["homework-kernels"]
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("good.json", handed_in(lesson, "<B>1"))
        archive.writestr("cut.json", handed_in(lesson, "S2")[:100])
    page.open().drop(tmp_path / "all.zip").shows("cut.json: The file is damaged")
    assert page.table()[1][:2] == ["<B>1", "8"]
