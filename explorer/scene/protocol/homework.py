"""A student's answers to a homework, and the file in which they hand them in. None of it holds a verdict."""

from typing import Annotated, Literal

from pydantic import Field

from explorer.scene.base_types import MAX_ANSWERS, MAX_POINTS_IN_APP, Coordinate, Name, ValueObject

MAX_ID_LENGTH = 80
MAX_MARKED_FILES = 1000
MAX_KEPT_HOMEWORK = 200  # A browser keeps the answers for this many pairs of a homework and an ID.


class HomeworkAnswer(ValueObject):
    """The answer to one question. Only the field for that kind of question is filled in."""

    choice: Annotated[int, Field(ge=0)] | None = None  # counted from 0
    number: Name = ""  # as it was typed
    # The numbers of the points that were picked, counted from 1.
    points: Annotated[tuple[Annotated[int, Field(ge=1)], ...], Field(max_length=MAX_POINTS_IN_APP)] = ()
    # A point on the line, and its direction.
    line: tuple[Coordinate, Coordinate, Coordinate, Coordinate] | None = None


HomeworkAnswers = Annotated[dict[Name, HomeworkAnswer], Field(max_length=MAX_ANSWERS)]


class HandIn(ValueObject):
    """The file that a student hands in."""

    format: Literal["svm-explorer homework 1"] = "svm-explorer homework 1"
    lesson: Name  # its title
    edition: Name  # a hash of the questions and the points that this student had
    student: Name  # their ID
    answers: HomeworkAnswers  # by the numbers of the questions, counted from 1


class Submission(ValueObject):
    """A file that was handed in, with its name."""

    file: Name
    hand_in: HandIn
