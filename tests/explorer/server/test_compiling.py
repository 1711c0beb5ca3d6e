"""What the server answers while another process compiles."""

import os
import subprocess
import sys

import psutil
import pytest

from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import controls_in
from explorer.scene.protocol.lessons import Place
from explorer.server import compiling, frames
from explorer.server.panes import PANES
from explorer.server.service import Service
from explorer.server.start import Start
from tests.explorer.page import CANVAS, SERVICE, Page, frame_of
from tests.explorer.scenes import drawn, set_up

WAITS = "waits for the fast solver"


def hard(seed):
    """Far more steps than plain SMO can take. Each test has its own, since exact answers are cached."""
    return set_up("moons", 300, seed, kernel="poly(degree=5)", C=1e4)


def test_an_unconverged_fit_is_provisional_and_is_not_kept(finish_compiling):
    frame = frame_of(hard(1601))
    assert (frame.status, frame.unfinished, frame.can_go_on) == ("provisional", False, False)
    assert frame.drawing.lines
    finish_compiling()
    assert frame_of(hard(1601)).status == "optimal"


def test_an_answer_that_the_compiler_overtakes_is_made_again(finish_compiling, monkeypatch):
    usual = frames.frames

    def overtaken(request):
        finish_compiling()
        return usual(request)

    monkeypatch.setattr(frames, "frames", overtaken)
    reply = Page(Service(Start())).ask(routes.FRAMES, scene=hard(1602), canvases=[CANVAS], quick=False)
    assert reply.frames[0].status == "optimal"


@pytest.mark.parametrize(
    "route", [routes.CSV, routes.SCRIPT, routes.HANDOUT, routes.NOTES], ids=lambda r: r.name
)
def test_what_is_saved_or_printed_waits(finish_compiling, route):
    place = Place(name="margin", step=1)
    fields = (
        {"place": place, "own_data": None, "figures": False} if route is routes.NOTES else {"scene": drawn()}
    )
    assert SERVICE.answer(route.name, route.request(**fields)).compiling
    finish_compiling()
    assert isinstance(SERVICE.answer(route.name, route.request(**fields)), route.reply)


def test_a_lesson_quotes_no_provisional_number(finish_compiling):
    place = next(place for place, build in builds() if "{{margin}}" in build.text)
    assert WAITS not in Page().ask(routes.VIEW, scene=drawn(), subject=place).model_dump_json()
    assert WAITS in Page().ask(routes.VIEW, scene=hard(1603), subject=place).model_dump_json()


def test_a_question_that_a_fit_judges_cannot_be_answered_yet(finish_compiling):
    place, build = next(own for own in builds() if own[1].asks and own[1].question.kind == "number")

    def can_answer():
        columns = Page().ask(routes.VIEW, scene=build.scene, subject=place).columns
        return "guess" in [control.name for control in controls_in(columns[-1])]

    assert not can_answer()
    finish_compiling()
    assert can_answer()


def builds():
    for name, lesson in SERVICE.start.lessons.items():
        for number, step in enumerate(lesson.steps, 1):
            for index, build in enumerate(step.builds):
                yield Place(name=name, step=number, build=index), build


def tour():
    """Each pane, and the end of each step of each lesson."""
    compiling.UNDER_WAY.set()
    page = Page()
    for name in PANES:
        page.ask(routes.VIEW, scene=drawn(), subject=name)
    for place, build in {(own[0].name, own[0].step): own for own in builds()}.values():
        canvases = [CANVAS | {"panel": index} for index in range(len(build.scene.panels))]
        page.ask(routes.FRAMES, scene=build.scene, canvases=canvases, quick=False)
        for subject in filter(None, [place, build.scene.view]):
            page.ask(routes.VIEW, scene=build.scene, subject=subject)


@pytest.mark.slow
def test_meanwhile_no_lesson_or_view_fails_or_starts_the_compiler(tmp_path, pytestconfig):
    command = sys.executable, "-c", "from tests.explorer.server.test_compiling import tour; tour()"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    done = subprocess.run(command, env=environment, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0 and "Unexpected" not in done.stderr, done.stderr
    assert list(tmp_path.iterdir()) and not list(tmp_path.rglob("*.nbi"))


def test_the_compiling_process_ends_with_its_server(tmp_path):
    command = sys.executable, "-m", "explorer", "--no-browser", "--port", "0"
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            next(line for line in server.stdout if "is at" in line)
            (compiler,) = server.children()
        finally:
            server.terminate()
    while compiler.is_running() and compiler.status() != psutil.STATUS_ZOMBIE:
        psutil.wait_procs([compiler], 0.1)
    assert not list(tmp_path.rglob("complete"))
