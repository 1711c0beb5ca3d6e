"""The static site, from a subfolder of a plain file server and as one file."""

import os
import shutil

import numpy as np
import pandas
import pytest
from PIL import Image
from scipy.io import savemat
from selenium.webdriver import Keys

from explorer.scene.files_and_links import link_code
from explorer.site.build import MAX_SINGLE_FILE_BYTES
from tests.browser.firefox import PROGRAM, firefox
from tests.browser.page import until
from tests.browser.site_replies import RECORD_REQUESTS
from tests.browser.static_host import SitePage
from tests.explorer.scenes import MARKUP, drawn, placed
from tests.explorer.tables import bundled

THREE_POINTS = placed([(-1, 0, -1), (1, 0, 1), (2, 1, 1)])


def open_without_python(site, host, link=""):
    host.python_may_load.clear()
    site.driver.get(site.url + link)
    site.find("[data-support]")


def wait_until_kept_offline(site):
    site.until(lambda: site.js("return navigator.serviceWorker.controller?.state === 'activated'"))


def test_the_opening_picture_shows_before_python_and_edits_made_meanwhile_are_kept(site, host, page):
    in_app = page.open().statistics()
    edited_in_app = page.tap(0, -1).statistics()

    open_without_python(site, host)
    assert site.statistics() == in_app
    assert site.find("#loading-bar").is_displayed()

    site.tap(0, -1, wait=False)
    site.until(lambda: not site.find(".readout").is_displayed(), "the outdated numbers to be hidden")
    assert site.solver == "loading"

    host.python_may_load.set()
    assert site.settle().statistics() == edited_in_app
    assert site.find(".readout").is_displayed()
    assert not site.find("#loading-bar").is_displayed()
    assert site.reload().statistics() == edited_in_app
    assert site.act("undo").statistics() == in_app


def test_the_first_fit_needs_at_most_13_mb_and_neither_plotly_nor_the_formula_renderer(site, host):
    site.driver.get(site.url)
    site.settle()
    # The service worker fetches the rest after the first fit.
    site.until(lambda: "/course/svm/service-worker.js" in host.requested_paths)
    paths = host.requested_paths[: host.requested_paths.index("/course/svm/service-worker.js")]
    files = [host.folder / path.lstrip("/") for path in paths]
    sizes = [(file / "index.html" if file.is_dir() else file).stat().st_size for file in files]
    assert 5e6 < sum(sizes) <= 13e6
    assert not [path for path in paths if "plotly" in path or "later-" in path or "font" in path]


def test_a_lessons_first_slide_shows_before_python_and_a_students_answers_are_kept(site, host):
    open_without_python(site, host, "#lesson=margin&present")
    site.shows("Which line is best?", "#lesson")
    assert site.js("return document.documentElement.dataset.presenting") == "true"
    host.python_may_load.set()
    answers = (
        site.settle()
        .keys(Keys.PAGE_DOWN)
        .press("Check my line", "#lesson")
        .js("return svmExplorer.state.answers")
    )
    assert answers["given"]

    site.driver.get(site.url + "licences.txt")
    site.js("sessionStorage.clear()")  # as when the tab is closed
    site.driver.get(site.url + "#lesson=hyperplane")
    assert site.settle().js("return svmExplorer.state.answers") == answers
    handed_in = site.keys("o").downloaded(lambda: site.click('[data-action="save-answers"]'))
    assert "The widest margin" in handed_in.read_text()


def test_a_worker_that_dies_is_replaced_and_the_scene_and_its_file_stay(site, run_first, tmp_path):
    run_first(RECORD_REQUESTS)
    table = tmp_path / "table.csv"
    table.write_text("a,b,c,kind\n0,0,5,x\n0,1,6,x\n2,0,7,y\n2,1,9,y\n")
    site.open().upload(table).act("sheet", "data")
    site.js("worker.terminate()")
    assert site.tap(1.5, 0.5).panel("points") == "5"
    assert site.panel("status") == "optimal"
    site.js("worker.postMessage = () => worker.dispatchEvent(new ErrorEvent('error', {message: 'Full'}))")
    assert site.tap(0.5, 0.5).panel("points") == "6"
    assert "table.csv" in site.act("sheet", "data").text()
    assert not site.all(".message.problem")


def test_after_one_visit_it_works_offline_and_a_new_version_replaces_the_old(site, host, own_site):
    site.open()
    wait_until_kept_offline(site)
    site.driver.execute_cdp_cmd("Network.clearBrowserCache", {})
    host.is_cut_off = True
    site.driver.get("about:blank")
    site.driver.get(site.url + "#lesson=kernel-trick&step=2&build=9")
    assert site.settle().all("#lesson math")
    assert site.act("view", "gram").all(".js-plotly-plot")

    (host.folder / "course" / "svm").unlink()
    shutil.copytree(own_site / "site", host.folder / "course" / "svm")
    for file in (host.folder / "course" / "svm").iterdir():
        file.touch()  # as an upload does
    host.is_cut_off = False
    (old_cache,) = site.js("return caches.keys()")
    assert site.open().text("#lesson h2") == "Our margin"
    site.until(lambda: old_cache not in site.js("return caches.keys()"), "the old version to be deleted")
    host.is_cut_off = True
    assert site.reload().text("#lesson h2") == "Our margin"
    site.complaints()  # The browser logs each request that was cut off.


def test_two_sites_on_one_host_keep_their_work_apart_in_one_tab(site, host, own_site):
    (host.folder / "course" / "week-3").symlink_to(own_site / "site")
    site.open().tap(0, -1)
    site.driver.get(f"{host.url}course/week-3/index.html")
    site.shows("Our margin", "#lesson")
    assert site.js("return svmExplorer.state.parked.points.id.length") == 60
    site.driver.get(site.url + "index.html")
    assert site.settle().panel("points") == "61"
    assert site.text("#lesson") == ""


def test_a_download_that_breaks_is_reported_and_goes_on_by_itself(site, host, run_first):
    run_first("delete Navigator.prototype.serviceWorker")  # as on a host without HTTPS
    site.open(THREE_POINTS)
    host.is_cut_off = True
    site.act("view", "account").shows("could not be downloaded", "#messages")
    host.is_cut_off = False
    site.until(lambda: not site.text("#messages"), "the message to go")
    assert site.act("view", "account").all("#pane table")
    site.complaints()  # The browser logs each request that was cut off.


def test_what_needs_the_installed_app_says_so_and_the_other_exports_work(site, tmp_path):
    sentence = "needs the installed SVM Explorer."
    site.open(THREE_POINTS).click('[data-menu="share"] summary')
    assert f"A live class {sentence}" in site.text('[data-menu="share"]')
    assert not site.all('[data-action="start-class"], [data-action="publish"]')

    assert sentence in site.act("picture").text()
    assert not site.all('[data-action="save-figure"]')
    picture = site.downloaded(lambda: site.click('[data-action="save-plane"]'))
    assert len(set(Image.open(picture).tobytes())) > 50
    assert len(site.saved("save-csv").read_text().splitlines()) > 3
    assert "SVC(" in site.saved("save-script").read_text()

    savemat(tmp_path / "points.mat", {"X": np.eye(2), "y": [0, 1]})
    site.upload(tmp_path / "points.mat").shows(f"Reading a MATLAB file {sentence}", "#messages")
    site.follow(drawn(size=2001)).shows(f"more than 2,000 points {sentence}", "#messages")
    assert site.panel("points") == "3"


def test_files_of_each_format_open(site, tmp_path):
    rows = [[0, 0, 0], [0, 1, 0], [2, 0, 1], [2, 1, 1], [3, 1, 1], [3, 2, 1], [4, 2, 1]]

    def lines(count, pattern):
        return "".join(pattern.format(*row) + "\n" for row in rows[:count])

    arff_header = "@relation r\n@attribute a real\n@attribute b real\n@attribute class {0,1}\n@data\n"
    (tmp_path / "3.csv").write_text("größe;b;label\n" + lines(3, "{},5;{};{}"), encoding="cp1252")
    (tmp_path / "4.arff").write_text(arff_header + lines(4, "{},{},{}"))
    (tmp_path / "5.libsvm").write_text(lines(5, "{2} 1:{0} 2:{1}"))
    pandas.DataFrame(rows[:6], columns=["a", "b", "label"]).to_json(tmp_path / "6.json", orient="records")
    pandas.DataFrame(rows, columns=["a", "b", "label"]).to_excel(tmp_path / "7.xlsx", index=False)
    site.open()
    for path in sorted(tmp_path.glob("?.*")):
        assert site.upload(path).panel("points") == path.stem
        assert site.panel("status") == "optimal"


def test_the_single_file_works_from_the_disk_with_the_lecturers_lesson(page, own_site):
    single_file = own_site / "site.html"
    assert single_file.stat().st_size < MAX_SINGLE_FILE_BYTES
    site = SitePage(page.driver, single_file.as_uri(), page.downloads).open()
    assert site.text("#lesson h2") == "Our margin"
    assert MARKUP in site.text("#lesson")
    assert site.all("#lesson math")
    site.tap(0, 0).shows("These 31 points", "#lesson")
    site.reload().shows("These 31 points", "#lesson")

    site.press("Leave", "#lesson").follow(drawn("rings", "quadratic"))
    assert site.act("view", "gram").all(".js-plotly-plot")
    saved_view = site.act("view", "lift").saved_view("html")
    site.driver.get(saved_view.as_uri())
    assert site.find(".space canvas")


def test_an_embedded_link_shows_only_its_controls(site):
    site.open(link=f"#scene={link_code(THREE_POINTS)}&embed=C")
    assert site.panel("support") == "2"
    assert not site.find('[data-menu="share"]').is_displayed()
    before = site.statistics()
    assert site.type(site.parameter("C"), "0.01").statistics() != before
    assert site.scene["panels"][0]["C"] == 0.01


@pytest.mark.parametrize(
    ("removal", "message"),
    [
        ("CSS.supports = () => false", "too old for SVM Explorer"),
        ("delete window.WebAssembly", "needs WebAssembly"),
        ("window.Worker = class extends Worker { constructor() { super('data:,syntax error') } }", "Update"),
    ],
)
def test_a_browser_that_cannot_run_the_site_is_told_so(site, run_first, removal, message):
    run_first(removal)
    site.driver.get(site.url)
    site.shows(message, "body")
    site.driver.get("about:blank")
    site.complaints()  # Scripts fail there, as they would in such a browser.


def test_the_folder_says_that_it_needs_a_host_when_it_is_opened_from_the_disk(page, site_folder):
    page.driver.get((site_folder / "index.html").as_uri())
    assert page.shows("publish it as one file", "#messages")


@pytest.mark.skipif(not PROGRAM and not os.environ.get("CI"), reason="needs Firefox; ./test installs it")
def test_in_firefox_the_folder_and_the_single_file_fit_a_new_point_and_open_a_lesson(
    host, own_site, tmp_path
):
    def wait(condition):
        until(lambda: browser.value(f"window.svmExplorer?.idle() && {condition}"), condition)

    panel = "document.querySelector('[data-panel]')"
    with firefox(tmp_path) as browser:
        for address in (f"{host.url}course/svm/", (own_site / "site.html").as_uri()):
            browser.open(f"{address}#scene={link_code(THREE_POINTS)}")
            wait(f"{panel}?.dataset.support === '2'")
            browser.drag(browser.pixel(0, 0))
            wait(rf"/margin\D+1\D+0\.(49|5)/.test({panel}.innerText)")
            browser.open(f"{address}#lesson=kernel-trick&step=2&build=9")
            wait("document.querySelector('#lesson math') && svmExplorer.figures.size === 1")
        assert browser.errors == []


def test_a_site_that_opens_on_a_lesson_offers_the_scene_of_a_closed_tab(site, host, own_site):
    (host.folder / "course" / "week-3").symlink_to(own_site / "site")
    week_3 = SitePage(site.driver, f"{host.url}course/week-3/")
    scene = week_3.open().press("Leave", "#lesson").tap(0, -1).scene
    week_3.driver.get(week_3.url + "licences.txt")
    week_3.js("sessionStorage.clear()")  # as when the tab is closed
    week_3.driver.get(week_3.url)
    assert week_3.settle().press("Restore it", "#messages").scene == scene


def test_typed_kernels_tuning_images_and_words_give_what_the_app_gives(site, page):
    def work_through_exercises(either):
        either.follow(THREE_POINTS).act("view", "formula").type("k(x, z) =", "(1 + dot(x, z))^2")
        results = [either.act("view", "solution").facts()]
        results.append(either.follow(drawn("overlapping", size=20, view="tuning")).table())
        results.append(either.follow(drawn(size=20, view="samples", options={"samples-count": 3})).table())
        either.follow(bundled("messages").with_changes(view="words"))
        results.append(either.type("Type a message", "win now").table())
        either.follow(bundled("digits", classes=("0", "1")).with_changes(view="images"))
        return [*results, either.click(".drawing-pad").facts()]

    in_app = work_through_exercises(page.open())
    assert work_through_exercises(site.open()) == in_app
    assert "f(x)" in in_app[-1]
