"""Share › "Publish for students…", with a stand-in for the slow build, and links to a published site."""

import zipfile

import pytest
from selenium.webdriver import Keys

from core import InputError
from explorer.lessons import built_in, read_lesson
from explorer.site.contents import SiteContents
from tests.browser.page import Page
from tests.browser.test_access import serious_violations
from tests.explorer.scenes import drawn
from tests.explorer.server.test_publishing import lesson_text
from tests.fake_site_build import FakeSiteBuild

DIALOG = "#publish"


@pytest.fixture
def fake_build(monkeypatch):
    fake = FakeSiteBuild(monkeypatch)
    yield fake
    fake.may_finish.set()


def open_dialog(page):
    page.act("publish").find(f"{DIALOG}[open]")
    return page


def give_address(page, text):
    return page.type(page.find(f"{DIALOG} .address input"), text)


def offered_text(page, action):
    """The link or the line of HTML that this action offers."""
    return page.act(action).find(f".message.{action} input").get_property("value")


def test_a_build_says_why_it_failed_and_the_next_outlasts_the_dialog_and_a_reload(page, fake_build):
    page.open(drawn(size=20)).act("add-step").click('[data-action="close-editor"]').press("Leave", "#lesson")
    open_dialog(page).click(f'{DIALOG} [value="scene"]').keys("z", holding=[Keys.CONTROL])
    assert len(page.scene["points"]["id"]) == 20
    assert serious_violations(page) == []
    draft = page.find(f'{DIALOG} [value="draft"]')
    assert not draft.is_selected()
    page.click(draft)

    fake_build.error = InputError("Install Node.js.")
    page.press("Build one HTML file", DIALOG).shows("The site was not built. Install Node.js.", DIALOG)

    fake_build.error = None
    fake_build.may_finish.clear()
    page.press("Build the folder (zip)", DIALOG).shows(fake_build.PROGRESS, DIALOG)
    page.keys(Keys.ESCAPE).shows(fake_build.PROGRESS, "#messages")
    page.reload().shows(fake_build.PROGRESS, "#messages")
    site = page.downloaded(fake_build.may_finish.set)
    page.shows("svm-site.zip (0.0 MB) was built at", "#messages")
    contents = SiteContents.model_validate_json(zipfile.ZipFile(site).read("python/contents.json"))
    assert list(contents.scene.points.x) == page.scene["points"]["x"]
    assert [lesson.title for lesson in contents.lessons] == ["My lesson"]

    open_dialog(page.open())  # as in a new tab
    assert page.downloaded(lambda: page.press("Download it", DIALOG)).name == "svm-site.zip"


def test_links_point_to_the_site_until_its_address_is_removed(page, serve, tmp_path):
    path = tmp_path / "week.toml"
    path.write_text(lesson_text("Week one"), encoding="utf-8")
    url = serve(lessons={"own-week": read_lesson(path)} | built_in(), lesson="own-week", lesson_file=path)
    page = open_dialog(Page(page.driver, url).open())
    give_address(page, "name.github.io/svm").shows("must begin with https://", DIALOG)
    give_address(page, "https://name.github.io/svm#lesson=margin").shows("now point to this site", DIALOG)

    page.js("sessionStorage.clear()")
    page.reload()
    assert 'src="https://name.github.io/svm/#lesson=own-week&step=1&embed"' in offered_text(page, "embed")
    page.shows("only if you have published the site with it", "#messages")
    assert (
        offered_text(page.keys(Keys.ESCAPE), "link") == "https://name.github.io/svm/#lesson=own-week&step=1"
    )
    dropped = tmp_path / "Week 2.toml"
    dropped.write_text(lesson_text("Week two"), encoding="utf-8")
    assert (
        offered_text(page.upload(dropped), "link") == "https://name.github.io/svm/#lesson=own-week-2&step=1"
    )
    assert offered_text(page.tap(0, 0), "link").startswith("https://name.github.io/svm/#scene=")
    page.shows("It opens in your published site.", "#messages")

    page.act("sheet", "data").type("Points", "2001").act("link")
    page.shows("The scene has 2,001 points, and a site can show 2,000 at most.", "#messages")
    page.act("undo")
    open_dialog(page).press("Remove", DIALOG).keys(Keys.ESCAPE)
    assert offered_text(page, "link").startswith(f"{url}#scene=")


def test_a_visitor_gets_the_command_in_place_of_the_buttons(page, monkeypatch):
    monkeypatch.setattr("explorer.server.access.is_local_user", lambda: False)
    open_dialog(page.open()).shows("svm-explorer site -o FOLDER", DIALOG)
    assert [button.text for button in page.all(f"{DIALOG} button") if button.text] == ["Use this address"]
