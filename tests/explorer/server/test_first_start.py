"""Before the solver is compiled, every view, lesson and export works, and exactly."""

import subprocess
import sys
import threading

import pytest

from core.engines.choice import using_engine
from core.engines.compiled import background_compilation
from core.formulations.formulation import solve_together
from explorer.plane import models
from explorer.scene.protocol import routes
from explorer.scene.protocol.lessons import LessonPosition
from explorer.server import serving
from explorer.service.panes import PANES
from tests.engines import ENGINES
from tests.explorer.page import CANVAS, SERVICE, Page, frame_of
from tests.explorer.scenes import drawn, set_up


def test_a_hard_fit_is_exact(first_start):
    frame = frame_of(set_up("moons", 300, 1601, kernel="poly(degree=5)", C=1e4))
    assert (frame.status, frame.unfinished) == ("optimal", False)


@pytest.mark.parametrize("route", [routes.CSV, routes.SCRIPT, routes.HANDOUT], ids=lambda route: route.name)
def test_an_export_is_answered(first_start, route):
    assert isinstance(SERVICE.answer(route.name, route.request(scene=drawn())), route.reply)


def last_builds():
    for name, lesson in SERVICE.start.lessons.items():
        for number, step in enumerate(lesson.steps, 1):
            yield LessonPosition(name=name, step=number, build=len(step.builds) - 1), step.builds[-1]


def tour(engine):
    """Opens each pane and each step's last build, and prints the panels' statuses and read-outs."""
    with using_engine(ENGINES[engine]), pytest.MonkeyPatch.context() as monkeypatch:
        # On a busy machine, one engine must not run out of time where the other has finished.
        monkeypatch.setattr("explorer.plane.models.FULL_SECONDS", 60)
        monkeypatch.setattr("explorer.plane.all_columns.CROSS_VALIDATION_SECONDS", 60)
        page = Page()
        for name in PANES:
            page.ask(routes.VIEW, scene=drawn(), subject=name)
        for place, build in last_builds():
            canvases = [CANVAS | {"panel": index} for index in range(len(build.scene.panels))]
            for frame in page.ask(
                routes.FRAMES, scene=build.scene, canvases=canvases, interactive=False
            ).frames:
                print(place.name, place.step, frame.status, ascii(frame.statistics))
            for subject in filter(None, [place, build.scene.view]):
                page.ask(routes.VIEW, scene=build.scene, subject=subject)


@pytest.mark.slow
def test_the_lessons_show_the_same_numbers_on_numpy_and_start_no_compiler(
    tmp_path, monkeypatch, capsys, pytestconfig
):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    command = [sys.executable, "-c", "from tests.explorer.server.test_first_start import tour; tour('numpy')"]
    process = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert process.returncode == 0, process.stderr
    assert "Unexpected" not in process.stderr
    assert not list(tmp_path.rglob("*.nbi"))

    tour("compiled")
    assert process.stdout.splitlines() == capsys.readouterr().out.splitlines()


def test_a_fit_that_numpy_left_unfinished_is_tried_again_once_the_solver_is_compiled(monkeypatch):
    scene = set_up("moons", 300, 1602, kernel="rbf(gamma=30)", C=1e3)
    with monkeypatch.context() as slow_engine:
        slow_engine.setattr(models, "solve_together", lambda svms, starts, _: solve_together(svms, starts, 0))
        assert frame_of(scene).status == "stopped early"
    assert frame_of(scene).status == "stopped early"

    compiled = threading.Event()
    monkeypatch.setattr(background_compilation, "is_ready", lambda: False)
    monkeypatch.setattr(background_compilation, "begin", lambda: None)
    monkeypatch.setattr(background_compilation, "wait", lambda: None)
    serving.prepare_solver(then=compiled.set)
    assert compiled.wait(30)
    monkeypatch.undo()

    assert frame_of(scene).status == "optimal"
