"""Writes students' answers as a CSV file for the teacher's spreadsheet.

The answers come from a live class, or from files that students have handed in. docs/live-class.md describes
the columns.
"""

import csv
import io
import re

from explorer.data.csv_text import escape_csv_text
from explorer.scene.protocol.lessons import AnswerRow
from explorer.ui.typesetting.plain_text import plain_text

HEADER = ("student", "lesson", "step", "question", "answer", "right", "tries", "right_at_first", "seen_first")
# Without this at its start, Excel does not read the file as UTF-8.
BYTE_ORDER_MARK = "\ufeff"
_NUMBER_OR_PERCENTAGE = re.compile(r"-?\d+(\.\d+)?(e[+-]\d+)?%?")


def answers_csv(rows: list[AnswerRow]) -> str:
    """Return the text of a CSV file with a header, and a row for each student and question."""
    output = io.StringIO()
    writer = csv.writer(output, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(HEADER)
    for row in rows:
        writer.writerow(_cells(row))
    return BYTE_ORDER_MARK + output.getvalue()


def _cells(row: AnswerRow) -> list[str | int]:
    """Return a row's cells in the order of `HEADER`, with texts escaped so that none runs as a formula."""
    return [
        escape_csv_text(row.student),
        escape_csv_text(row.lesson),
        row.step or "",  # A question that the teacher typed belongs to no step.
        _question_cell(row),
        _answer_cell(row.given),
        _boolean_cell(row.right),
        row.tries,
        _boolean_cell(row.right_at_first),
        _boolean_cell(row.seen_first),
    ]


def _question_cell(row: AnswerRow) -> str:
    """Return the question as plain text on one line."""
    # A lesson's question is Markdown with TeX. One that the teacher typed is plain text already.
    question = plain_text(row.question) if row.lesson else row.question
    return escape_csv_text(" ".join(question.split()))


def _answer_cell(answer: str) -> str:
    """Return a number in a form that a spreadsheet reads as one, and any other answer as text."""
    # The app writes a true minus sign, but a spreadsheet knows only the hyphen.
    with_hyphens = answer.replace("−", "-")
    if _NUMBER_OR_PERCENTAGE.fullmatch(with_hyphens):
        return with_hyphens
    return escape_csv_text(answer)


def _boolean_cell(value: bool | None) -> int | str:
    """Return 1 or 0, so that a column can be summed. None, for no right answer, gives an empty cell."""
    return "" if value is None else int(value)
