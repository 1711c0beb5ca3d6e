"""The parts of a lesson's card that only a homework has: the student's ID, and questions without verdicts."""

from dataclasses import dataclass
from functools import partial

from core.errors import InputError
from explorer.lessons.card_question import MAX_GUESS_LENGTH, choice_button, hint_block, keyboard_note
from explorer.lessons.grading import read_guess, written_choices
from explorer.lessons.homework.questions import HomeworkQuestion, list_questions, saved_answers, work_key
from explorer.lessons.homework.variants import normalise_id
from explorer.lessons.lesson import Build, Lesson
from explorer.lessons.text_blocks import prose_block
from explorer.scene.protocol.blocks import Row
from explorer.scene.protocol.homework import MAX_ID_LENGTH, MAX_KEPT_HOMEWORK, HomeworkAnswer
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import Blocks, note, row, text
from explorer.ui.controls import action_button, button, text_field
from explorer.views.context import Context
from explorer.views.optimisation.margin_by_hand import StudentLine

_CHANGED_POINTS = (
    "You have changed the points, but the question is about the original ones. Press Reset to get them back."
)


def ask_for_id(place: LessonPosition, context: Context) -> Blocks:
    """Yield the field for the student's ID, which stands in place of the text until it is filled in."""
    record = context.answers

    def store(typed: str) -> Reaction:
        return Reaction(answers=record.model_copy(update={"student_id": normalise_id(typed)[:MAX_ID_LENGTH]}))

    def start() -> Reaction:
        if not record.student_id:
            raise InputError("Type your student ID first.")
        return Reaction(place=place.model_copy(update={"student": record.student_id}))

    yield text(
        "This is a homework. Type your student ID with care: your points and numbers may depend on it."
    )
    id_field = text_field("student-id", "Your student ID", record.student_id, store, max_length=MAX_ID_LENGTH)
    yield row(
        id_field.model_copy(update={"submits": "Start"}), button("Start", on_press=start, look="primary")
    )


def progress_row(variant: Lesson, place: LessonPosition, context: Context) -> Row:
    """Return how many questions are answered, with the buttons to hand in and to correct the ID."""
    questions = list_questions(variant)
    answers = saved_answers(context.answers, variant, place.student)
    answered_count = sum(question.key in answers for question in questions)
    without_id = place.model_copy(update={"student": ""})
    return row(
        note(f"{place.student}: {answered_count} of {len(questions)} answered.", "quiet"),
        button("Change ID", on_press=lambda: Reaction(place=without_id), look="link"),
        action_button(
            "Save the file to hand in",
            "save-homework",
            look="primary" if answered_count == len(questions) else "",
        ),
        look="hand-in",
    )


@dataclass(frozen=True)
class HomeworkCardQuestion:
    """One question of a homework, as one student sees it in one request."""

    variant: Lesson
    student: str
    asked: HomeworkQuestion
    context: Context

    @classmethod
    def at(cls, variant: Lesson, student: str, build: Build, context: Context) -> "HomeworkCardQuestion":
        asked = next(question for question in list_questions(variant) if question.build is build)
        return cls(variant, student, asked, context)

    @property
    def _answer(self) -> HomeworkAnswer | None:
        return saved_answers(self.context.answers, self.variant, self.student).get(self.asked.key)

    def blocks(self, is_open: bool) -> Blocks:
        """Yield the question and the student's answer. Only an open question has controls to change that."""
        question = self.asked.question
        own_context = Context(self.asked.scene)
        yield prose_block(question.text, own_context, f"**Question {self.asked.number}.** ")
        if written_choices(question):
            yield self._choice_buttons(is_open)
        elif is_open:
            yield self._number_field() if question.kind == "number" else self._plane_button()
        if self._answer is not None:
            yield note(f"Your answer: {self.asked.describe(self._answer)}", "quiet")
        if is_open:
            yield hint_block(question, own_context)
            yield keyboard_note(question)
            yield note(_CHANGED_POINTS if self._has_changed_points else "")

    @property
    def _has_changed_points(self) -> bool:
        return self.context.scene.points != self.asked.scene.points

    def _store(self, answer: HomeworkAnswer | None) -> Reaction:
        record = self.context.answers
        key = work_key(self.variant, self.student)
        answers = {
            name: given for name, given in record.homework.get(key, {}).items() if name != self.asked.key
        }
        if answer is not None:
            answers[self.asked.key] = answer
        others = [(name, work) for name, work in record.homework.items() if name != key]
        homework = dict([*others, (key, answers)][-MAX_KEPT_HOMEWORK:])
        return Reaction(answers=record.model_copy(update={"homework": homework}))

    def _choice_buttons(self, is_open: bool) -> Row:
        buttons = []
        for index, written in enumerate(written_choices(self.asked.question)):
            is_chosen = self._answer is not None and self._answer.choice == index
            on_press = partial(self._store, HomeworkAnswer(choice=index))
            name = f"{self.asked.key} {index}"
            look = "picked" if is_chosen else ""
            buttons.append(
                choice_button(written, self.asked.scene, on_press, name, look, disabled=not is_open)
            )
        return row(*buttons, look="choices")

    def _number_field(self) -> Row:
        def store(typed: str) -> Reaction:
            if not typed.strip():
                return self._store(None)
            read_guess(self.asked.question, self.asked.scene, typed)  # This refuses what is no number.
            return self._store(HomeworkAnswer(number=typed.strip()))

        value = "" if self._answer is None else self._answer.number
        name = f"answer {self.asked.key}"
        field = text_field(
            name, "Your answer", value, store, "unlabelled", MAX_GUESS_LENGTH, keeps_refused=True
        )
        tolerance = self.asked.question.tolerance
        precision = note(f"to within {100 * tolerance:g}%" if tolerance else "exactly", "quiet")
        return row(field.model_copy(update={"button": "Keep my answer"}), precision, look="choices")

    def _plane_button(self) -> Row:
        is_line = self.asked.question.kind == "line"

        def store() -> Reaction:
            if self._has_changed_points:
                return Reaction()  # The card says why.
            return self._store(self._line_answer() if is_line else self._points_answer())

        # The page presses this button itself after each pick or move.
        label = "Keep my line" if is_line else "Keep my points"
        return row(button(label, on_press=store, name="keep-answer"), look="choices")

    def _line_answer(self) -> HomeworkAnswer:
        line = StudentLine.from_context(Context(self.context.scene))
        return HomeworkAnswer(line=(*line.anchor.tolist(), *line.direction.tolist()))

    def _points_answer(self) -> HomeworkAnswer | None:
        rows = self.context.scene.selected_rows
        return HomeworkAnswer(points=tuple(sorted(row + 1 for row in rows))) if rows else None
