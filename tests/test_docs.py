"""The manual's examples run, and its links, paths and lists agree with the project."""

import re
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from core import SVM
from core.datasets import GENERATORS
from core.engines import program
from core.kernels import standard
from core.kernels.base import KERNELS_BY_NAME
from explorer.lessons import built_in, read_lesson
from explorer.lessons.quantity_table import QUANTITIES
from explorer.scene.files_and_links import scene_from_file
from explorer.scene.panel import LAYERS
from explorer.scene.protocol import routes
from explorer.scene.scene import Scene
from explorer.ui.typesetting.markdown import render_markdown
from explorer.views import VIEWS
from tests.core.kernels import test_kernels
from tests.explorer.frame_marks import view_marks
from tests.explorer.page import Page, frame_of
from tests.explorer.scenes import drawn, fit_of
from tests.explorer.views import test_awkward_states
from tests.explorer.views.shown import Shown

PROJECT = Path(__file__).resolve().parents[1]
PAGES = {path.name: path.read_text(encoding="utf-8") for path in (PROJECT / "docs").glob("*.md")}


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", PAGES[page], re.S)[1]


def test_the_python_example_runs(capsys):
    exec(example("python.md", "python"), {})
    printed = capsys.readouterr().out
    assert printed.startswith("optimal") and printed.endswith("[1]\n")


def test_the_example_lesson_opens(tmp_path):
    (tmp_path / "own.toml").write_text(example("lessons.md", "toml"), encoding="utf-8")
    assert read_lesson(tmp_path / "own.toml").steps[0].builds[-1].question.quantity == "margin"


def test_the_example_scene_opens():
    scene = scene_from_file(example("scenes.md", "json").encode())
    assert len(scene.points) == 3


def run_extending_example(marker, module=None):
    """Run the one Python block of extending.md that contains the marker, and return the names that it has.

    With a module, the block runs as if it had been added to that module's file.
    """
    blocks = re.findall(r"```python\n(.*?)```", PAGES["extending.md"], re.S)
    (block,) = [block for block in blocks if marker in block]
    names = dict(vars(module)) if module else {}
    exec(block, names)
    return names


@pytest.fixture
def example_kernel(monkeypatch):
    # The class registers itself under this name. Setting it first makes monkeypatch remove it afterwards.
    monkeypatch.setitem(KERNELS_BY_NAME, "local_linear", None)
    return run_extending_example("class LocalLinear", standard)["LocalLinear"]


def test_the_example_kernel_fits_as_its_formula_does(example_kernel):
    X, y = GENERATORS["moons"].sample(60, 0.3, 0)
    K = (X @ X.T + 1) * rbf_kernel(X, gamma=2)
    peer = SVC(kernel="precomputed", C=10, tol=1e-9).fit(K, y)
    model = SVM("local_linear(gamma=2)", C=10).fit(X, y)
    assert model.status_ == "optimal"
    np.testing.assert_allclose(model.decision_function(X), peer.decision_function(K), atol=1e-4)


def test_the_example_kernel_passes_the_tests_that_the_page_names(example_kernel):
    test_kernels.check_invariants(example_kernel())
    name = "test_the_local_linear_kernel_follows_its_formula"
    run_extending_example(name, test_kernels)[name]()


def test_the_example_kernel_works_in_a_panel_and_in_its_script(example_kernel):
    scene = drawn(kernel=str(example_kernel(gamma=2)))
    assert frame_of(scene).status == "optimal"
    assert render_markdown(f"${example_kernel().latex()}$").mistakes == ()
    names = {}
    exec(Page().ask(routes.SCRIPT, scene=scene).text, names)
    np.testing.assert_allclose(names["decision"], fit_of(scene).f, atol=2e-3)


def test_the_page_lists_every_instruction():
    opcodes = [name for name, value in vars(program).items() if name.isupper() and isinstance(value, int)]
    opcodes.remove("MAX_DEGREE")
    assert re.findall(r"^\| `(\w+)` \| `builder\.", PAGES["extending.md"], re.M) == opcodes


@pytest.fixture
def example_view(monkeypatch):
    monkeypatch.setitem(VIEWS, "largest", run_extending_example("VIEW = View(")["VIEW"])


def test_the_example_view_passes_its_own_test(example_view):
    name = "test_the_chart_shows_the_largest_multipliers"
    run_extending_example(name)[name]()


def test_the_example_views_option_sets_its_slider_and_its_overlay(example_view):
    scene = drawn(view="largest", options={"largest-count": 3})
    assert Shown(scene, "largest").control("Support vectors").value == 3
    (discs,) = view_marks(frame_of(scene))
    rows = np.argsort(-fit_of(scene).alpha, kind="stable")[:3]
    np.testing.assert_array_equal(np.column_stack([discs.x, discs.y]), scene.points.X[rows])


@pytest.mark.parametrize("state", [state for state in test_awkward_states.STATES if state != "10,000 points"])
def test_the_example_view_needs_only_the_entries_that_the_page_gives(example_view, monkeypatch, state):
    for table in ("CONTENT", "REFUSALS"):
        value = re.search(rf'`{table}` \| `"largest": (.*?)`', PAGES["extending.md"])[1]
        entry = eval(value, vars(test_awkward_states))
        monkeypatch.setitem(getattr(test_awkward_states, table), "largest", entry)
    test_awkward_states.check("largest", state)


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("using.md", [name for name, view in VIEWS.items() if view.group]),
        ("using.md", LAYERS),
        ("teaching.md", built_in()),
        ("lessons.md", QUANTITIES),
        ("scenes.md", Scene.model_fields),
    ],
)
def test_a_page_names_all_that_it_lists(page, names):
    assert [name for name in names if f"`{name}`" not in PAGES[page]] == []


def test_the_page_of_kernels_names_every_kernel():
    assert [name for name in KERNELS_BY_NAME if not re.search(rf"`{name}\b", PAGES["kernels.md"])] == []


SOURCE_FOLDERS = ("assets", "benchmarks", "core", "docs", "explorer", "scripts", "tests")
SOURCE_PATH = re.compile(r"`(\w[\w./*-]*(?:\.(?:py|js|ts|css|svg|md)|/))`")
FILES_THAT_THE_READER_MAKES = {"explorer/views/optimisation/largest_multipliers.py"}


@cache
def project_paths():
    """Return the path of each source file and folder, from the root, as in /core/problem.py and /core/."""
    paths = list(PROJECT.glob("*.md"))
    for folder in SOURCE_FOLDERS:
        paths += (PROJECT / folder).rglob("*")
    # A folder that has been renamed can stay behind with only its __pycache__, so only files count.
    files = [
        path.relative_to(PROJECT) for path in paths if path.is_file() and "__pycache__" not in path.parts
    ]
    folders = {folder for file in files for folder in file.parents}
    return [f"/{file.as_posix()}" for file in files] + [f"/{folder.as_posix()}/" for folder in folders]


def missing_paths(text):
    """Return the backticked paths in the text that do not exist. A path may leave out its first folders."""
    named_paths = set(SOURCE_PATH.findall(text)) - FILES_THAT_THE_READER_MAKES
    return sorted(
        named for named in named_paths if not any(fnmatchcase(path, f"*/{named}") for path in project_paths())
    )


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", *(f"docs/{name}" for name in sorted(PAGES))])
def test_every_source_path_on_a_page_exists(page):
    assert missing_paths((PROJECT / page).read_text(encoding="utf-8")) == []


def test_a_wrong_path_would_be_noticed():
    text = "`core/problem.py`, `state/store.js`, `kernels/`, `explorer/problem.py`, `blem.py`, `core/gone/`"
    assert missing_paths(text) == ["blem.py", "core/gone/", "explorer/problem.py"]


def test_links_lead_somewhere():
    for path in [*PROJECT.glob("*.md"), *(PROJECT / "docs").glob("*.md")]:
        without_code = re.sub(r"`[^`\n]+`", "", path.read_text(encoding="utf-8"))
        targets = re.findall(r"\]\(([^)#]+)", without_code)
        assert [target for target in targets if not (path.parent / target).exists()] == []


def anchors(path):
    """The names that GitHub gives to a page's headings, and those that the page sets itself."""
    text = re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.S)
    headings = re.findall(r"^#+ (.*)", text, re.M)
    names = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    return names + re.findall(r'<a id="(.*?)">', text)


def test_links_to_sections_lead_to_a_heading():
    broken = []
    for path in [*PROJECT.glob("*.md"), *(PROJECT / "docs").glob("*.md")]:
        for page, anchor in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", path.read_text(encoding="utf-8")):
            if anchor not in anchors(path.parent / (page or path.name)):
                broken.append(f"{path.name}: {page}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    readme = (PROJECT / "README.md").read_text(encoding="utf-8")
    assert [name for name in PAGES if f"](docs/{name})" not in readme] == []
