import csv
import io
import json
import zipfile
from pathlib import Path

import pytest
from sklearn.svm import SVC

from core import InputError
from explorer.cli import main
from explorer.lessons.built_in_lessons import built_in_homework
from explorer.lessons.homework.gradebook import Gradebook
from explorer.lessons.homework.handed_in_files import read_submissions
from explorer.lessons.homework.marking import mark_submission
from explorer.lessons.homework.questions import list_questions
from explorer.scene.protocol import routes
from explorer.scene.protocol.homework import HomeworkAnswer
from explorer.service.dispatch import Service
from explorer.service.startup_settings import StartupSettings
from explorer.site.contents import read_lesson_source
from explorer.site.public_scenes import public_lesson
from tests.explorer.lessons.homework.students import handed_in
from tests.explorer.lessons.test_own_lessons import lesson_text, png, read
from tests.explorer.page import Page
from tests.explorer.scenes import MARKUP, drawn
from tests.explorer.views.shown import Shown

MARGINS = built_in_homework()["homework-margins"]
KERNELS = built_in_homework()["homework-kernels"]
FORMAT_1 = Path(__file__).parent / "format-1"


def marks_of(lesson, content):
    (submission,), _ = read_submissions(
        [("a.json", content if isinstance(content, bytes) else content.encode())]
    )
    return mark_submission(lesson, submission).marks


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@pytest.fixture
def mark(tmp_path, capsys):
    """Runs the command, and returns the table's rows and the lines about problems."""

    def run(files, lesson="homework-margins"):
        for name, content in files.items():
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        assert main(["mark", lesson, *(str(tmp_path / name) for name in files)]) == 0
        out, err = capsys.readouterr()
        return list(csv.DictReader(io.StringIO(out))), err.splitlines()

    return run


@pytest.mark.parametrize("lesson", [MARGINS, KERNELS], ids=["margins", "kernels"])
def test_right_answers_get_full_marks(lesson):
    for student in ("A1", "B2", "C3"):
        assert marks_of(lesson, handed_in(lesson, student)) == (True,) * 8


def test_answers_from_scikit_learn_are_right_and_a_classmates_are_not():
    def answers_for(student):
        points = list_questions(MARGINS.for_student(student))[0].scene.points
        peer = SVC(kernel="linear", C=1e6, tol=1e-9).fit(points.X, points.signs)
        return {
            1: HomeworkAnswer(points=tuple(int(row) + 1 for row in sorted(peer.support_))),
            4: HomeworkAnswer(number=f"{peer.intercept_[0]:.3f}"),
            5: HomeworkAnswer(number=f"{abs(peer.dual_coef_).sum():.4f}"),
        }

    assert all(marks_of(MARGINS, handed_in(MARGINS, "A1", answers_for("A1"))))
    assert marks_of(MARGINS, handed_in(MARGINS, "A1", answers_for("C3")))[3] is False


def test_a_file_of_format_1_is_marked_as_it_was():
    lesson = read((FORMAT_1 / "homework.toml").read_text(encoding="utf-8"))
    assert marks_of(lesson, (FORMAT_1 / "handed-in.json").read_bytes()) == (True, True, False, None, True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_is_marked(encoding):
    assert all(marks_of(MARGINS, handed_in(MARGINS, "A1").replace("\n", "\r\n").encode(encoding)))


def test_an_answer_that_fits_no_question_is_wrong():
    odd = {
        1: HomeworkAnswer(points=(999,)),
        2: HomeworkAnswer(line=(0, 0, 0, 0)),
        3: HomeworkAnswer(number="nan"),
        4: HomeworkAnswer(choice=0),
    }
    assert marks_of(MARGINS, handed_in(MARGINS, "A1", odd))[:5] == (False, False, False, False, True)


def test_each_bad_file_is_named_and_the_rest_are_marked(mark):
    good = handed_in(MARGINS, "A1", {3: HomeworkAnswer(number="99"), 4: None})
    changed_lesson = read(MARGINS.extras.text.replace("What is the offset", "Find the offset"))
    with_verdict = json.loads(handed_in(MARGINS, "V1"))
    with_verdict["answers"]["3"]["right"] = True
    rows, problems = mark(
        {
            "good.json": good,
            "cut.json": good[:150],
            "other.json": handed_in(KERNELS, "B2"),
            "older.json": handed_in(changed_lesson, "C3"),
            "renamed.json": good.replace('"A1"', '"D4"'),
            "verdict.json": json.dumps(with_verdict),
            "essay.txt": "My answers",
            "broken.zip": b"PK\x03\x04",
        }
    )
    (row,) = rows
    assert [row[name] for name in ("student", "score", "out_of", "percent")] == ["A1", "6", "8", "75.0"]
    assert [row[f"question {number}"] for number in (2, 3, 4)] == ["1", "0", ""]
    causes = {
        "cut.json": "damaged",
        "other.json": "another lesson",
        "older.json": "another version",
        "renamed.json": "ID has been changed",
        "verdict.json": "damaged",
        "essay.txt": "no homework file",
        "broken.zip": "damaged",
    }
    assert len(problems) == len(causes)
    for name, cause in causes.items():
        assert any(name in line and cause in line for line in problems), name


def test_two_files_with_one_id_are_named_and_marked_only_if_they_agree(mark):
    files = {
        "a.json": handed_in(MARGINS, "A1"),
        "a (1).json": handed_in(MARGINS, "A1"),
        "b.json": handed_in(MARGINS, "B2"),
        "b (1).json": handed_in(MARGINS, "B2", {1: None}),
        "__MACOSX/._a.json": "x",
    }
    rows, problems = mark({"all.zip": zipped(files)})
    assert [(row["student"], row["score"]) for row in rows] == [("A1", "8"), ("B2", "")]
    assert len(problems) == 2 and "b.json, b (1).json" in problems[1]


def test_an_id_is_no_formula_in_the_gradebook(mark):
    rows, _ = mark({"a.json": handed_in(MARGINS, "=1+1")})
    assert rows[0]["student"] == "'=1+1"


def test_more_than_a_thousand_files_are_refused():
    with pytest.raises(InputError, match="1,000"):
        read_submissions([("all.zip", zipped({f"{number}.json": "" for number in range(1001)}))])


class TestInThePage:
    def test_the_table_shows_the_marks_the_hard_questions_and_one_students_plane(self):
        page = Page()
        files = {
            "a.json": handed_in(MARGINS, "A1", {3: None}),
            "b.json": handed_in(
                MARGINS, MARKUP.upper().replace(" ", ""), {1: HomeworkAnswer(points=(1,)), 3: None}
            ),
        }
        marking = page.open(drawn(), {"all.zip": zipped(files)}).marking
        shown = Shown(drawn(), "marks", page, marking=marking)
        assert [row[1:5] for row in shown.table()[1:]] == [["6", "✗", "✓", "–"], ["7", "✓", "✓", "–"]]
        assert [(row[0][:2], row[1]) for row in shown.table(1)[1:3]] == [("3.", "0.0%"), ("1.", "50.0%")]
        (edit,) = shown.use("A1 1").edits
        assert edit.scene.points == list_questions(MARGINS.for_student("A1"))[0].scene.points

    def test_files_for_an_own_homework_ask_for_its_file(self):
        text = MARGINS.extras.text.replace("Homework: margins and duality", "Week 2")
        files = {"a.json": handed_in(read(text), "A1")}
        with pytest.raises(InputError, match="for “Week 2”"):
            Page().open(drawn(), files)
        page = Page()
        marking = page.open(drawn(), files | {"week.toml": text}).marking
        assert Shown(drawn(), "marks", page, marking=marking).table()[1][:2] == ["A1", "8"]


def test_the_cross_validated_error_that_is_asked_for_is_the_tuning_tables():
    asked = list_questions(KERNELS.for_student("A1"))[-1]
    scene = asked.scene.with_changes(options={"tuning-values": "C=10 gamma=300"})
    shown_percent = Shown(scene, "tuning").table()[1][3].partition("(")[2].rstrip(")")
    assert marks_of(KERNELS, handed_in(KERNELS, "A1", {8: HomeworkAnswer(number=shown_percent)}))[-1]


@pytest.mark.parametrize("lesson", [MARGINS, KERNELS], ids=["margins", "kernels"])
def test_a_question_that_all_got_right_is_not_hard(lesson):
    submissions, _ = read_submissions([("a.json", handed_in(lesson, "A1").encode())])
    assert Gradebook.collect(lesson, [mark_submission(lesson, *submissions)]).shares_right() == [1] * 8


def test_other_selected_points_make_another_version():
    changed = read(KERNELS.extras.text.replace("selected = [1, 7]", "selected = [2, 5]"))
    assert marks_of(changed, handed_in(KERNELS, "A1")) == ()


def test_a_visitor_can_neither_copy_nor_mark_the_homework_that_a_server_was_started_on():
    lesson = read(MARGINS.extras.text.replace("Homework: margins and duality", "Week 2"))
    page = Page(Service(StartupSettings(lessons={"own": lesson})))
    with pytest.raises(InputError, match="TOML file"):
        page.open(drawn(), {"a.json": handed_in(lesson, "A1")})
    for what in ("copy", "step"):
        with pytest.raises(InputError, match="TOML file"):
            page.ask(routes.EDIT_LESSON, what=what, scene=drawn(), place={"name": "own", "step": 1})


def test_a_published_homework_lacks_the_pictures_of_its_explanations():
    step = "title = 'T'\ntext = '![](a.png)'\n"
    step += "question = { text = '?', choices = ['a', 'b'], because = '![](b.png)' }"
    source = read_lesson_source(
        "own.toml", lesson_text(step, top="homework = true").encode(), lambda _: png()
    )
    assert list(public_lesson(source).picture_files) == ["a.png"] != list(source.picture_files)
