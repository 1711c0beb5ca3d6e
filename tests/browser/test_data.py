import base64
import csv
import io
import json
import zlib
from xml.etree import ElementTree

import pytest
from PIL import Image
from selenium.webdriver import Keys

from explorer.data.generated_points import generate_scene
from explorer.scene.files_and_links import link_code
from tests.explorer.scene.test_formats import CODE, SAVED
from tests.explorer.scenes import MARKUP, TWO_CLASSES, drawn, placed

ROWS = "height;mass;kind\n1,5;2000;cat\n1,7;;cat\n1,6;2500;cat\n2,5;9000;dog\n2,9;8000;dog\n"


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def test_generators_with_size_noise_and_seed(page):
    page.open().act("sheet", "data")
    for generator in TWO_CLASSES.values():
        assert page.press(generator.title).panel("status") == "optimal"
    page.press("Rings").type("Points", "30").type("Seed", "5")
    page.control("Noise").send_keys(Keys.ARROW_RIGHT)
    assert page.settle().scene["points"] == generate_scene(
        "rings", size=30, seed=5, noise=0.15
    ).points.model_dump(mode="json")
    page.type("Points", "10001").shows("from 2 to 10,000")
    assert page.panel("points") == "30"


def test_a_split_is_a_test_set_that_is_never_fitted(page):
    page.open().act("sheet", "data").choose("Set aside for testing", "30%")
    assert page.panel("points") == "42" and page.statistics()["test error"].endswith("%")
    assert "test point" in page.text("#legend")
    assert "test error" not in page.act("undo").statistics() and page.value("Set aside for testing") == "none"


def test_real_data_with_a_choice_of_columns_and_classes(page):
    page.open().act("sheet", "data").press("Real data")
    assert page.panel("points") == "60"
    page.press("Wine").press("Two").choose("Horizontal", "proline").choose("Vertical", "hue").choose(
        "Class −1", "all the rest"
    )
    assert page.panel("points") == "178" and page.scene["axes"][0] == "proline, standardised"
    page.press("Standardise").shows("so it dominates the distances between points")
    assert not page.scene["equal_axes"]
    page.press("Breast cancer").press("First two principal components of all columns")
    assert (page.panel("points"), page.scene["axes"][1]) == ("569", "principal component 2")


def test_an_upload_is_previewed_and_a_second_file_is_its_test_set(page, tmp_path):
    page.open().upload(written(tmp_path, "pets.csv", ROWS))
    assert page.scene["points"]["x"] == [1.5, 1.6, 2.5, 2.9] and page.scene["axes"] == ["height", "mass"]
    assert (
        "Left out 1 row" in page.text()
        and "dog" in page.text("#legend")
        and page.table()[0] == ["height", "mass", "kind"]
    )
    page.js("document.querySelector('input[type=file]').onclick = event => event.preventDefault()")
    page.press("Standardise").press("Test file…").upload(
        written(tmp_path, "more.csv", "mass,height,kind\n2100,1.5,cat\n2200,1.6,dog\n")
    )
    assert (page.panel("points"), page.statistics()["test error"]) == ("4", "50.0%")


def test_a_file_that_the_server_has_forgotten_is_sent_again(page, tmp_path, monkeypatch):
    from explorer.cache import Cache
    from explorer.data import uploads

    page.open().upload(written(tmp_path, "pets.csv", ROWS))
    monkeypatch.setattr(uploads, "_contents", Cache(10**6))
    monkeypatch.setattr(uploads, "_tables", Cache(9))
    assert page.press("Standardise").scene["axes"][0] == "height, standardised"


def test_cells_can_be_pasted_and_a_file_dropped(page, tmp_path):
    page.open().paste("0\t0\tno\n1\t2\tyes\n3\t1\tyes").shows("The pasted text: 3 rows")
    assert page.panel("points") == "3"
    page.drop(written(tmp_path, "pets.csv", ROWS))
    page.shows("pets.csv: 5 rows")
    assert page.settle().panel("points") == "4"


def test_an_unreadable_or_ambiguous_file_is_explained_and_the_points_stay(page, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    page.open().upload(tmp_path / "photo.png").shows("photo.png:")
    page.upload(written(tmp_path, "either.tsv", "a\tb\tc\n1,234\t1\t0\n2,345\t2\t1\n")).shows("Decimal mark”")
    assert page.panel("points") == "60"
    assert page.choose("Decimal mark", "comma").scene["points"]["x"] == [1.234, 2.345]
    page.upload(written(tmp_path, "huge.csv", "1,2,3\n" * 3_600_000)).shows("limit of 20 MB", "#messages")


def test_too_many_rows_are_offered_as_a_sample(page, tmp_path):
    page.open(drawn(kernel="linear")).upload(
        written(
            tmp_path,
            "big.csv",
            "".join(f"{n % 97 / 50},{n % 89 / 50},{n % 97 > 40:d}\n" for n in range(11_000)),
        )
    )
    assert page.panel("points") == "60" and "at most 10,000" in page.text()
    assert page.press("Use a stratified sample of 10,000").panel("points") == "10000"


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("ripley_train.csv", 250),
        ("ripley_test.csv", 1000),
        ("esl_mixture.csv", 200),
        ("heart_scale", 270),
        ("penguins.csv", 342),
        ("penguins_raw.csv", 342),
    ],
)
def test_every_public_data_set_opens(page, shared_data, name, points):
    page.open().upload(shared_data / name)
    assert (page.panel("points"), page.panel("status")) == (str(points), "optimal")


def test_a_link_restores_the_whole_scene_and_a_reload_loses_nothing(page):
    page.open(link=f"#scene={CODE}").tap(-2, 2, 1, holding=Keys.SHIFT)
    scene = page.scene
    assert len(scene["points"]["x"]) == 4 and scene["strings"] == SAVED["strings"] | {"typed": None}
    page.driver.refresh()
    assert page.settle().scene == scene
    link = page.act("link").find(".message input").get_property("value")
    assert page.open(link=link[link.index("#") :]).scene == scene and page.panel("points", 1) == "4"


def test_a_damaged_or_newer_link_leaves_the_scene_alone(page):
    page.open().tap(0, -1)
    newer = base64.urlsafe_b64encode(zlib.compress(b'{"version": 99}')).decode()
    for code, cause in [(link_code(drawn())[:-20], "damaged"), (newer, "newer")]:
        page.driver.get(f"{page.url}#scene={code}")
        page.shows(cause, "#messages")
        assert page.settle().panel("points") == "61"


def test_a_scene_too_large_for_a_link_is_saved_and_opened_as_a_file(page, tmp_path):
    page.open().act("sheet", "data").type("Points", "3000").act("link").shows(
        "too large for a link", "#messages"
    )
    scene, file = page.scene, page.saved("save-scene")
    assert json.loads(file.read_text(encoding="utf-8")) == scene
    assert page.open().upload(file).scene == scene and page.panel("points") == "3000"


def test_the_spreadsheet_and_the_script_are_the_selected_panels(page):
    page.open(placed([[0, 0, -1], [2, 0, 1]], classes=("=1+1", "b")))
    _, first, _ = csv.reader(io.StringIO(page.saved("save-csv").read_text(encoding="utf-8-sig")))
    assert (float(first[2]), first[-1]) == (pytest.approx(0.5), "'=1+1")
    names = {}
    exec(page.saved("save-script").read_text(encoding="utf-8"), names)
    assert names["decision"] == pytest.approx([-1, 1])


@pytest.mark.parametrize(
    ("view", "words"), [("lift", "cone"), ("duality", "Lagrangian"), ("sweep", "cross-validated")]
)
def test_a_view_as_png_svg_and_offline_html(page, view, words):
    page.open(drawn("rings", "quadratic", view=view, classes=(MARKUP, "</script><b>")))
    image = Image.open(page.saved_view("png")).convert("RGB")
    assert image.width >= 1600 and len(image.resize((200, 200)).getcolors(40_000)) > 50
    assert words in "".join(ElementTree.parse(page.saved_view("svg")).getroot().itertext())
    page.driver.get(page.saved_view("html").as_uri())
    page.until(lambda: words in page.js("return document.body.innerText"))
    assert len(page.all(".js-plotly-plot")) == len(page.all(".chart")) and not page.all("img[onerror]")


def test_a_saved_view_keeps_its_formulas_and_their_font(page):
    page.open(drawn("rings", "quadratic", view="duality"))
    formulas = page.js("return document.querySelector('#pane .prose').innerHTML")
    picture = ElementTree.parse(page.saved_view("svg"))
    assert {"𝐰", "𝛼", "∑"} <= {symbol.text for symbol in picture.findall("{*}svg/{*}text")}
    assert "data:font/woff2" in picture.find("{*}style").text
    assert page.js("return document.querySelector('#pane .prose').innerHTML") == formulas
    page.driver.get(page.saved_view("html").as_uri())
    page.until(lambda: page.js("return [...document.fonts].some(font => font.status === 'loaded')"))
    assert page.all("math")


def test_a_class_name_stays_text_everywhere(page, tmp_path):
    page.open().upload(
        written(
            tmp_path,
            "a.csv",
            f"{MARKUP},v,c\n" + "".join(f"{n},{n % 3},{MARKUP if n < 6 else 'b'}\n" for n in range(12)),
        )
    )
    assert MARKUP in page.text("#legend") and MARKUP in page.table()[0]
    for view in ("account", "truth", "gram", "surface"):
        page.act("view", view)
        assert not page.all("img")
    assert MARKUP in page.act("view", "account").find("#chart-losses .legend").get_property("textContent")
