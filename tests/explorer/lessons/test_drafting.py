import tomllib

import pytest

from core import InputError
from explorer.data.loading import example
from explorer.lessons.drafting import as_toml
from explorer.lessons.format import lesson_from
from explorer.scene.formats import packed, read_scene
from explorer.scene.protocol.lessons import Draft, DraftStep
from tests.explorer.scene.test_formats import MIGRATED
from tests.explorer.scenes import MARKUP, drawn, placed


def drafted(*scenes, text=""):
    return as_toml(Draft(title=MARKUP, steps=[DraftStep(text=text, scene=packed(scene)) for scene in scenes]))


def test_each_scene_comes_back_whole_from_the_plainest_keys():
    probed = example().changed(
        view="probe", options={"probe": [1, 0.5]}, selected=[3], window={"x": [0, 1], "y": [0, 1]}
    )
    bare = placed([[0, 0, 1], [1, 1, -1]]).changed(panels=[{"layers": ["points"]}, {"C": "inf"}], active=1)
    scenes = [example(), probed, bare, read_scene(MIGRATED), drawn(size=10_000)]
    text = drafted(*scenes)
    assert [step.builds[0].scene for step in lesson_from(text.encode(), "", None).steps] == scenes
    sources = [{"data", "points", "link"} & set(step) for step in tomllib.loads(text)["step"]]
    assert sources[:4] == [{"data"}, set(), {"points"}, {"link"}]


@pytest.mark.parametrize("text", [r"$\tfrac12$", "it's\n$\\beta$", "''' \"\"\" \\", "ends in '", "\x07"])
def test_any_words_come_back_as_typed(text):
    lesson = lesson_from(drafted(example(), text=text).encode(), "", None)
    assert (lesson.title, lesson.steps[0].builds[0].text) == (MARKUP, text)


def test_an_empty_draft_says_what_to_do():
    with pytest.raises(InputError, match="no steps yet"):
        drafted()
