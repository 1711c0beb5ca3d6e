"""Tests the HTTP routes: their statuses, their error messages and the files that they serve."""

import base64
import gzip
import mimetypes
import re

import pytest
from werkzeug import Response
from werkzeug.test import create_environ

from explorer.cli.command import build_serve_parser
from explorer.cli.startup_file import open_startup_file
from explorer.data.uploads import file_digest
from explorer.scene.protocol.routes import ROUTES
from explorer.server.access import LOOPBACK
from explorer.server.app import create_app
from tests.explorer.page import CANVAS
from tests.explorer.scene.test_formats import PYDANTIC, as_json
from tests.explorer.scenes import drawn, placed

POST_PATHS = [*(f"/api/{name}" for name in ROUTES), "/_dash-update-component"]
TABLE = b"height,mass,secret,kind\n1.5,2,7.5,cat\n2.5,9,3.5,dog\n"
SAVED_VIEW_IMPORT_MAP = "/api/saved-view-import-map.json"


@pytest.fixture(scope="module")
def client():
    return create_app().server.test_client()


@pytest.mark.parametrize("path", POST_PATHS)
def test_a_body_that_is_no_json_object_gets_400_and_a_sentence(client, path):
    for body in (b"", b"\xff", b"[1]", b"[]", b"[" * 10**5, b"null", b"3", b'"text"', b"true", b"{"):
        reply = client.post(path, data=body, content_type="application/json")
        assert reply.status_code == 400, body[:9]
        assert reply.json["error"].endswith("."), body[:9]
        assert not PYDANTIC.search(reply.json["error"])


@pytest.mark.parametrize("name", ROUTES)
def test_an_object_that_breaks_the_protocol_gets_400_and_the_fields_name(client, name):
    reply = client.post(f"/api/{name}", json={"client": {"colour": 1}})
    assert reply.status_code == 400
    assert reply.json["error"] == "There is no field “colour” in “client”."


@pytest.mark.parametrize("name", [*ROUTES, "upload"])
def test_a_body_past_the_limit_is_refused_with_the_limit(client, name):
    reply = client.post(f"/api/{name}", data=bytes(21 * 2**20))
    assert reply.status_code == 413
    assert "20 MB" in reply.json["error"]


@pytest.mark.parametrize(("megabytes", "status"), [(32, 200), (33, 413)])
def test_a_lesson_with_pictures_has_a_limit_of_its_own(client, megabytes, status):
    reply = client.post("/api/upload", data=b"[pictures]".ljust(megabytes * 2**20))
    assert reply.status_code == status


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [
        ("follow", {"link": "#scene=abc"}, "damaged"),
        ("turn", {"place": {"name": "absent", "step": 1}, "by": 1, "own_data": None}, "no lesson named"),
        ("script", {}, "no points yet"),
        ("frames", {"canvases": [CANVAS | {"panel": 1}]}, "no such panel"),
        ("handout", {}, "no points yet"),
        ("parameter", {"panel": 0, "path": "C", "text": "-1"}, "C must be"),
        ("use", {"subject": "points", "control": "new-x", "input": 1}, "has changed"),
        ("open", {"files": [{"name": "a.csv", "digest": "0"}], "use": "data"}, "does not hold"),
    ],
)
def test_a_valid_request_that_is_refused_gets_200_and_the_reason(client, name, fields, cause):
    body = dict(fields)
    if "scene" in ROUTES[name].request.model_fields:
        body["scene"] = as_json(placed([]))
    reply = client.post(f"/api/{name}", json=body)
    assert reply.status_code == 200
    assert cause in reply.json["error"]


def test_a_server_that_lacks_a_file_asks_for_it_and_then_answers(client):
    digest = file_digest(TABLE)
    body = {
        "scene": as_json(drawn()),
        "files": [{"name": "a.csv", "digest": digest}],
        "use": "data",
        "client": {"id": "reloaded", "files": [digest]},
    }
    assert client.post("/api/open", json=body).json["upload"] == digest
    assert client.post("/api/upload?client=reloaded", data=TABLE).json["text"] == digest
    edits = client.post("/api/open", json=body).json["reaction"]["edits"]
    assert edits[0]["data"]["classes"] == ["cat", "dog"]


@pytest.mark.parametrize(
    ("host", "is_trusted"),
    [
        ("127.0.0.1:8050", True),
        ("LOCALHOST", True),
        ("[::1]:8050", True),
        ("allowed.example:8050", True),
        ("elsewhere.example:8050", False),
        ("localhost.elsewhere.example", False),
        ("[", False),
    ],
)
def test_on_loopback_any_other_name_gets_the_example_and_the_reason(tmp_path, host, is_trusted):
    path = tmp_path / "own.csv"
    path.write_bytes(TABLE)
    start = open_startup_file(path, build_serve_parser().parse_args([]))
    start.trusted_hosts = (*LOOPBACK, "allowed.example")
    # The test client of older Werkzeugs fails on a malformed host, so the app is called directly.
    environ = create_environ("/api/start", method="POST", json={}, environ_overrides={"HTTP_HOST": host})
    reply = Response.from_app(create_app(start).server, environ, buffered=True)
    assert (reply.json["scene"]["classes"] == ["cat", "dog"]) == is_trusted
    assert (b"own.csv" in reply.data) == is_trusted
    assert ("--allow-host" in reply.json["notice"]) == (not is_trusted)


@pytest.mark.parametrize(
    ("path", "mimetype"),
    [
        ("js/entries/app/main.js", "text/javascript"),
        ("css/base.css", "text/css"),
        ("icon.svg", "image/svg+xml"),
    ],
)
def test_assets_have_their_types_whatever_the_system_says(path, mimetype):
    extension = path[path.index(".") :]
    mimetypes.add_type("text/plain", extension)
    with create_app().server.test_client().get(f"/assets/{path}") as reply:
        assert reply.mimetype == mimetype


@pytest.mark.parametrize("path", ["/join", "/api/plotly.js", SAVED_VIEW_IMPORT_MAP])
@pytest.mark.parametrize("host", ["127.0.0.1:8050", "localhost", "svm.example"])
def test_compression_depends_only_on_what_the_browser_accepts(client, path, host):
    compressed = client.get(path, headers={"Host": host, "Accept-Encoding": "gzip, br"})
    plain = client.get(path, headers={"Host": host, "Accept-Encoding": "gzip;q=0"})
    assert gzip.decompress(compressed.data) == plain.data
    assert compressed.content_encoding == "gzip"
    assert plain.content_encoding is None
    assert compressed.headers["ETag"] != plain.headers["ETag"]


def test_a_saved_views_import_map_holds_the_viewer_and_all_that_it_imports(client):
    modules = client.get(SAVED_VIEW_IMPORT_MAP).json["imports"]
    assert "svm/entries/saved-view.js" in modules
    assert "svm/space/viewer.js" in modules
    for name, url in modules.items():
        source = base64.b64decode(url.removeprefix("data:text/javascript;base64,")).decode()
        imported = re.findall(r'(?:from |import |import\()"([^"]+\.js)"', source)
        assert set(imported) <= set(modules), name


def test_a_browser_checks_that_its_copy_of_the_import_map_is_current(client):
    """An old copy would put the viewer of an earlier version into a saved view."""
    first = client.get(SAVED_VIEW_IMPORT_MAP)
    second = client.get(SAVED_VIEW_IMPORT_MAP, headers={"If-None-Match": first.headers["ETag"]})
    assert first.cache_control.max_age == 0
    assert second.status_code == 304


@pytest.mark.parametrize("address", ["http://[", "http://[x]/", "http://a℀b/", "", "svm", "file:///svm/"])
def test_an_invitation_to_something_that_is_no_web_address_is_refused(client, address):
    reply = client.post("/api/invite", json={"secret": "s" * 28, "address": address})
    assert reply.status_code == 200
    assert "web address" in reply.json["error"]


@pytest.mark.parametrize(
    "path",
    [
        "/_dash-component-suites/dash/absent.js",
        "/_dash-component-suites/absent/absent.js",
        "/_dash-component-suites/dash/dcc/absent.v1_0_0m1.js",
        "/assets/absent.js",
        "/assets/%00",
        "/api/absent",
        "/absent",
    ],
)
def test_an_unknown_file_gets_404_and_a_sentence(client, path):
    reply = client.get(path)
    assert reply.status_code == 404
    assert reply.json["error"].endswith(".")


def test_a_phones_message_that_breaks_off_gets_400(client):
    reply = client.post("/api/attend", environ_overrides={"CONTENT_LENGTH": "50"})
    assert reply.status_code == 400
    assert "cut off" in reply.json["error"]


def test_each_file_that_dash_lists_is_served_or_gets_404():
    """Dash lists source maps, which a browser's developer tools ask for, and does not ship them all."""
    app = create_app()
    client = app.server.test_client()
    client.get("/")
    statuses = set()
    for package, paths in app.registered_paths.items():
        for path in paths:
            statuses.add(client.get(f"/_dash-component-suites/{package}/{path}").status_code)
    assert statuses - {404} == {200}
