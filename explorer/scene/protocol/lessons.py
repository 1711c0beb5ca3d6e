"""What the page and Python tell each other about lessons: the user's position, and their answers.

A lesson is a list of steps. A step is revealed in stages, as a slide is, and each stage is called a build.
Each build has a whole scene. A question takes two builds: one asks it, and the next reveals its answer.

The server keeps none of these values. The browser stores them, and sends them with its requests.
"""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from explorer.scene.base_types import MAX_ANSWERS, MAX_STEPS, Name, Text, ValueObject
from explorer.scene.protocol.homework import MAX_KEPT_HOMEWORK, MAX_MARKED_FILES, HomeworkAnswers, Submission
from explorer.scene.scene import Scene
from explorer.scene.sources import FileReference

MAX_FILES = MAX_STEPS + 10  # enough for a lesson's file and a scene file for each of its steps
Files = Annotated[tuple[FileReference, ...], Field(max_length=MAX_FILES)]

DRAFT_FILE_NAME = "svm-lesson.toml"  # the name of the lesson that the user is writing
MAX_DRAFT_LENGTH = 1_000_000  # characters, without its pictures
DraftText = Annotated[str, Field(max_length=MAX_DRAFT_LENGTH)]

# Letters, digits and the signs of TeX commands. A symbol also appears in figures, where markup must not.
SymbolText = Annotated[str, Field(max_length=40, pattern=r"^[\p{L}\p{N}\\{}_^' ]*$")]


class Symbols(ValueObject):
    """A lesson's own symbols, in TeX. An empty one stays as the user's notation has it."""

    w: SymbolText = ""
    b: SymbolText = ""
    phi: SymbolText = ""
    k: SymbolText = ""
    m: SymbolText = ""
    transpose: bool = False  # whether ⟨w, x⟩ is written as wᵀx


LessonControl = Literal["points", "kernel", "C", "parameters", "options", "panels", "zoom", "data", "views"]
"""A group of the page's controls that a lesson can leave on the screen in presenter mode."""

QuestionKind = Literal["choice", "number", "points", "line"]
"""How a question is answered: by picking a choice, typing a number, picking points, or placing a line."""


class LessonPosition(ValueObject):
    """A position in a lesson: one build of one step."""

    name: Text  # of the lesson
    step: int  # counted from 1
    build: Annotated[int, Field(ge=0)] = 0  # counted from 0
    own: bool = False  # whether the lesson runs on the user's data, in place of its own points
    # If the user opened the lesson from a file: that file, and then its scenes and pictures.
    files: Files = ()
    # The TOML of the lesson that the user is writing. Then `files` has its pictures.
    draft_text: DraftText = ""
    student: Name = ""  # the ID from which a homework's points are drawn

    @property
    def is_from_page(self) -> bool:
        """Whether the lesson comes with the request, and is not one of the server's."""
        return bool(self.files or self.draft_text)


class PosedQuestion(ValueObject):
    """What the page needs in order to collect answers to a question. It holds nothing of the solution."""

    key: str  # identifies a lesson's question. It is empty for one that a teacher has typed.
    kind: QuestionKind
    choices: list[str]  # empty unless the kind is "choice"


class CurrentBuild(ValueObject):
    """Python's description of the build that is open, by which the page arranges itself."""

    place: LessonPosition
    link: str  # such as "#lesson=NAME&step=2". It is empty for a lesson that was opened from a file.
    # The link to use if the lesson is published on a static site. A lesson from a file has this one too.
    published_link: str
    controls: tuple[LessonControl, ...]  # those that stay on the screen in presenter mode
    view: str | None  # the view that the build opens in the side pane
    # The names of that view's controls that stay in presenter mode. None means the view's first row of them.
    keep: tuple[str, ...] | None
    readout: bool  # whether the panels show their numbers, such as the count of support vectors
    # What the slide must leave room for: a few words, a question or a longer text, or a derivation.
    needs: Literal["words", "question", "board"]
    picking: bool  # whether the question is answered by picking points, so the support vectors are hidden
    asks: bool  # whether this build asks a question, which the next build answers
    question: PosedQuestion | None  # the one that this build asks or answers
    edition: str  # a hash of the build's scene, which tells whether the author has changed it
    keeps_answer: bool = False  # whether a homework records each pick, or each move of the line, at once
    shows_plane: bool = True  # If not, the slide has only its words and pictures.
    symbols: Symbols | None = None
    pictures: dict[str, str] = Field(default_factory=dict)  # the digest of each of the lesson's, by its name


class BuildWithScene(ValueObject):
    """A build that Python has opened, with the scene to show for it."""

    lesson: CurrentBuild
    scene: Scene


class RecordedAnswer(ValueObject):
    """A student's latest answer to one of a lesson's questions, as Python has marked it."""

    lesson: Name  # its title
    step: int
    question: Text  # its wording, with the numbers that the student saw
    given: Text  # the student's answer, in words
    choice: int | None  # the index of the choice that was picked, if the question has choices
    right: bool
    reason: Text  # explains the verdict
    scene: Name  # a hash of the points and the solution, which tells whether the verdict still holds
    tries: int
    right_at_first: bool  # whether the first try was right, without the solution having been shown
    seen_first: bool = False  # whether the solution had been shown before the first try


def _migrate_format_name(name: object) -> object:
    """Accept a file of format 1 as format 2, which only adds `seen` and `seen_first` with their defaults."""
    if name == "svm-explorer answers 1":
        return "svm-explorer answers 2"
    return name


AnswersFormat = Annotated[Literal["svm-explorer answers 2"], BeforeValidator(_migrate_format_name)]


class AnswerRecord(ValueObject):
    """All of one student's answers. The browser stores them, and they are also the file that is handed in."""

    format: AnswersFormat = "svm-explorer answers 2"
    student: Name = ""  # the name that the student has typed
    # The answers, by the key of their question.
    given: Annotated[dict[Name, RecordedAnswer], Field(max_length=MAX_ANSWERS)] = Field(default_factory=dict)
    # The keys of the questions whose solutions were shown before the student had tried them.
    seen: Annotated[tuple[Name, ...], Field(max_length=MAX_ANSWERS)] = ()
    student_id: Name = ""  # the ID that was last typed for a homework
    # The answers to each homework, by a key for its title and the ID, and then by the keys of its questions.
    homework: Annotated[dict[Name, HomeworkAnswers], Field(max_length=MAX_KEPT_HOMEWORK)] = Field(
        default_factory=dict
    )


class AnswerRow(ValueObject):
    """A row of the teacher's table: how one student did on one question.

    It comes from a live class, or from a file that was handed in. `RecordedAnswer` explains the fields that
    the two share.
    """

    student: Text
    lesson: Text  # empty for a question that the teacher has typed
    step: int | None
    question: Text
    given: Text
    right: bool | None  # None if the question has no right answer
    tries: int
    right_at_first: bool | None
    seen_first: bool = False


class Marking(ValueObject):
    """The files that a teacher has dropped for marking. The page holds them while it shows their marks."""

    place: LessonPosition  # any position in the homework
    submissions: Annotated[tuple[Submission, ...], Field(max_length=MAX_MARKED_FILES)]
    problems: Annotated[tuple[Text, ...], Field(max_length=MAX_MARKED_FILES)]  # about the unreadable files
