"""The installer's choices, with a stand-in for the programs that it runs."""

import os
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from scripts import install

LISTING = """\
:env:.index-url='https://near.example/simple'
global.index-url='https://far.example/simple'
global.extra-index-url='\\nhttps://a.example/simple\\nhttps://b.example/simple?key=1'
install.find-links='/wheels /more'
global.timeout='60'
"""


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Runs the installer. Gives its status, and the environment of each tool that tried the project."""
    monkeypatch.setattr(install, "HOME", tmp_path)
    monkeypatch.setattr(install, "PYTHON", __file__)
    monkeypatch.setattr(install.shutil, "which", lambda name: None)
    monkeypatch.setattr(os, "environ", {})

    def run(*failing):
        tried = {}

        def program(command, env=None, **_):
            tool = command[2] if "-e" in command else "fetching uv" if command[-1] == "uv" else None
            tried.update({tool: env} if "-e" in command else {})
            run.command = command
            return subprocess.CompletedProcess(command, int(tool in failing), LISTING)

        monkeypatch.setattr(subprocess, "run", program)
        return install.main("app"), tried

    return run


def test_uv_gets_pips_settings_in_pips_order():
    assert install.uv_settings(LISTING) == {
        "UV_INDEX_URL": "https://near.example/simple",
        "UV_EXTRA_INDEX_URL": "https://a.example/simple https://b.example/simple?key=1",
        "UV_FIND_LINKS": "/wheels,/more",
        "UV_INDEX_STRATEGY": "unsafe-best-match",
    }
    assert install.uv_settings("") == {}


def test_uv_installs_once_and_its_own_variables_win(installed):
    os.environ["UV_INDEX_URL"] = "https://own.example/simple"
    status, tried = installed()
    assert (status, list(tried)) == (0, ["uv"])
    assert tried["uv"] == install.uv_settings(LISTING) | os.environ
    assert installed() == (0, {})


@pytest.mark.parametrize("forbidden", [False, True])
def test_after_uv_bytecode_is_written_only_if_python_will_not(installed, monkeypatch, forbidden):
    monkeypatch.setattr("sys.dont_write_bytecode", forbidden)
    installed()
    assert ("import explorer" in installed.command[-1]) == forbidden


@pytest.mark.parametrize(("failing", "tools"), [("uv", ["uv", "pip"]), ("fetching uv", ["pip"])])
def test_pip_does_the_work_if_uv_cannot(installed, failing, tools):
    status, tried = installed(failing)
    assert (status, list(tried)) == (0, tools)


def test_pip_can_be_asked_for_and_a_failure_is_tried_again(installed):
    os.environ["SVM_INSTALLER"] = "pip"
    assert [installed("pip"), installed()] == [(1, {"pip": None}), (0, {"pip": None})]


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", ["0.62.1"]), ("arm64", ["0.62.1", "0.63.0"])])
def test_only_intel_macs_are_held_to_the_last_numba_that_is_built_for_them(machine, allowed):
    project = tomllib.loads(Path(install.PROJECT, "pyproject.toml").read_text(encoding="utf-8"))["project"]
    mac, versions = {"sys_platform": "darwin", "platform_machine": machine}, ["0.62.1", "0.63.0"]
    for own in map(Requirement, project["dependencies"]):
        if own.name == "numba" and (not own.marker or own.marker.evaluate(mac)):
            versions = list(own.specifier.filter(versions))
    assert versions == allowed
