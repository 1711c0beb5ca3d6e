"""Shows a question on a lesson's card, and records the student's answer to it.

The card is the part of the page that shows a step's text, as a list of blocks such as prose, notes and rows
of buttons. A question appears there in two forms: first with the controls to answer it, and after the next
press with the right answer and a verdict on the student's.

The student may move points after answering, which can change the right answer. So each recorded answer holds
a digest of the points and the solution, and its verdict is shown only while that digest still matches.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from core.digest import digest
from core.errors import InputError
from explorer.lessons.file_schema import Question
from explorer.lessons.grading import Solution, judge, solve_question, written_choices
from explorer.lessons.lesson import Lesson
from explorer.lessons.live_numbers import fill_in_numbers
from explorer.lessons.question_keys import mark_as_seen, question_key, revealed_keys
from explorer.lessons.short_texts import short_text
from explorer.lessons.text_blocks import prose_block
from explorer.scene.base_types import MAX_ANSWERS, MAX_NAME_LENGTH
from explorer.scene.protocol.blocks import Button, FoldedSection, Note, Prose, Row
from explorer.scene.protocol.lessons import LessonPosition, RecordedAnswer
from explorer.scene.protocol.reactions import Reaction
from explorer.scene.scene import Scene
from explorer.ui.blocks import Blocks, fold, note, row
from explorer.ui.controls import button, text_field
from explorer.ui.current_client import CLIENT
from explorer.ui.notation import in_notation, usual_notation
from explorer.views.context import Context

MAX_RECORDED_QUESTION_LENGTH = 1000  # characters
MAX_GUESS_LENGTH = 40  # characters of a typed number


@dataclass(frozen=True)
class CardQuestion:
    """One question, as one student sees it in one request."""

    lesson: Lesson
    place: LessonPosition  # the build that is open; `place.own` says that the lesson runs on the user's data
    question: Question
    scene: Scene  # the scene on which it is judged: the student's points, with the lesson's kernels and C
    context: Context  # the request, with the scene as the student has it, and the student's answers
    # Whether the lesson has changed the points since it asked. `scene` may then differ from what was seen.
    lesson_changed_points: bool = False

    @property
    def key(self) -> str:
        """The key under which the student's answer is stored."""
        return question_key(self.lesson, self.place.step, self.question, on_user_data=self.place.own)

    @property
    def text(self) -> str:
        """The question's text with its numbers filled in, as it goes into the record."""
        return in_notation(fill_in_numbers(self.question.text, self.scene))[:MAX_RECORDED_QUESTION_LENGTH]

    # Before the answer is shown

    def ask(self) -> Blocks:
        """Yield the question, and the controls with which the student answers it."""
        yield self._question_block(self.question.text)
        yield self._answer_controls()
        is_slide = CLIENT.get().style.presenting
        if self.context.state.retried == self.key:
            yield from self._second_try_blocks(is_slide)
        elif not is_slide:
            yield hint_block(self.question, Context(self.scene))
            yield self._last_answer_note()
        if not is_slide:
            yield keyboard_note(self.question)

    def _second_try_blocks(self, is_slide: bool) -> Blocks:
        """Yield the verdict on a first wrong answer, and the hint."""
        answer = self._last_answer()
        # For a line or picked points, the reason says how near the student came.
        reason = answer.reason if answer and self.question.pick else ""
        yield note(f"Not quite: {reason}" if reason else "Not quite.", "verdict wrong second-try")
        invitation = "" if is_slide else " Try once more, or press Next to see the answer."
        yield prose_block((self.question.hint or "") + invitation, Context(self.scene))

    def _answer_controls(self) -> Row:
        """Return the buttons of the choices, a field for a number, or a button that checks the plane."""
        if written_choices(self.question):
            return self._choice_buttons()
        if self.question.kind == "number":
            return self._number_controls()
        label = "Check my line" if self.question.kind == "line" else "Check my points"
        return row(button(label, on_press=self._record_answer, look="primary"), look="choices")

    def _number_controls(self) -> Row:
        """Return a text field, and the Check button that it submits to."""

        def store_guess(text: str) -> Reaction:
            return Reaction(state=self.context.state_with(guess=text))

        guess = self.context.state.guess
        guess_field = text_field(
            "guess", "Your answer", guess, store_guess, "unlabelled", max_length=MAX_GUESS_LENGTH
        )
        check_button = button("Check", on_press=partial(self._record_answer, guess), look="primary")
        guess_field = guess_field.model_copy(update={"submits": check_button.name})
        return row(guess_field, check_button, look="choices")

    def _record_answer(self, response: int | str = "") -> Reaction:
        """Judge the student's answer, and return the reaction that stores it.

        A first wrong answer gets a hint and another try. Any other moves on to the right answer.
        `response` is the index of a choice, or a typed number. Points and a line are read from the scene.
        """
        verdict = judge(self.question, self.scene, self.context.scene, response)
        previous = self._last_answer()
        if previous is None:
            tries = 1
            seen_first = self.key in self.context.answers.seen
            right_at_first = verdict.right and not seen_first
        else:
            tries = previous.tries + 1
            seen_first = previous.seen_first
            right_at_first = previous.right_at_first

        answer = RecordedAnswer(
            lesson=self.lesson.title[:MAX_NAME_LENGTH],
            step=self.place.step,
            question=self.text,
            given=verdict.given,
            choice=response if isinstance(response, int) else None,
            right=verdict.right,
            reason=verdict.reason,
            scene=self._scene_digest(),
            tries=tries,
            right_at_first=right_at_first,
            seen_first=seen_first,
        )
        entries = [*self.context.answers.given.items(), (self.key, answer)]
        answers = self.context.answers.model_copy(update={"given": dict(entries[-MAX_ANSWERS:])})
        if not verdict.right and self.context.state.retried != self.key:
            return Reaction(answers=answers, state=self.context.state_with(retried=self.key))
        return Reaction(answers=answers, answered=True, state=self.context.state_with(guess="", retried=""))

    # With the answer

    def reveal(self, changed_context: Context) -> Blocks:
        """Yield the question with its answer and explanation, and note in the record that it has been seen.

        `changed_context` has the scene after the question's change, whose numbers the explanation quotes.
        """
        keys = revealed_keys(self.lesson, self.place.step, self.question, on_user_data=self.place.own)
        self.context.answers = mark_as_seen(self.context.answers, keys)

        last_answer = self._last_answer()
        if self.lesson_changed_points and last_answer and not self._valid_answer():
            # The points on which the student answered are gone, so the recorded texts are shown.
            yield self._question_block(last_answer.question)
            yield _verdict_note(last_answer, last_answer.reason)
        else:
            yield self._question_block(self.question.text)
            yield from self._solution_blocks()
        if not self.place.own:  # The explanation was written for the lesson's points.
            yield prose_block(self.question.because, changed_context)

    def _solution_blocks(self) -> Blocks:
        """Yield the right answer, with the verdict on the student's answer if that is still valid."""
        right_answer = self._solution()
        if right_answer.choice is not None:
            yield self._choice_buttons(right_answer.choice)

        needs_sentence = self.question.kind != "choice"  # A written choice is only marked on its button.
        answer = self._valid_answer()
        if answer is not None:
            reason = self._reason_in_present_notation(answer) if needs_sentence else ""
            yield _verdict_note(answer, reason)
        elif needs_sentence:
            yield note(f"Answer: {right_answer.sentence}", "verdict")
            yield self._last_answer_note(", before the figure changed,")

    def _reason_in_present_notation(self, answer: RecordedAnswer) -> str:
        """Return the reason for a valid answer's verdict. The user may have switched the notation since."""
        if answer.choice is not None:
            return self._solution().sentence
        if self.question.kind == "number":
            return judge(self.question, self.scene, self.scene, answer.given).reason
        return answer.reason

    # Blocks of both forms

    def _question_block(self, text: str) -> Prose | None:
        return prose_block(text, Context(self.scene), "**Question.** ")

    def _choice_buttons(self, right_index: int | None = None) -> Row:
        """Return a button for each choice.

        With `right_index` they are disabled, and the right choice and the student's choice are marked.
        """
        is_revealed = right_index is not None
        answer = self._valid_answer() if is_revealed else None
        buttons = []
        for index, written in enumerate(written_choices(self.question)):
            css_classes = "right" if index == right_index else ""
            if answer is not None and index == answer.choice:
                css_classes += " chosen"
            on_press = partial(self._record_answer, index)
            buttons.append(
                choice_button(written, self.scene, on_press, f"{self.key} {index}", css_classes, is_revealed)
            )
        return row(*buttons, look="choices")

    def _last_answer_note(self, qualifier: str = "") -> Note | None:
        """Return a reminder of whether the student's last answer was right. A slide has none."""
        answer = self._last_answer()
        if answer is None or CLIENT.get().style.presenting:
            return None
        outcome = "right" if answer.right else "not quite right"
        return note(f"Your last answer{qualifier} was {outcome}.", "quiet")

    # The right answer, and the student's

    def _solution(self) -> Solution:
        """Return the right answer. If these points give none, its sentence says why."""
        try:
            return solve_question(self.question, self.scene)
        except InputError as error:
            return Solution(str(error))

    def _scene_digest(self) -> str:
        """Return a hash of the points and the solution, which is the same in every notation."""
        with usual_notation():
            return digest(self.scene.points.digest.hex(), self._solution().sentence).hex()[:16]

    def _last_answer(self) -> RecordedAnswer | None:
        """Return the student's latest answer to this question, on whichever points it was given."""
        return self.context.answers.given.get(self.key)

    def _valid_answer(self) -> RecordedAnswer | None:
        """Return the student's latest answer, unless the points or the solution have changed since.

        An answer to a written choice is always valid, because the right choice is not computed.
        """
        answer = self._last_answer()
        if answer is None:
            return None
        if self.question.kind == "choice" or answer.scene == self._scene_digest():
            return answer
        return None


def choice_button(
    written: str, scene: Scene, on_press: Callable[[], Reaction], name: str, look: str, disabled: bool
) -> Button:
    """Return the button for one choice, with its formulas typeset and its numbers from this scene."""
    label = short_text(written, scene)
    plain_button = button(label.plain, on_press=on_press, name=name, look=look, disabled=disabled)
    return plain_button.model_copy(update={"typeset": label.typeset})


def hint_block(question: Question, context: Context) -> FoldedSection | None:
    """Return the question's hint, folded away, or None if it has none."""
    hint = prose_block(question.hint, context)
    return None if hint is None else fold("Hint", hint)


def keyboard_note(question: Question) -> Note | None:
    """Return the keys for a question that is answered on the plane, or None for any other."""
    if question.kind == "line":
        return note(
            "With the keyboard: in the picture, G chooses a square. The arrow keys move it.", "quiet keys"
        )
    if question.pick:
        return note(
            "With the keyboard: in the picture, N and P choose a point. Enter picks it.", "quiet keys"
        )
    return None


def _verdict_note(answer: RecordedAnswer, reason: str) -> Note | None:
    """Return the note that says "Right" or "Not quite", followed by the reason if there is one."""
    if answer.right:
        verdict = "Right"
        css_classes = "verdict right"
    else:
        verdict = "Not quite"
        css_classes = "verdict wrong"
    return note(f"{verdict}: {reason}" if reason else f"{verdict}.", css_classes)
