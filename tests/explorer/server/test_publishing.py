"""Tests "Publish for students" over HTTP: who may build a site, what goes into it, and the site's address."""

import base64
import io
import zipfile

import pytest

from core import InputError
from explorer.cli.command import build_serve_parser
from explorer.cli.startup_file import open_startup_file
from explorer.layout.toolbar import app_toolbar
from explorer.lessons import built_in
from explorer.scene.files_and_links import encode_scene, scene_from_link
from explorer.server.app import create_app
from explorer.server.publishing.address import parse_site_address
from explorer.server.publishing.builder import SiteBuilder
from explorer.service.errors import UNEXPECTED
from explorer.service.startup_settings import StartupSettings
from explorer.site.contents import SiteContents
from tests.browser.page import until
from tests.explorer.scene.test_formats import as_json
from tests.explorer.scenes import drawn
from tests.fake_site_build import FakeSiteBuild

ORIGIN = "http://127.0.0.1:8050"
SCENE = drawn(size=20)
LARGE_SCENE = drawn(size=2001)
PRIVATE_SCENE = SCENE.with_changes(
    source=None,
    table={"file": {"name": "secret.csv", "digest": "0"}, "without": ["secret income"]},
    options={"held secret age": 1.5, "stage-gram": "plane"},
    strings={"texts": ["secret", "word"], "labels": [1, -1]},
)


def lesson_text(title, keys='data = { generator = "moons", size = 20 }'):
    return f'title = "{title}"\n[[step]]\ntitle = "One"\ntext = "Look."\n{keys}\n'


def draft_of(*scenes):
    return {"title": "Drafted", "steps": [{"scene": encode_scene(scene)} for scene in scenes]}


def started_on(path, text):
    path.write_text(text, encoding="utf-8")
    return open_startup_file(path, build_serve_parser().parse_args([]))


def first_scene(contents, lesson_name):
    """The scene with which the site would open this lesson."""
    return contents.startup_settings().lessons[lesson_name].steps[0].builds[0].scene


@pytest.fixture(autouse=True)
def fake_build(monkeypatch):
    fake = FakeSiteBuild(monkeypatch)
    yield fake
    fake.may_finish.set()


class Lecturer:
    """The page of the person who runs the app. The keywords of `post` make it another's."""

    def __init__(self, start=None, is_hosted=False):
        builder = None if is_hosted else SiteBuilder()
        self.client = create_app(start, site_builder=builder).server.test_client()

    def post(self, route, fields, address="127.0.0.1", host="127.0.0.1:8050", origin=ORIGIN):
        environ = {"REMOTE_ADDR": address, "HTTP_HOST": host, "SERVER_PORT": "8050"}
        headers = {"Origin": origin} if origin else {}
        body = {"client": {"id": "lecturer"}} | fields
        return self.client.post(f"/api/{route}", json=body, headers=headers, environ_overrides=environ).json

    def drop(self, files):
        """Upload a lesson and other files, given by name, and return the place at which the lesson opens."""
        references = []
        for name, text in files.items():
            digest = self.client.post("/api/upload?client=lecturer", data=text).json["text"]
            references.append({"name": name, "digest": digest})
        return {"name": references[0]["name"], "step": 1, "files": references}

    def options(self, scene=SCENE, **fields):
        return self.post("site-options", {"scene": as_json(scene)} | fields)

    def start(self, scene=SCENE, **fields):
        defaults = {"scene": as_json(scene), "format": "file", "opening": "example", "lessons": []}
        return self.post("build-site", defaults | fields)

    def status(self, started):
        return self.post("site-status", {"id": started["id"]})

    def outcome(self, started):
        until(lambda: self.status(started)["stage"] != "running")
        return self.status(started)

    def download(self, started):
        self.outcome(started)
        file = self.post("site-file", {"id": started["id"]})
        return file["name"], base64.b64decode(file["content"])

    def publish(self, scene=SCENE, **fields):
        """Build a site, and return the contents that it was built from."""
        _, content = self.download(self.start(scene, **fields))
        return SiteContents.model_validate_json(content)


# Who may build.

OTHER_PEOPLE = {
    "a visitor under --share": {"address": "192.0.2.7", "host": "192.0.2.1:8050", "origin": "http://192.0.2.1:8050"},
    "a visitor who names the loopback address": {"address": "192.0.2.7"},
    "another site's page": {"origin": "https://elsewhere.example"},
    "a page on another port": {"origin": "http://127.0.0.1:3000"},
    "a page under a rebound name": {"host": "elsewhere.example:8050", "origin": "http://elsewhere.example:8050"},
    "a proxy that passes the name on": {"host": "localhost", "origin": "http://localhost"},
    "a proxy that replaces the name": {"origin": "https://lab.example"},
    "no page at all": {"origin": None},
}  # fmt: skip


@pytest.mark.parametrize("sender", OTHER_PEOPLE.values(), ids=OTHER_PEOPLE)
def test_only_the_local_user_can_start_or_see_a_build(fake_build, sender):
    lecturer = Lecturer()
    started = lecturer.start()
    assert lecturer.outcome(started)["stage"] == "done"

    options = lecturer.post("site-options", {"scene": as_json(SCENE)}, **sender)
    assert "svm-explorer site" in options["refusal"]
    assert options["latest_build"] is None
    choices = {"scene": as_json(SCENE), "format": "file", "opening": "example", "lessons": []}
    assert lecturer.post("build-site", choices, **sender)["error"] == options["refusal"]
    for route in ("site-status", "site-file"):
        assert lecturer.post(route, {"id": started["id"]}, **sender)["error"] == options["refusal"]
    assert fake_build.build_count == 1


@pytest.mark.parametrize(("address", "host"), [("127.0.0.1", "localhost:8050"), ("::1", "[::1]:8050")])
def test_the_local_user_may_use_any_loopback_name_while_the_app_is_shared(address, host):
    lecturer = Lecturer(StartupSettings(network_url="http://192.0.2.1:8050/"))
    options = lecturer.post("site-options", {"scene": as_json(SCENE)}, address, host, f"http://{host}")
    assert options["refusal"] == ""


def test_a_hosted_app_builds_for_nobody():
    lecturer = Lecturer(is_hosted=True)
    assert "svm-explorer site" in lecturer.options()["refusal"]
    assert "svm-explorer site" in lecturer.start()["error"]


# The background job.


def test_a_build_reports_its_progress_and_no_second_one_starts_meanwhile(fake_build):
    fake_build.may_finish.clear()
    lecturer = Lecturer()
    started = lecturer.start()
    until(lambda: lecturer.status(started)["message"] == fake_build.PROGRESS)
    assert lecturer.options()["latest_build"] == lecturer.status(started)
    assert "Another site is being built" in lecturer.start()["error"]
    assert "has not been built" in lecturer.post("site-file", {"id": started["id"]})["error"]

    fake_build.may_finish.set()
    assert lecturer.download(started)[0] == "svm-explorer.html"


def test_a_folder_is_downloaded_as_a_zip_file_with_the_page_at_its_top():
    lecturer = Lecturer()
    name, content = lecturer.download(lecturer.start(format="folder"))
    assert name == "svm-site.zip"
    assert zipfile.ZipFile(io.BytesIO(content)).namelist() == ["index.html", "python/contents.json"]


@pytest.mark.parametrize(
    ("error", "reason"), [(InputError("Install Node.js."), "Install Node.js."), (KeyError("x"), UNEXPECTED)]
)
def test_a_failed_build_says_why_and_the_next_one_can_start(fake_build, caplog, error, reason):
    fake_build.error = error
    lecturer = Lecturer()
    outcome = lecturer.outcome(lecturer.start())
    assert outcome["stage"] == "failed"
    assert outcome["message"] == f"The site was not built. {reason}"
    caplog.clear()  # The bug has been logged, which would fail the test.

    fake_build.error = None
    assert lecturer.outcome(lecturer.start())["stage"] == "done"
    assert "Build this one again" in lecturer.status(outcome)["error"]


# The contents.


def test_a_site_opens_on_what_was_chosen():
    lecturer = Lecturer()
    place = {"name": "margin", "step": 2}
    assert lecturer.publish(opening="example", place=place) == SiteContents()
    assert lecturer.publish(opening="scene", place=place) == SiteContents(scene=SCENE)
    assert lecturer.publish(opening="lesson", place=place) == SiteContents(first_lesson="margin")
    assert built_in()["margin"].title in lecturer.options(place=place)["openings"][-1]["title"]
    assert "No lesson is open" in lecturer.start(opening="lesson")["error"]


def test_the_chosen_lessons_go_in_under_names_of_their_own(tmp_path):
    lecturer = Lecturer(started_on(tmp_path / "week.toml", lesson_text("Started")))
    work = {"place": lecturer.drop({"week.toml": lesson_text("Dropped")}), "draft": draft_of(SCENE)}
    listed = [(lesson["title"], lesson["is_open"]) for lesson in lecturer.options(**work)["lessons"]]
    assert listed == [("Started", False), ("Dropped", True), ("Drafted", False)]

    contents = lecturer.publish(opening="lesson", lessons=["startup", "draft"], **work)
    titles = {lesson.name: lesson.title for lesson in contents.lessons}
    assert titles == {"own-week": "Started", "own-week-2": "Dropped", "own-svm-lesson": "Drafted"}
    assert contents.first_lesson == "own-week-2"
    assert [lesson.title for lesson in lecturer.publish(lessons=["draft"], **work).lessons] == ["Drafted"]


def test_the_start_up_lesson_keeps_its_name_and_is_read_as_it_is_now(tmp_path):
    (tmp_path / "a.json").write_text(SCENE.model_dump_json(), encoding="utf-8")
    start = started_on(tmp_path / "week.toml", lesson_text("Old"))
    (tmp_path / "week.toml").write_text(lesson_text("New", 'scene = "a.json"'), encoding="utf-8")
    contents = Lecturer(start).publish(opening="lesson", place={"name": start.lesson, "step": 1})
    assert contents.first_lesson == start.lesson
    assert contents.lessons[0].title == "New"
    assert first_scene(contents, start.lesson).points == SCENE.points


def test_a_start_up_lesson_that_is_now_broken_is_listed_with_its_mistake(tmp_path):
    lecturer = Lecturer(started_on(tmp_path / "week.toml", lesson_text("Old")))
    (tmp_path / "week.toml").write_text("title = ", encoding="utf-8")
    assert "not valid TOML" in lecturer.options()["lessons"][0]["problem"]
    assert "not valid TOML" in lecturer.start(lessons=["startup"])["error"]
    assert lecturer.publish().lessons == ()


def test_a_draft_that_is_being_tried_is_listed_once():
    lecturer = Lecturer()
    draft = draft_of(SCENE)
    place = lecturer.post(
        "edit-lesson", {"what": "try", "scene": as_json(SCENE), "place": None, "draft": draft}
    )["place"]
    (lesson,) = lecturer.options(place=place, draft=draft)["lessons"]
    assert lesson["origin"] == "draft"
    assert lesson["is_open"]


def test_of_the_start_up_table_only_the_shown_points_go_in(tmp_path):
    rows = [f"{i},{i % 2 * 9 + i / 7},{'cat' if i % 2 else 'dog'},secret{i}" for i in range(12)]
    start = started_on(tmp_path / "secret.csv", "\n".join(["height,mass,kind,secret", *rows]))
    lecturer = Lecturer(start)
    assert lecturer.publish(start.scene, opening="example") == SiteContents()
    contents = lecturer.publish(start.scene, opening="scene")
    assert contents.scene.points == start.scene.points
    assert "secret" in start.scene.model_dump_json()
    assert "secret" not in contents.model_dump_json()


def test_no_scene_in_a_site_or_in_a_link_to_it_tells_of_what_it_does_not_show():
    lecturer = Lecturer()
    contents = lecturer.publish(
        PRIVATE_SCENE, opening="scene", lessons=["draft"], draft=draft_of(PRIVATE_SCENE)
    )
    linked = scene_from_link(lecturer.post("site-link", {"scene": as_json(PRIVATE_SCENE)})["text"])
    for scene in (contents.scene, first_scene(contents, "own-svm-lesson"), linked):
        assert "secret" not in scene.model_dump_json()
        assert scene.points.x == SCENE.points.x
        assert scene.options == {"stage-gram": "plane"}


def test_shown_strings_and_a_bundled_table_stay():
    scene = PRIVATE_SCENE.with_changes(view="strings", table={"bundled": "iris"})
    assert Lecturer().publish(scene, opening="scene").scene == scene


@pytest.mark.parametrize("kind", ["scene", "link"])
def test_a_dropped_lesson_names_no_private_file_and_brings_only_the_files_that_it_uses(kind):
    scene = PRIVATE_SCENE.with_changes(strings=SCENE.strings)
    keys = {"scene": 'scene = "scenes/a.json"', "link": f'link = "#scene={encode_scene(scene)}"'}[kind]
    lecturer = Lecturer()
    files = {
        "week.toml": lesson_text("Dropped", keys),
        "a.json": scene.model_dump_json(),
        "marks.csv": "Kim,3",
    }
    contents = lecturer.publish(lessons=["dropped"], place=lecturer.drop(files))
    assert set(contents.lessons[0].scene_files) <= {"scenes/a.json"}
    assert first_scene(contents, "own-week").points == SCENE.points
    assert "secret" not in first_scene(contents, "own-week").model_dump_json()


def test_more_than_2000_points_are_refused_with_the_cause(fake_build):
    lecturer = Lecturer()
    cause = "The scene has 2,001 points, and a site can show 2,000 at most."
    place = lecturer.drop({"a.toml": lesson_text("Large", 'data = { generator = "moons", size = 2001 }')})
    work = {"place": place, "draft": draft_of(SCENE, LARGE_SCENE)}
    options = lecturer.options(LARGE_SCENE, **work)
    assert [option["problem"] for option in options["openings"]] == [
        "",
        cause,
        f"a.toml: step 1: {cause}",
    ]
    assert options["lessons"][1]["problem"] == f"svm-lesson.toml: step 2: {cause}"
    assert cause in lecturer.start(LARGE_SCENE, opening="scene")["error"]
    assert cause in lecturer.start(lessons=["draft"], **work)["error"]
    assert cause in lecturer.post("site-link", {"scene": as_json(LARGE_SCENE)})["error"]
    assert fake_build.build_count == 0


def test_2000_points_go_in():
    assert len(Lecturer().publish(drawn(size=2000), opening="scene").scene.points) == 2000


# The site's address.


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        (" https://Name.github.io/svm ", "https://name.github.io/svm/"),
        ("https://name.github.io", "https://name.github.io/"),
        ("https://a.example/v1.2/#lesson=margin&step=2", "https://a.example/v1.2/"),
        ("HTTP://a.example:8000/week 1/SVM.HTML#x", "http://a.example:8000/week%201/SVM.HTML"),
        ("https://a.example/pluginfile.php/7/content/1/svm.html", "https://a.example/pluginfile.php/7/content/1/svm.html"),
        ('https://a.example/"><b>', "https://a.example/%22%3E%3Cb%3E/"),
    ],
)  # fmt: skip
def test_an_address_is_put_in_the_form_that_links_start_with(typed, address):
    assert parse_site_address(typed) == address


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("name.github.io/svm", "must begin with https://"),
        ("javascript:alert(1)", "must begin with https://"),
        ("file:///home/svm.html", "must begin with https://"),
        ("https://", "not a valid web address"),
        ("https://a b.example/", "not a valid web address"),
        ("https://a.example:99999/", "not a valid web address"),
        ("https://kim:word@a.example/", "password"),
        ("https://github.com/name/svm", "repository's address"),
        ("https://a.example/svm-site.zip", "folder"),
        ("https://a.example/mod/resource/view.php?id=3", "copy the address from there"),
        ("https://a.example/svm.html?forcedownload=1", "from “\\?” on"),
    ],
)
def test_an_address_that_links_cannot_start_with_is_refused_with_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_site_address(typed)


# The toolbar.


def test_the_sites_toolbar_lacks_only_the_live_class_and_publishing():
    def actions(toolbar):
        return {getattr(node, "data-action", None) for node in toolbar._traverse()}

    app = app_toolbar(StartupSettings())
    site = app_toolbar(StartupSettings(), is_site=True)
    assert actions(app) - actions(site) == {"start-class", "publish"}
    assert repr(site).count("A live class needs the installed SVM Explorer.") == 1
    assert "needs the installed" not in repr(app)
