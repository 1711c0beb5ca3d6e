"""Collects the marked files into a table with one row for each student."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple, Self

from explorer.data.csv_text import escape_csv_text, format_csv
from explorer.lessons.homework.marking import MarkedFile
from explorer.lessons.homework.questions import list_questions
from explorer.lessons.lesson import Lesson

DIFFERING_FILES = "not marked: several files with different answers"


class StudentRow(NamedTuple):
    student: str
    files: list[MarkedFile]

    @property
    def marked_file(self) -> MarkedFile | None:
        """The student's file. It is None if they have several that differ, since the teacher must choose."""
        first = self.files[0]
        answers = first.submission.hand_in.answers
        return first if all(file.submission.hand_in.answers == answers for file in self.files) else None

    @property
    def file_names(self) -> str:
        return ", ".join(file.submission.file for file in self.files)


@dataclass(frozen=True)
class Gradebook:
    question_count: int
    students: list[StudentRow]  # in the order of their IDs
    problems: list[str]  # a sentence for each file that is not marked, or that shares its ID

    @classmethod
    def collect(cls, lesson: Lesson, files: list[MarkedFile]) -> Self:
        problems = [f"{file.submission.file}: {file.problem}" for file in files if file.problem]
        files_by_student = defaultdict(list)
        for file in files:
            if not file.problem:
                files_by_student[file.student].append(file)

        students = [StudentRow(student, files_by_student[student]) for student in sorted(files_by_student)]
        for student in students:
            if len(student.files) > 1:
                outcome = "They have the same answers, which count once."
                if student.marked_file is None:
                    outcome = "Their answers differ, so none is marked. Remove those that should not count."
                problems.append(
                    f"{student.file_names}: These files have one ID, {student.student}. {outcome}"
                )
        return cls(len(list_questions(lesson)), students, problems)

    def shares_right(self) -> list[float]:
        """Return, for each question, the share of the marked students who got it right."""
        files = [student.marked_file for student in self.students if student.marked_file]
        return [
            sum(file.marks[index] is True for file in files) / max(len(files), 1)
            for index in range(self.question_count)
        ]

    def to_csv(self) -> str:
        """Return the table. A question has 1 if it is right, 0 if it is wrong, and nothing if unanswered."""
        question_names = [f"question {number}" for number in range(1, self.question_count + 1)]
        rows: list[list[object]] = [
            ["student", "score", "out_of", "percent", *question_names, "file", "note"]
        ]
        for student in self.students:
            file = student.marked_file
            if file is None:
                cells: list[object] = ["", self.question_count, "", *[""] * self.question_count]
            else:
                score = file.marks.count(True)
                cells = [score, self.question_count, round(100 * score / self.question_count, 1)]
                cells += ["" if mark is None else int(mark) for mark in file.marks]
            remark = DIFFERING_FILES if file is None else ""
            rows.append(
                [escape_csv_text(student.student), *cells, escape_csv_text(student.file_names), remark]
            )
        return format_csv(rows)
