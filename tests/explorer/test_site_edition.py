"""The static site reads files and exports as the app does, and says which few things need the app."""

import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest
from openpyxl import Workbook

from core import InputError
from explorer import lessons
from explorer.data import uploads
from explorer.data.generated_points import example_scene, generate_scene
from explorer.scene.files_and_links import encode_scene
from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import Preview
from explorer.scene.scene import Scene
from tests.explorer.page import Page, applied
from tests.explorer.site_service import SiteService
from tests.explorer.views.shown import Shown

TOO_MANY_POINTS = "Working with more than 2,000 points needs the installed SVM Explorer."
FIGURES = "Saving a figure as PDF or SVG needs the installed SVM Explorer."
SAMPLE_SWITCH = "Use a stratified sample of 2,000"
SAMPLES = Path(__file__).with_name("cli")


class SitePage(Page):
    def upload(self, name, content):
        data = content.encode() if isinstance(content, str) else content
        file = super().upload(name, data)
        self.service.run(uploads.store_file, self.client.id, file.digest, data)
        return file


@pytest.fixture(scope="module")
def site():
    service = SiteService()
    yield SitePage(service)
    service.close()


def refusal(ask, *arguments, **fields):
    with pytest.raises(InputError) as raised:
        ask(*arguments, **fields)
    return str(raised.value)


def sample(name):
    (path,) = SAMPLES.glob(f"*/{name}")
    return path.read_bytes()


def workbook(stray_cell=None):
    book = Workbook()
    for row in [["x", "y", "class"], [1.5, 2, "a"], [3, 4, "b"], [5, 6, "a"], [7, 8, "b"]]:
        book.active.append(row)
    if stray_cell:
        book.active[stray_cell] = 1
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def table_text(rows):
    lines = [f"{row % 2 + row / 7000},{row % 13 / 10},{row % 7 / 5},{'ab'[row % 2]}" for row in range(rows)]
    return "\n".join(["x,y,z,class", *lines])


def data_dialog(page, scene, content, use="data"):
    """The Data dialog after a file has been dropped."""
    reaction = page.open(scene, {"table": content}, use).reaction
    return Shown(applied(scene, reaction), "data", page, reaction.state)


def moons(size):
    return generate_scene("moons", size=size)


# Files.


@pytest.mark.parametrize(
    "name",
    [
        "clean.csv",
        "table.csv.gz",
        "sparse.bz2",
        "table.xls",
        "table.ods",
        "records.json",
        "weka.arff",
        "arrays.npz",
    ],
)
def test_a_file_gives_the_same_points_as_in_the_app(site, name):
    in_site = data_dialog(site, Scene(), sample(name)).scene
    assert len(in_site.points) > 0
    assert in_site == data_dialog(Page(), Scene(), sample(name)).scene


def test_a_large_table_is_read_without_pandas_to_the_same_points(site):
    notes = "\n".join(f"{line},{'a long remark ' * 40}" for line in table_text(2000).splitlines())
    assert len(notes) > 1_000_000
    in_site = data_dialog(site, Scene(), notes).scene
    assert len(in_site.points) == 2000
    assert in_site == data_dialog(Page(), Scene(), notes).scene


@pytest.mark.parametrize("stray_cell", ["XFD1048576", pytest.param("XFD1300", marks=pytest.mark.slow)])
def test_a_stray_cell_far_from_the_table_is_named_in_both_editions(site, stray_cell):
    for page in (site, Page()):
        (problem,) = data_dialog(page, Scene(), workbook(stray_cell)).problems
        assert "look for a stray cell" in problem


def test_a_damaged_workbook_is_called_damaged(site):
    (problem,) = data_dialog(site, Scene(), sample("table.xls")[:1000]).problems
    assert "The workbook is damaged" in problem


@pytest.mark.parametrize(("name", "what"), [("course.mat", "a MATLAB file"), ("frame.rda", "an R file")])
def test_matlab_and_r_files_need_the_app_even_when_packed(site, name, what):
    expected = f"{name}: Reading {what} needs the installed SVM Explorer."
    assert refusal(site.open, Scene(), {name: sample(name)}) == expected
    assert refusal(site.open, Scene(), {name: gzip.compress(sample(name))}) == expected


def test_no_format_is_advised_that_the_site_cannot_read(site):
    shown = data_dialog(site, Scene(), sample("octave.txt"))
    assert shown.problems == ["table: The file is in Octave's own format; save it as CSV."]
    assert "MATLAB" not in shown.text


def test_the_service_starts_without_the_formats_and_their_libraries():
    late = {"explorer.data.reading.formats.detection", "python_calamine", "bs4", "matplotlib"}
    code = f"import sys, explorer.service.dispatch; print(*{late} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout.strip() == b""


# The limit on points.


def test_the_page_is_told_the_limit(site):
    assert site.ask(routes.START).config.limits.points == 2000


def test_a_scene_file_opens_up_to_the_limit(site):
    assert site.open(Scene(), {"a.json": moons(2000).model_dump_json()}).scene == moons(2000)
    too_large = {"b.json": moons(2001).model_dump_json()}
    assert refusal(site.open, Scene(), too_large) == f"b.json: {TOO_MANY_POINTS}"


def test_a_scene_of_the_first_release_has_the_same_limit(site):
    points = {"x": [0.0] * 2001, "y": [0.0] * 2001, "label": [1] * 2001}
    saved = json.dumps({"version": 1, "test": points})
    assert refusal(site.ask, routes.READ_SCENE, text=saved) == TOO_MANY_POINTS


def test_a_link_with_too_many_points_leaves_the_tab_as_it_was(site):
    tab = json.dumps({"scene": moons(30).model_dump(mode="json")})
    reply = site.ask(routes.START, kept=tab, link=f"#scene={encode_scene(moons(2001))}")
    assert reply.problem == TOO_MANY_POINTS
    assert reply.scene == moons(30)
    assert reply.opened is None


def test_a_tab_with_too_many_points_is_reported_so_that_the_page_offers_its_file(site):
    tab = json.dumps({"scene": moons(2001).model_dump(mode="json")})
    assert site.ask(routes.START, kept=tab).unreadable == TOO_MANY_POINTS


def test_a_lesson_names_the_step_with_too_many_points(site):
    lesson = (
        'title = "Many"\n[[step]]\ntitle = "All"\ntext = "Look."\ndata = {generator = "moons", size = 2001}\n'
    )
    message = refusal(site.open, Scene(), {"many.toml": lesson})
    assert "step 1" in message
    assert TOO_MANY_POINTS in message


@pytest.mark.slow
def test_every_built_in_lesson_opens(site):
    for name in lessons.built_in():
        assert site.ask(routes.FOLLOW, link=f"#lesson={name}").step is not None


def test_a_generator_draws_up_to_the_limit(site):
    shown = Shown(moons(30), "data", site)
    assert len(shown.after("Points", "2,000").scene.points) == 2000
    assert refusal(shown.use, "Points", "2001") == TOO_MANY_POINTS
    assert refusal(shown.use, "Points", "50000") == TOO_MANY_POINTS
    assert "from 2 to 2,000" in refusal(shown.use, "Points", "many")


def test_a_test_set_cannot_be_merged_into_too_many_training_points(site):
    split_in_app = Shown(moons(2500), "data").after("Set aside for testing", "0.3").scene
    shown = Shown(split_in_app, "data", site)
    assert shown.problems == []
    assert TOO_MANY_POINTS in refusal(shown.use, "Set aside for testing", "0")
    assert refusal(shown.use, "Draw again") == TOO_MANY_POINTS


def test_a_long_table_is_offered_as_a_sample(site):
    offered = data_dialog(site, example_scene(), table_text(2001))
    assert offered.scene == example_scene()
    assert offered.problems == [f"There are 2,001 rows. {TOO_MANY_POINTS}"]
    assert len(offered.after(SAMPLE_SWITCH).scene.points) == 2000


def test_a_long_test_file_is_offered_as_a_sample(site):
    training = data_dialog(site, Scene(), table_text(40)).scene
    offered = data_dialog(site, training, table_text(2500), "test")
    assert offered.scene == training
    assert offered.problems == [f"There are 2,500 rows. {TOO_MANY_POINTS}"]
    assert len(offered.after(SAMPLE_SWITCH).scene.test) == 2000


# Exports.


@pytest.mark.usefixtures("first_start")  # The site has only the NumPy engine.
@pytest.mark.parametrize("route", [routes.CSV, routes.SCRIPT], ids=lambda route: route.name)
def test_the_csv_file_and_the_script_are_those_of_the_app(site, route):
    assert site.ask(route, scene=example_scene()) == Page().ask(route, scene=example_scene())


def test_a_handout_is_made(site):
    scene = moons(8).with_changes(panels=[{"kernel": "linear"}])
    assert 'id="stored"' in site.ask(routes.HANDOUT, scene=scene).text


def test_the_figure_dialog_saves_the_plane_and_switches_its_layers(site):
    shown = Shown(example_scene(), "figure", site)
    assert shown.problems == []
    assert FIGURES in shown.text
    assert [control.action for control in shown.controls if getattr(control, "action", None)] == [
        "save-plane"
    ]
    assert "margins" not in shown.after("margins").scene.panel.layers


def test_an_exercise_is_shown_and_goes_on_the_plane_but_has_no_pdf(site):
    shown = Shown(Scene(), "exercise", site)
    assert shown.problems == []
    assert "Saving the exercise as PDF needs the installed SVM Explorer." in shown.text
    assert "Take these for the support vectors" in shown.text
    assert [control.label for control in shown.controls] == ["Kind", "Seed", "Another", "Put it on the plane"]
    assert shown.every(Preview) == []
    assert shown.use("Put it on the plane") == Shown(Scene(), "exercise").use("Put it on the plane")


def test_a_request_for_a_figure_is_refused(site):
    assert refusal(site.ask, routes.FIGURE, scene=example_scene(), what="figure") == FIGURES
