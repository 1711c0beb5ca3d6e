"""`explorer.widget` in a real JupyterLab, which this test starts on the loopback address."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from selenium.webdriver import ActionChains, Keys

from tests.explorer.export.readers import NASTY

PROJECT = Path(__file__).resolve().parents[2]
CELLS = [
    f"import explorer, numpy as np, core\ny = np.array({NASTY['classes']!r})[[0, 1, 1]]\n"
    "w = explorer.widget([[-1, 0], [1, 0], [2, 1]], y, 'linear', 100)\nw",
    "m = w.model\nprint('read', w.X.round(1).tolist(), w.y[-1], m.C, m.kernel, m.coef_.round(1).tolist())",
    "w.X = [[0, 0], [0, 4], [1, 5], [3, 6]]\nw.y = [5, 7, 7, 7]\nw.model = core.SVM('linear', 9)",
]


@pytest.fixture
def lab(page, tmp_path):
    cells = [
        {"cell_type": "code", "source": own, "metadata": {}, "outputs": [], "execution_count": None}
        for own in CELLS
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    (tmp_path / "lab.ipynb").write_text(json.dumps(notebook))
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = (
        os.environ | {own: str(tmp_path / f".{own}") for own in homes} | {"PYTHONPATH": str(PROJECT)}
    )
    flags = [
        "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser",
        "--LabApp.news_url=", "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]  # fmt: skip
    command = [sys.executable, "-m", "jupyterlab", *flags]
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            address = next(
                found for line in server.stderr if (found := re.search(r"(http://127\S+)/lab(\S+)", line))
            )
            page.resize(1280, 1100)
            page.driver.get(f"{address[1]}/doc/tree/lab.ipynb{address[2]}")
            status = "return window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status"
            page.until(lambda: page.js(status) == "idle", "the kernel")
            yield page
        finally:
            page.driver.switch_to.default_content()
            page.driver.get("about:blank")
            page.driver.get_log("browser")  # JupyterLab's own
            server.terminate()
            server.communicate()


def run(page, index, words=""):
    page.driver.switch_to.default_content()
    page.until(lambda: page.all(".jp-CodeCell .cm-content")[index:])[0].click()
    ActionChains(page.driver).key_down(Keys.CONTROL).send_keys(Keys.ENTER).key_up(Keys.CONTROL).perform()
    page.shows(words, ".jp-Notebook")


def enter(page):
    page.js("arguments[0].scrollIntoView({block: 'center'})", frame := page.find(".jp-OutputArea iframe"))
    page.driver.switch_to.frame(frame)
    page.find("[data-status]")
    return page.settle()


def test_edits_reach_python_and_python_redraws_the_plane(lab):
    run(lab, 0)
    assert enter(lab).statistics()["margin 1/‖w‖"] == "1" and NASTY["classes"][0] in lab.text("#legend")
    assert float(lab.drag((1, 0), (0, 0)).statistics()["margin 1/‖w‖"]) == pytest.approx(0.5, abs=0.01)
    assert lab.tap(-1, 1).type(lab.parameter("C"), "50").panel("points") == "4"
    assert lab.js("return performance.getEntriesByType('resource').length") == 0
    run(lab, 1, "read [[")
    shown = re.search(r"read (\[\[.*)", lab.text(".jp-Notebook"))[1].replace("-0.0", "0.0")
    assert (
        shown == "[[-1.0, 0.0], [0.0, 0.0], [2.0, 1.0], [-1.0, 1.0]] </script><b> 50.0 linear [[-2.0, 0.0]]"
    )
    run(lab, 2)
    enter(lab).until(lambda: lab.parameter("C").get_property("value") == "9")
    assert lab.settle().statistics()["margin 1/‖w‖"] == "2" and lab.text("#legend").split()[:2] == ["5", "7"]
