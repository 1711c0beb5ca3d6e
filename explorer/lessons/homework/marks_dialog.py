"""The dialog "Marks", which shows a table of students by questions for the dropped files."""

from functools import partial

import numpy as np

from explorer.cache import Cache, ResultCache
from explorer.data.reading.wording import bullet_list
from explorer.lessons.course import Course
from explorer.lessons.grading import solve_question
from explorer.lessons.homework.gradebook import Gradebook, StudentRow
from explorer.lessons.homework.marking import MarkedFile, judge_answer, mark_submission, scene_with_answer
from explorer.lessons.homework.questions import HomeworkQuestion, list_questions
from explorer.lessons.lesson import Lesson
from explorer.lessons.question_change import apply_question_change
from explorer.lessons.short_texts import short_text
from explorer.lessons.step_scene import with_movable_line
from explorer.lessons.text_blocks import prose_block
from explorer.scene.edits import OpenScene
from explorer.scene.panel import DEFAULT_LAYERS
from explorer.scene.protocol.blocks import Cell, Progress, Table, TableRow
from explorer.scene.protocol.homework import HomeworkAnswer
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import Blocks, heading, note, row, table
from explorer.ui.controls import action_button, button
from explorer.ui.number_format import format_percent
from explorer.views.context import Context
from explorer.views.paging import paginate
from explorer.views.tuning.incremental_jobs import Job, run_jobs

_PAGE_SIZE = 25
_MAX_QUESTION_LENGTH = 90  # in the list of hard questions
_MARK_SIGNS = {True: "✓", False: "✗", None: "–"}

_marks_cache: Cache[MarkedFile] = ResultCache(3000)


def marks_blocks(course: Course, context: Context) -> Blocks:
    marking = context.marking
    if marking is None:
        yield note("To mark a homework, drop the students' files or their zip file on the page.")
        return
    lesson = course.lesson_at(marking.place)
    jobs = [
        Job(
            (lesson.extras.digest, submission.model_dump_json()), partial(mark_submission, lesson, submission)
        )
        for submission in marking.submissions
    ]
    files = [file for file in run_jobs(context, _marks_cache, jobs, lambda _: True) if file is not None]
    if context.has_more_to_compute:
        yield Progress(text=f"{len(files):,} of {len(jobs):,} files", done=len(files), total=len(jobs))
        return

    gradebook = Gradebook.collect(lesson, files)
    yield row(
        note(f"{lesson.title} · students: {len(gradebook.students):,}", "plain"),
        action_button("Save as CSV", "save-marks", gradebook.to_csv(), "primary", not gradebook.students),
    )
    problems = [*marking.problems, *gradebook.problems]
    yield note(bullet_list(problems), "problem list")
    if gradebook.students:
        yield from _students_blocks(lesson, gradebook, context)
        yield from _inspected_answer_blocks(lesson, gradebook, context)
        yield heading("The hardest questions first")
        yield _questions_table(lesson, gradebook)


def _students_blocks(lesson: Lesson, gradebook: Gradebook, context: Context) -> Blocks:
    page = paginate(context, np.arange(len(gradebook.students)), _PAGE_SIZE, follows_selection=False)
    table_rows = [_student_row(lesson, gradebook, gradebook.students[index], context) for index in page.rows]
    numbers = [str(number) for number in range(1, gradebook.question_count + 1)]
    yield Table(label="The marks", headers=["student", "score", *numbers], rows=table_rows)
    if len(gradebook.students) > _PAGE_SIZE:
        yield page.pager
    yield note("Click a mark to see that student's plane and answer.", "quiet")


def _student_row(lesson: Lesson, gradebook: Gradebook, student: StudentRow, context: Context) -> TableRow:
    file = student.marked_file
    if file is None:
        return TableRow(cells=[student.student, "not marked", *[""] * gradebook.question_count])
    cells: list[Cell] = [student.student, str(file.marks.count(True))]
    for number, mark in enumerate(file.marks, 1):
        is_inspected = context.state.inspected == (student.student, number)
        on_press = partial(_inspect, lesson, file, number, context)
        look = "mark current" if is_inspected else "mark"
        cells.append(
            button(_MARK_SIGNS[mark], on_press=on_press, name=f"{student.student} {number}", look=look)
        )
    return TableRow(cells=cells)


def _question_and_answer(
    lesson: Lesson, file: MarkedFile, number: int
) -> tuple[HomeworkQuestion, HomeworkAnswer | None]:
    asked = list_questions(lesson.for_student(file.student))[number - 1]
    return asked, file.submission.hand_in.answers.get(str(number))


def _inspect(lesson: Lesson, file: MarkedFile, number: int, context: Context) -> Reaction:
    """Put the student's points on the plane, with the true SVM and with their own picks or line."""
    asked, answer = _question_and_answer(lesson, file, number)
    scene = apply_question_change(asked.question, asked.scene)
    panels = [panel.model_copy(update={"layers": (*DEFAULT_LAYERS, "labels")}) for panel in scene.panels]
    scene = scene.with_changes(panels=panels)
    if answer is not None:
        scene = scene_with_answer(scene, answer)
    has_line = answer is not None and answer.line is not None and asked.question.kind == "line"
    scene = with_movable_line(scene, show_best_line=True) if has_line else scene.with_changes(view=None)
    return Reaction(
        edits=(OpenScene(scene=scene),),
        state=context.state_with(inspected=(file.student, number)),
        message="" if context.state.inspected else "This is the student's plane. Undo brings yours back.",
    )


def _inspected_answer_blocks(lesson: Lesson, gradebook: Gradebook, context: Context) -> Blocks:
    student, number = context.state.inspected or ("", 0)
    file = next((entry.marked_file for entry in gradebook.students if entry.student == student), None)
    if file is None or not 1 <= number <= gradebook.question_count:
        return
    asked, answer = _question_and_answer(lesson, file, number)
    yield prose_block(asked.question.text, Context(asked.scene), f"**Question {number}.** ")
    if answer is None:
        yield note(
            f"{student} gave no answer. Right is: {solve_question(asked.question, asked.scene).sentence}"
        )
        return
    verdict = judge_answer(asked, answer)
    outcome = "Right" if verdict.right else "Wrong"
    is_number = asked.question.kind == "number"  # Its verdict would repeat the answer.
    reason = solve_question(asked.question, asked.scene).sentence if is_number else verdict.reason
    yield note(f"{student} answered: {asked.describe(answer)}. {outcome}: {reason}")


def _questions_table(lesson: Lesson, gradebook: Gradebook) -> Table:
    pairs = sorted(
        zip(gradebook.shares_right(), list_questions(lesson), strict=True), key=lambda pair: pair[0]
    )
    rows = []
    for share, asked in pairs:
        wording = short_text(" ".join(asked.question.text.split()), None).plain[:_MAX_QUESTION_LENGTH]
        rows.append([f"{asked.number}. {wording}", format_percent(share)])
    return table(["question", "right"], rows, "The questions")
