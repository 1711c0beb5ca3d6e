import random
import tomllib
from dataclasses import replace

import pytest

from core import InputError
from explorer.data.generated_points import example_scene
from explorer.lessons.built_in_lessons import built_in, built_in_homework
from explorer.lessons.editor.copying import document_of
from explorer.lessons.editor.document import Document
from explorer.lessons.editor.question_controls import KIND_TITLES
from explorer.lessons.editor.scene_keys import is_same_scene
from explorer.lessons.editor.steps import movable_steps, with_steps
from explorer.lessons.runtime_checks import find_runtime_mistakes
from explorer.scene.files_and_links import encode_scene, read_scene
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import LessonPosition
from tests.explorer.lessons.editor.editing import Editor
from tests.explorer.lessons.test_own_lessons import lesson_text, png, read
from tests.explorer.scene.test_formats import MIGRATED
from tests.explorer.scenes import MARKUP, drawn, placed

WORDS = "Words, with $formulas$"
BY_HAND = """\
# My lecture, week 3
title = "Week 3"  # not week 4

# The first idea
[[step]]
title = "One"
text = '''
[[step]]
is only text here.
'''
data = { generator = "moons", size = 20 }  # few points

# It needs the first one's points.
[[step]]
title = "Two"
text = "Second."  # too short?
C = 3

  # a later build
  [[step.build]]
  text = "More."
"""


def assert_same_step(found, expected):
    assert (found.title, found.task, len(found.builds)) == (
        expected.title,
        expected.task,
        len(expected.builds),
    )
    for build, other in zip(found.builds, expected.builds, strict=True):
        assert is_same_scene(build.scene, other.scene), expected.title
        assert replace(build, scene=other.scene, scene_after=other.scene_after) == other


@pytest.mark.parametrize("name", [*built_in(), *built_in_homework()])
def test_a_copy_is_the_lessons_own_text(name):
    lesson = (built_in() | built_in_homework())[name]
    assert Editor.on_copy(name).text == lesson.extras.text


def test_every_built_in_step_keeps_all_it_has_after_a_step_of_any_other_lesson():
    pairs = [
        pair
        for lesson in built_in().values()
        for pair in zip(movable_steps(document_of(lesson)), lesson.steps, strict=True)
    ]
    random.Random(0).shuffle(pairs)
    for first in range(0, len(pairs), 20):
        movable, originals = zip(*pairs[first : first + 20], strict=True)
        text = with_steps(Document.parse("title = 'Mixed'"), movable).text
        for found, expected in zip(read(text).steps, originals, strict=True):
            assert_same_step(found, expected)


def test_moving_duplicating_and_deleting_can_be_undone_and_redone():
    editor = Editor.on_copy(BY_HAND)
    one, two = editor.lesson.steps
    editor.use("Move later").use("Duplicate").use("step 1").use("Duplicate").use("step 4").use("Delete")
    for found, expected in zip(editor.lesson.steps, [two, two, one], strict=True):
        assert_same_step(found, expected)
    changed = editor.text
    for _ in range(4):
        editor.use("Undo")
    assert editor.text == BY_HAND
    for _ in range(4):
        editor.use("Redo")
    assert editor.text == changed


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_hand_written_file_keeps_its_comments(line_end):
    editor = Editor.on_copy(BY_HAND.replace("\n", line_end))
    editor.use("The lesson's title", "Week 5").use("step 2").use(WORDS, "New.").use("Move earlier")
    comments = [line[line.index("#") :] for line in BY_HAND.splitlines() if "#" in line]
    assert all(comment in editor.text for comment in comments)
    assert editor.text.index("# It needs") < editor.text.index("# a later") < editor.text.index("# The first")


def test_typing_in_one_field_is_one_step_to_undo():
    editor = Editor.on_copy(BY_HAND).use(WORDS, "A").use(WORDS, "AB").use("Title", "C")
    assert editor.use("Undo").lesson.steps[0].builds[0].text == "AB"
    assert editor.use("Undo").text == BY_HAND


def test_a_built_in_slide_is_added_with_its_title_and_derivation():
    editor = Editor().go_to(LessonPosition(name="duality", step=3)).start("step")
    editor.use("Add a step of a built-in lesson", "slack/2")
    assert_same_step(editor.lesson.steps[0], built_in()["duality"].steps[2])
    assert_same_step(editor.lesson.steps[1], built_in()["slack"].steps[1])


def test_a_used_step_can_be_edited():
    editor = Editor.on_copy("title = 'T'\n[[step]]\nuse = 'duality/3'\n").use("Title", "Mine")
    assert_same_step(editor.lesson.steps[0], replace(built_in()["duality"].steps[2], title="Mine"))


def test_each_scene_comes_back_whole_from_the_plainest_keys():
    probed = example_scene().with_changes(
        view="probe", options={"probe": [1, 0.5]}, selected=[3], window={"x": [0, 1], "y": [0, 1]}
    )
    bare = placed([[0, 0, 1], [1, 1, -1]]).with_changes(
        panels=[{"layers": ["points"]}, {"C": "inf"}], active=1
    )
    scenes = [example_scene(), probed, bare, read_scene(MIGRATED), drawn(size=10_000)]
    editor = Editor()
    for scene in scenes:
        editor.scene, editor.place = scene, None
        editor.start("step")
    assert all(map(is_same_scene, [step.builds[0].scene for step in editor.lesson.steps], scenes))
    sources = [{"data", "points", "link"} & set(step) for step in tomllib.loads(editor.text)["step"]]
    assert sources[:4] == [{"data"}, set(), {"points"}, {"link"}]


def test_a_new_scene_for_one_step_leaves_the_next_as_it_was():
    editor = Editor.on_copy(BY_HAND)
    second = editor.lesson.steps[1]
    wanted = editor.scene = drawn("rings", "quadratic", size=30, view="gram")
    first, found = editor.use("Use the present scene").lesson.steps
    assert is_same_scene(first.builds[0].scene, wanted)
    assert_same_step(found, second)


def test_a_build_takes_the_present_scene():
    editor = Editor.on_copy(BY_HAND).use("Add a build")
    start = editor.scene
    wanted = editor.scene = start.with_changes(panels=[dict(start.panel) | {"C": 50}], selected=[2])
    first, second = editor.use("Use the present scene").lesson.steps[0].builds
    assert is_same_scene(first.scene, start) and is_same_scene(second.scene, wanted)


@pytest.mark.parametrize("kind", list(KIND_TITLES)[1:])
def test_a_new_question_of_each_kind_works_as_it_is(kind):
    editor = Editor.on_copy(
        "title = 'T'\n[[step]]\ntitle = 'T'\ntext = ''\ndata = { exercise = 'hard' }\nC = 0.01\n"
    )
    lesson = editor.use("Question", kind).use("Hint", "Look.").lesson
    question = lesson.steps[0].builds[0].question
    assert (question.kind, question.hint) == (kind, "Look.")
    assert list(find_runtime_mistakes(lesson)) == []
    assert editor.use("Question", "none").lesson.steps[0].builds[0].question is None


def test_the_right_choice_follows_its_line():
    label = "The choices, one on each line"
    editor = (
        Editor.on_copy(BY_HAND).use("Question", "choice").use(label, "a\nb\nc").use("The right choice", "2")
    )
    assert editor.use(label, "b\nc\na").lesson.steps[0].builds[0].question.answer == 1
    with pytest.raises(InputError, match="from 2 to 6"):
        editor.use(label, "only one")


@pytest.mark.parametrize(
    "text", [r"$\tfrac12$", "it's\n$\\beta$", "''' \"\"\" \\", "ends in '", "\x07", "\nfirst", "\n[[step]]\n"]
)
def test_any_words_come_back_as_typed(text):
    lesson = Editor.on_copy(BY_HAND).use("The lesson's title", MARKUP).use(WORDS, text).lesson
    assert (lesson.title, lesson.steps[0].builds[0].text) == (MARKUP, text)


def test_a_mistake_is_listed_and_the_words_are_kept():
    editor = Editor.on_copy(BY_HAND).use(WORDS, "{{nothing}}")
    assert "no quantity named nothing" in editor.shown.text and "{{nothing}}" in editor.text
    assert "step 1:" in editor.use(WORDS, "$x^^2$").shown.text
    assert "step 1:" not in editor.use(WORDS, "$x^2$").shown.text


def test_a_dropped_picture_is_saved_with_the_lesson_and_only_while_it_is_used():
    editor = Editor().use("Add a step of words").drop("My plot (1).PNG", png())
    (picture,) = editor.lesson.extras.pictures.values()
    assert picture.content == png() and not editor.lesson.steps[0].builds[0].shows_plane
    assert "[pictures]" not in editor.use(WORDS, "No picture.").text


def test_a_copy_replaces_the_draft_with_a_way_back():
    editor = Editor.on_copy(BY_HAND).go_to(LessonPosition(name="slack", step=2)).start("copy")
    assert editor.place.step == 2 and editor.use("Undo").text == BY_HAND


def test_an_empty_draft_says_what_to_do():
    with pytest.raises(InputError, match="no steps yet"):
        _ = Editor().text


def test_a_draft_that_the_last_release_stored_opens():
    editor = Editor()
    step = {"title": "", "text": 'It\'s "$\\beta$"', "scene": encode_scene(drawn())}
    editor.draft = LessonDraft.model_validate({"title": "Old", "steps": [step], "removed": None})
    (build,) = editor.lesson.steps[0].builds
    assert (editor.lesson.title, build.text, build.scene) == ("Old", step["text"], drawn())


def has_own_points_in_each_step(lesson):
    pairs = zip(lesson.for_student("A").steps, lesson.for_student("B").steps, strict=True)
    return all(first.builds[0].scene.points != second.builds[0].scene.points for first, second in pairs)


@pytest.mark.parametrize("keys", ["panel = 2", ""])
def test_a_students_points_stay_their_own_in_a_moved_or_a_new_step(keys):
    first = "title = 'A'\ntext = ''\ndata = { generator = 'moons', seed = 'student' }\n"
    first += "panels = [{ C = 1 }, { C = 2 }]\nweigh = [[1, 3]]"
    editor = Editor.on_copy(lesson_text(first, f"title = 'B'\ntext = ''\n{keys}", top="homework = true"))
    assert has_own_points_in_each_step(editor.use("step 2").use("Move earlier").start("step").lesson)


def test_taking_an_unchanged_scene_of_a_homework_keeps_its_layers():
    editor = Editor.on_copy(BY_HAND).use("Homework", True).use("Use the present scene").use("Homework", False)
    assert_same_step(editor.lesson.steps[0], read(BY_HAND).steps[0])


def test_an_answers_scene_cannot_become_the_questions():
    editor = Editor.on_copy("slack").use("step 3")
    with pytest.raises(InputError, match="shows an answer"):
        editor.go_to(editor.place.model_copy(update={"build": 1})).use("Use the present scene")


def test_two_lessons_pictures_of_one_name_both_stay():
    editor = Editor()
    for colour in ("red", "blue"):
        files = {"own.toml": lesson_text("title = 'T'\ntext = '![](a.png)'"), "a.png": png(colour)}
        editor.go_to(editor.page.open(editor.scene, files).step.lesson.place)
        editor.start("step", pictures=editor.place.files[1:])
    assert [picture.content for picture in editor.lesson.extras.pictures.values()] == [
        png("red"),
        png("blue"),
    ]


def test_comments_stay_in_an_unusual_layout_and_in_a_question_of_another_kind():
    text = BY_HAND.replace("[[step]]\ntitle", "[[ step ]]\ntitle")
    text += "  [step.build.question]\n  # ask it slowly\n  text = 'Why?'\n  pick = 'support'\n"
    editor = Editor.on_copy(text).use("step 2").use("build", "1").use("Question", "choice")
    assert editor.text.count("#") == text.count("#")
