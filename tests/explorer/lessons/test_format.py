from pathlib import Path

import pytest

from core import InputError
from explorer.data.loading import generated
from explorer.lessons import read_lesson
from explorer.lessons.card import judge_trend
from explorer.lessons.quantities import filled_in
from explorer.views.context import Context
from tests.explorer.scene.test_formats import MIGRATED, as_json
from tests.explorer.scenes import drawn


def test_a_lecturer_can_build_a_lesson_from_saved_scenes(tmp_path):
    (tmp_path / "saved.json").write_text(drawn(view="probe").model_dump_json(), encoding="utf-8")
    (tmp_path / "own.toml").write_text(
        'title = "Mine"\n[[step]]\ntitle = "One"\ntext = "{{points}} points"\nscene = "saved.json"\n'
        '[[step]]\ntitle = "Two"\ntext = ""\npanels = [{ kernel = "linear", C = inf }]\n'
    )
    first, second = read_lesson(tmp_path / "own.toml").steps
    assert first.scene == drawn(view="probe") and filled_in(first.text, first.scene) == "60 points"
    assert second.scene == drawn(kernel="linear", C="inf")


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ('view = "nothing"', "no view named nothing"),
        ('scene = "absent.json"', "no such file"),
        ('panels = [{ kernel = "gauss" }]', "no kernel named gauss"),
        ('data = { generator = "blobs" }', "generators are"),
        ('try = "{{width}}"', "no quantity named width"),
        ('try = "{{3.margin}}"', "panel"),
        ('question = { text = "?" }', "either pick"),
        ("colour = 3", "no field “colour”"),
        ("view = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_reported_with_file_and_step(tmp_path, mistake, cause):
    (tmp_path / "own.toml").write_text(
        'title = "Mine"\n' + '[[step]]\ntitle = "T"\ntext = ""\n' * 2 + mistake + "\n"
    )
    with pytest.raises(InputError, match=rf"own\.toml: step 2: .*{cause}"):
        read_lesson(tmp_path / "own.toml")


def test_a_lesson_of_the_first_release_opens_whole():
    lesson = read_lesson(Path(__file__).parent / "format-1" / "week.toml")
    saved, overridden, generator, points, strings = lesson.steps
    assert (lesson.title, saved.title, saved.controls) == ("Week 3", "A saved scene", ("points",))
    assert as_json(saved.scene) == MIGRATED
    assert filled_in(saved.text, saved.scene) == "It has 3 points, and the first panel has $C$ = ∞."

    assert as_json(overridden.scene) == MIGRATED | {
        "panels": [MIGRATED["panels"][0] | {"ghost": None}],
        "active": 0,
        "view": "account",
        "options": {"account-sort": "ξ", "account-falling": False},
        "selected": [1],
    }
    assert (overridden.question.pick, points.question.pick) == ("support", "removable")

    assert generator.scene.data == generated("overlapping", size=30, noise=0.8, seed=2).data
    assert [(panel.kernel, panel.C) for panel in generator.scene.panels] == [
        ("linear", 0.1),
        ("rbf(gamma=2)", 5),
    ]
    assert (generator.scene.view, generator.scene.options, generator.scene.selected) == ("duality", {}, ())
    assert (generator.task, len(generator.controls)) == ("Drag a support vector.", 8)
    assert len(filled_in(generator.text, generator.scene).partition(" in ")[0].split()) == 15
    assert generator.question.because == "Slack has become dear."
    assert judge_trend(generator.question, "falls", Context(generator.scene))[0]

    assert (points.scene.points.X.tolist(), points.scene.points.signs.tolist()) == (
        [[0, 0], [2, 0.5], [5, 0]],
        [-1, 1, 1],
    )
    assert (points.scene.panels, points.scene.source, points.scene.view) == (
        generator.scene.panels,
        None,
        None,
    )
    assert (strings.scene.points, strings.scene.strings.texts[0]) == (points.scene.points, "algorithm")
    assert strings.question.change.made_in(strings.scene).panel.kernel == "quadratic"
