"""`svm-explorer site`: its arguments, its output and its failures. The browser tests build real sites."""

import stat
from pathlib import Path

import pytest

from core import InputError
from explorer.cli import main
from explorer.cli.site_contents import read_site_contents
from explorer.scene.files_and_links import link_code
from explorer.scene.scene import Scene
from explorer.site import build, downloads
from explorer.site.build_cache import cached_files
from explorer.site.parts import SiteParts
from tests.explorer.scenes import drawn

LESSON = (
    "title = 'Mine'\n[[step]]\ntitle = 'One'\ntext = 'Look.'\ndata = { generator = 'moons', size = 12 }\n"
)


@pytest.fixture(autouse=True)
def empty_folder_and_cache(tmp_path, monkeypatch):
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr("explorer.site.build_cache.user_cache_path", lambda *_, **__: tmp_path / "cache")


@pytest.fixture
def work(tmp_path):
    return tmp_path / "work"


@pytest.fixture
def small_parts(monkeypatch):
    """Takes the place of the slow steps. A test can change the parts to get another version of the site."""
    files = {"opening-1.json": b"{}", "assets/views.svg": b"<svg/>", "start-packages.zip": b"first"}
    monkeypatch.setattr(build, "make_parts", lambda *_: SiteParts(files, {"": "opening-1.json"}, "MIT"))
    return files


@pytest.fixture
def install_program(tmp_path, monkeypatch):
    """Puts a shell script on a path that has nothing else."""
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))

    def install(name, script):
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(stat.S_IRWXU)

    return install


def refusal(capsys, *arguments):
    assert main(["site", *arguments]) == 2
    return capsys.readouterr().err.splitlines()[-1]


def test_the_site_opens_on_the_first_file(work):
    (work / "week.toml").write_text(LESSON)
    (work / "xor.json").write_text(drawn("xor").model_dump_json())
    lesson_first = read_site_contents([work / "week.toml", work / "xor.json"], pytest.fail)
    scene_first = read_site_contents([work / "xor.json", work / "week.toml"], pytest.fail)
    assert lesson_first.first_lesson == "own-week"
    assert scene_first.first_lesson is None
    assert scene_first.scene == drawn("xor")
    assert list(scene_first.startup_settings().lessons)[:2] == ["own-week", "start"]


def test_several_scenes_become_the_steps_of_a_lesson_that_does_not_tell_their_folder(work):
    scenes = {"Rings": drawn("rings", view="gram"), "XOR": drawn("xor", "quadratic")}
    for name, scene in scenes.items():
        (work / f"{name}.json").write_text(scene.model_dump_json())
    contents = read_site_contents([work / "Rings.json", work / "XOR.json"], pytest.fail)
    steps = contents.startup_settings().lessons[contents.first_lesson].steps
    assert {step.title: step.builds[0].scene for step in steps} == scenes
    assert str(work).encode() not in contents.lessons[0].content


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"data.csv": "a,b,c\n1,2,x\n"}, "data.csv: This is neither a lesson nor a scene"),
        ({"big.json": drawn(size=2001).model_dump_json()}, "big.json: The scene has 2,001 points"),
        ({"big.toml": LESSON.replace("12", "2001")}, "big.toml: step 1: The scene has 2,001 points"),
        ({"bad.toml": LESSON + "colour = 1"}, "bad.toml: step 1"),
        ({"1-a.toml": LESSON, "2-a.toml": LESSON}, "would both have the link #lesson=own-a"),
    ],
    ids=["table", "large scene", "large lesson", "mistake", "same name"],
)
def test_a_file_that_cannot_be_published_is_named_with_the_cause(work, capsys, files, cause):
    for name, text in files.items():
        (work / name).write_text(text)
    assert cause in refusal(capsys, *files, "-o", "site")
    assert not (work / "site").exists()


def test_a_new_version_replaces_the_old_files_and_keeps_the_lecturers(work, small_parts):
    assert main(["site", "-o", "site"]) == 0
    (work / "site" / "CNAME").write_text("svm.example.edu")
    old_parts = set((work / "site" / build.PARTS_FOLDER).iterdir())
    old_worker = (work / "site" / build.SERVICE_WORKER).read_text()

    small_parts["start-packages.zip"] = b"second"
    assert main(["site", "-o", "site"]) == 0
    new_parts = set((work / "site" / build.PARTS_FOLDER).iterdir())
    assert len(new_parts - old_parts) == len(old_parts - new_parts) == 1
    assert (work / "site" / build.SERVICE_WORKER).read_text() != old_worker
    names = {path.name for path in (work / "site").iterdir()}
    assert names == {"CNAME", build.PAGE, build.PARTS_FOLDER, build.SERVICE_WORKER, build.LICENCES}


def test_somebody_elses_page_is_not_overwritten(work, small_parts, capsys):
    (work / "index.html").write_text("My course")
    assert "already has a file index.html" in refusal(capsys, "-o", ".")
    assert (work / "index.html").read_text() == "My course"


def test_a_single_file_holds_its_parts_and_licences_and_has_a_limit(work, small_parts, monkeypatch, capsys):
    assert main(["site", "-o", "new/SVM.HTML"]) == 0
    page = (work / "new" / "SVM.HTML").read_text()
    assert page.count('<script type="text/plain"') == len(small_parts)
    assert '<template id="licences">\nMIT' in page

    monkeypatch.setattr(build, "MAX_SINGLE_FILE_BYTES", 1_000_000)
    assert "the limit is 1 MB" in refusal(capsys, "-o", "new/SVM.HTML")
    assert [path.read_text() for path in (work / "new").iterdir()] == [page]


def test_without_node_it_says_what_to_install(work, install_program, capsys):
    assert "Install Node.js 18 or later" in refusal(capsys, "-o", "site")
    install_program("node", "echo 16.20.0")
    assert "a later Node.js than 16.20.0" in refusal(capsys, "-o", "site")
    install_program("node", "echo 22.1.0")
    assert "needs npm" in refusal(capsys, "-o", "site")
    assert list(work.iterdir()) == []


def test_without_a_network_it_says_so_and_writes_nothing(work, install_program, capsys):
    install_program("node", "echo 22.1.0")
    install_program("npm", "echo 'npm error code ENOTFOUND' >&2; exit 1")
    message = refusal(capsys, "-o", "site")
    assert "needs a network" in message
    assert "ENOTFOUND" in message
    assert list(work.iterdir()) == []


def test_a_pyodide_with_another_hash_is_refused(work, install_program, capsys):
    install_program("node", "echo 22.1.0")
    install_program("npm", f"echo changed > pyodide-{downloads.PYODIDE_VERSION}.tgz")
    assert "does not have the expected hash" in refusal(capsys, "-o", "site")


@pytest.mark.slow
def test_a_wheel_with_another_hash_is_refused_and_pip_uses_the_users_settings(tmp_path, monkeypatch):
    wheel_list = tmp_path / "wheels.txt"
    wheel_list.write_text(f"example==1.0 --hash=sha256:{'0' * 64}")
    monkeypatch.setattr(downloads, "WHEEL_LIST", wheel_list)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    with pytest.raises(InputError, match="needs a network"):
        downloads.download_wheels()
    (tmp_path / "example-1.0-py3-none-any.whl").write_text("changed")
    with pytest.raises(InputError, match="does not have the expected hash"):
        downloads.download_wheels()


def test_the_cache_is_used_until_its_key_changes_or_it_is_damaged(tmp_path):
    assert cached_files("part", b"1", lambda: {"a": b"first"}) == {"a": b"first"}
    assert cached_files("part", b"1", pytest.fail) == {"a": b"first"}
    assert cached_files("part", b"2", lambda: {"a": b"second"}) == {"a": b"second"}
    (entry,) = (tmp_path / "cache").rglob("*.zip")
    entry.write_bytes(entry.read_bytes().replace(b"second", b"broken"))
    assert cached_files("part", b"2", lambda: {"a": b"third"}) == {"a": b"third"}


def private_scene():
    table = {"file": {"name": "patients.csv", "digest": "0" * 64}}
    strings = dict(Scene().strings) | {"texts": ["secret", "words"], "labels": [1, -1]}
    return drawn("xor").with_changes(
        source=None, table=table, strings=strings, options={"new-string": "secret"}
    )


@pytest.mark.parametrize(
    "key",
    ["scene = 'xor.json'", "link = '{code}'", 'link = """http://svm/#scene={start}\\\n{end}&present"""'],
    ids=["file", "bare code", "wrapped link"],
)
@pytest.mark.parametrize("table", ["[[step]]\ntitle = 'Two'", "[[step.build]]"])
def test_private_names_and_hidden_strings_are_left_out_of_scenes_and_lessons(work, table, key):
    (work / "xor.json").write_text(private_scene().model_dump_json())
    code = link_code(private_scene())
    key = key.format(code=code, start=code[:20], end=code[20:])
    (work / "week.toml").write_text(f"{LESSON}{table}\ntext = 'Look.'\n{key}")
    contents = read_site_contents([work / "week.toml", work / "xor.json"], pytest.fail)
    for scene in (contents.scene, contents.lessons[0].read_steps()[-1].builds[-1].scene):
        assert scene.points == private_scene().points
        assert "patients" not in scene.model_dump_json()
        assert "secret" not in scene.model_dump_json()


def test_strings_that_a_lesson_shows_are_published(work):
    (work / "xor.json").write_text(private_scene().model_dump_json())
    step = "[[step]]\ntitle = 'Two'\ntext = ''\nscene = 'xor.json'\n[[step.build]]\nview = 'strings'"
    (work / "week.toml").write_text(LESSON + step)
    (lesson,) = read_site_contents([work / "week.toml"], pytest.fail).lessons
    assert lesson.read_steps()[-1].builds[-1].scene.strings.texts == ("secret", "words")


def test_the_earlier_site_still_has_its_parts_if_its_page_cannot_be_replaced(
    work, small_parts, monkeypatch, capsys
):
    assert main(["site", "-o", "site"]) == 0
    earlier_files = {path: path.read_bytes() for path in (work / "site").rglob("*") if path.is_file()}
    replace = Path.replace

    def replace_unless_page(source, target):
        if target.name == build.PAGE:
            raise PermissionError(13, "Permission denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", replace_unless_page)
    small_parts["start-packages.zip"] = b"second"
    assert "cannot be written: Permission denied" in refusal(capsys, "-o", "site")
    assert {path: path.read_bytes() for path in earlier_files} == earlier_files
