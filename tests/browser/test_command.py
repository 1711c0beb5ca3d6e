"""The real command, in a process of its own."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.browser.page import Page
from tests.first_start import nothing_compiled

PROJECT = Path(__file__).resolve().parents[2]


@contextmanager
def running(*command, **options):
    with subprocess.Popen(
        [*map(str, command), "--no-browser"], stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield next(found[0] for line in process.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            process.terminate()


def test_a_stopped_server_is_announced_and_a_restart_loses_nothing(page, tmp_path):
    (tmp_path / "a.csv").write_text("a,b,c\n-1,-1,no\n1,1,yes\n")
    command = sys.executable, "-m", "explorer", tmp_path / "a.csv", "--port"
    with running(*command, 0) as printed_address:
        url, query = printed_address.split("?")
        own = Page(page.driver, url).open(link=f"?{query}").act("view", "duality")
        before = own.facts()["primal value"]
        assert own.panel("points") == "2"
    own.tap(0.5, 0.5, wait=False).shows("The server is not answering", "#messages")
    own.until(lambda: own.panel("points") == "3")
    with running(*command, url.split(":")[2].strip("/")):
        own.until(lambda: own.facts()["primal value"] != before and not own.all(".message"))
        assert own.statistics()["support vectors"] == "3 of 3"
        own.driver.refresh()
        assert own.settle().panel("points") == "3"
        assert all("ERR_CONNECTION" in line or "not respond" in line for line in page.complaints())


def test_words_typed_while_the_server_is_stopped_reach_the_lesson(page):
    command = sys.executable, "-m", "explorer", "--port"
    with running(*command, 0) as url:
        own = Page(page.driver, url).open().act("edit-draft").press("Add a step of words", "#editor")
    own.control("Words, with $formulas$").send_keys("Typed in the dark.")
    own.shows("The server is not answering", "#messages")
    with running(*command, url.split(":")[2].strip("/")):
        own.shows("Typed in the dark.", "#lesson")
        assert own.settle().value("Words, with $formulas$").endswith("Typed in the dark.")
        assert all("ERR_CONNECTION" in line or "not respond" in line for line in page.complaints())


def test_a_lecturers_own_lesson_opens_with_the_command(page, tmp_path):
    (tmp_path / "week 3.toml").write_text(
        'title = "Week 3"\n[[step]]\ntitle = "Ours"\ntext = "The margin is {{margin}}."\n'
        'points = [[0, 0, -1], [3, 4, 1]]\npanels = [{ kernel = "linear" }]\n'
    )
    with running(sys.executable, "-m", "explorer", tmp_path / "week 3.toml", "--port", 0) as url:
        assert "The margin is 2.5." in Page(page.driver, url).open().text("#lesson")


@pytest.mark.skipif(not shutil.which("git") or not (PROJECT / ".git").exists(), reason="needs a git checkout")
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_serves_the_working_page(page, tmp_path, source):
    pip, site = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"], tmp_path / "site"
    package = f"git+{PROJECT.as_uri()}"
    if source == "wheel":
        subprocess.run(
            [*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, PROJECT], check=True
        )
        (package,) = tmp_path.glob("*.whl")
    subprocess.run(
        [*pip, "install", "--no-deps", "--no-build-isolation", "--target", site, package], check=True
    )
    # With -S the checkout's editable install is not seen; only the dependencies are borrowed.
    paths = os.pathsep.join([str(site), sysconfig.get_path("purelib")])
    command = sys.executable, "-S", site / "bin" / "svm-explorer", "--port", 0
    with (
        nothing_compiled(tmp_path / "cache") as environment,
        running(*command, cwd=tmp_path, env=environment | {"PYTHONPATH": paths}) as url,
    ):
        installed = Page(page.driver, url).open().tap(0, -1)
        assert url.startswith("http://127.0.0.1:") and installed.panel("points") == "61"
        assert "A line that decides" in installed.act("lesson", "hyperplane").text("#lesson")
