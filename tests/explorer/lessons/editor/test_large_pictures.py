"""A lesson may have 20 MB of pictures, which make its file larger than any other file may be."""

import base64

import pytest

from core import InputError
from explorer.cli import main
from explorer.cli.site_contents import read_site_contents
from explorer.lessons.file_reader import parse_lesson
from explorer.lessons.pictures import MAX_BYTES_OF_ALL_PICTURES, MAX_PICTURE_BYTES
from explorer.lessons.step_start import refuse_file
from explorer.scene.base_types import MAX_LESSON_BYTES
from explorer.scene.protocol.lessons import MAX_DRAFT_LENGTH
from tests.explorer.lessons.editor.editing import Editor
from tests.explorer.lessons.test_own_lessons import lesson_text, png

WORDS = "Words, with $formulas$"
COLOURS = ["red", "green", "blue", "black"]


def largest_png(colour):
    return png(colour).ljust(MAX_PICTURE_BYTES, b"\0")


def contents_of(lesson):
    return [picture.content for picture in lesson.extras.pictures.values()]


@pytest.fixture
def full_editor():
    editor = Editor()
    for colour in COLOURS:
        editor.use("Add a step of words").drop(f"{colour}.png", largest_png(colour))
    return editor


def test_the_largest_draft_fits_in_a_file():
    most_bytes_per_character = 4
    pictures_in_base64 = MAX_BYTES_OF_ALL_PICTURES * 4 / 3
    assert pictures_in_base64 + most_bytes_per_character * MAX_DRAFT_LENGTH < MAX_LESSON_BYTES


def test_a_full_lesson_is_saved_checked_and_published(full_editor, tmp_path):
    path = tmp_path / "full.toml"
    path.write_text(full_editor.text, encoding="utf-8")
    assert main(["check", str(path)]) == 0

    (source,) = read_site_contents([path], warn=pytest.fail).lessons
    assert contents_of(source.read()) == [largest_png(colour) for colour in COLOURS]
    assert b"[pictures]" not in source.content


def test_a_full_lesson_takes_no_further_picture(full_editor):
    with pytest.raises(InputError, match="20 MB in all"):
        full_editor.drop("more.png", png())


def test_a_full_lesson_takes_a_step_of_another_only_if_that_has_no_picture(full_editor):
    text = lesson_text("title = 'Words'\ntext = 'None.'", "title = 'Picture'\ntext = '![](a.png)'")
    place = full_editor.page.open(full_editor.scene, {"own.toml": text, "a.png": png()}).step.lesson.place
    full_editor.go_to(place).start("step", pictures=place.files[1:])
    assert len(full_editor.draft.present.pictures) == len(COLOURS)

    full_editor.go_to(place.model_copy(update={"step": 2}))
    with pytest.raises(InputError, match="20 MB in all"):
        full_editor.start("step", pictures=place.files[1:])


def test_a_copy_of_another_full_lesson_replaces_a_full_draft(full_editor):
    contents = {f"{colour}.png": largest_png(colour) for colour in ["white", "grey", "pink", "brown"]}
    steps = [f"title = 'T'\ntext = '![]({name})'" for name in contents]
    entries = [f"'{name}' = '{base64.b64encode(content).decode()}'" for name, content in contents.items()]
    text = lesson_text(*steps) + "\n".join(["[pictures]", *entries])
    page = full_editor.page
    full_editor.go_to(page.open(full_editor.scene, {"other.toml": text}).step.lesson.place)
    full_editor.start("copy", pictures=[page.upload(name, content) for name, content in contents.items()])
    assert contents_of(full_editor.lesson) == list(contents.values())
    assert contents_of(full_editor.use("Undo").lesson) == [largest_png(colour) for colour in COLOURS]


def test_a_picture_that_is_no_longer_shown_makes_room(full_editor):
    full_editor.use(WORDS, "No picture.").drop("white.png", largest_png("white"))
    names = [picture.name.partition("-")[0] for picture in full_editor.draft.present.pictures]
    assert names == [*COLOURS[:-1], "white"]


def test_a_lesson_past_its_limit_is_refused_with_that_limit():
    with pytest.raises(InputError, match="limit of 32 MB"):
        parse_lesson(bytes(MAX_LESSON_BYTES + 1), "own.toml", refuse_file)


def test_a_question_that_follows_the_pictures_is_copied_and_published(tmp_path):
    pictures = f"[pictures]\n'a.png' = '{base64.b64encode(png()).decode()}'\n"
    question = "[step.question]\ntext = 'Is it red?'\nchoices = ['Yes', 'No']\nanswer = 1\n"
    path = tmp_path / "own.toml"
    path.write_text(lesson_text("title = 'T'\ntext = '![](a.png)'") + pictures + question)
    (source,) = read_site_contents([path], warn=pytest.fail).lessons
    assert source.read_steps()[0].builds[0].question.text == "Is it red?"
    assert "Is it red?" in Editor.on_copy(path.read_text()).text


@pytest.mark.parametrize(
    "layout",
    ["# Mine\n[pictures]\n'a.png' = '{}'", "# Mine\npictures = {{ 'a.png' = '{}' }}"],
    ids=["table", "inline"],
)
def test_a_copy_keeps_the_comment_above_the_pictures_and_stores_them_once(layout):
    encoded = base64.b64encode(png()).decode()
    editor = Editor()
    text = lesson_text("title = 'T'  # Short\ntext = '![](a.png)'", top=layout.format(encoded))
    editor.go_to(editor.page.open(editor.scene, {"own.toml": text}).step.lesson.place)
    editor.start("copy", pictures=[editor.page.upload("a.png", png())])
    assert "# Mine" in editor.text
    assert "# Short" in editor.text
    assert editor.text.count(encoded) == 1
    assert contents_of(editor.lesson) == [png()]
