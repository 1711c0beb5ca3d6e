"""The editor's controls for the question of a step or a build."""

import math
from collections.abc import Callable
from functools import partial

from core.errors import InputError
from core.kernels import parse_kernel
from explorer.data.typed_numbers import read_number, unsuitable_text_error
from explorer.lessons.editor.draft import OpenDraft
from explorer.lessons.editor.word_controls import quantity_titles, words_field
from explorer.lessons.file_schema import MAX_CHOICES, TomlTable
from explorer.scene.protocol.blocks import Row, TextField
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import Blocks, row
from explorer.ui.controls import choice, text_field

KIND_TITLES = {
    "none": "No question",
    "choice": "Choose an answer",
    "trend": "Does it rise or fall?",
    "number": "Type a number",
    "support": "Pick the support vectors",
    "removable": "Pick points that can go",
    "line": "Place a line",
}
_TREND_TEXT = "We set $C$ to {}. What happens to the margin?"
_FIRST_KEYS: dict[str, TomlTable] = {
    "choice": {"text": "Which is right?", "choices": ["Yes", "No"], "answer": 1},
    "trend": {
        "text": _TREND_TEXT.format(1000),
        "quantity": "margin",
        "change": {"C": 1000},
    },
    "number": {"text": "What is the margin?", "quantity": "margin", "tolerance": 0.05},
    "support": {"text": "Click the support vectors.", "pick": "support"},
    "removable": {"text": "Click points that can go without changing the boundary.", "pick": "removable"},
    "line": {"text": "Place the best line.", "pick": "line"},
}


def _kind_of(question: TomlTable) -> str:
    if not question:
        return "none"
    if "pick" in question:
        return str(question["pick"])
    if "choices" in question:
        return "choice"
    return "number" if "tolerance" in question else "trend"


def question_blocks(draft: OpenDraft) -> Blocks:
    written = draft.table.get("question")
    question: TomlTable = written if isinstance(written, dict) else {}
    kind = _kind_of(question)
    yield row(choice("question-kind", "Question", KIND_TITLES, kind, partial(_set_kind, draft, question)))
    if not question:
        return
    yield row(words_field(draft, "question.text", "The question", lines=2))
    if kind == "choice":
        yield from _choice_blocks(draft, question)
    if kind in ("trend", "number"):
        yield _quantity_row(draft, question, kind)
        yield _change_row(draft, question)
    if kind == "line":
        yield row(_tolerance_field(draft, question))
    yield row(words_field(draft, "question.hint", "Hint"))
    yield row(words_field(draft, "question.because", "Explanation, shown with the answer", lines=2))


def _set_kind(draft: OpenDraft, question: TomlTable, kind: str) -> Reaction:
    """Give the question another kind. The words that the author has written stay."""
    if kind == "none":
        return draft.change_keys({"question": None})
    words = {key: question[key] for key in ("text", "hint", "because") if key in question}
    if any(words.get("text") == keys["text"] for keys in _FIRST_KEYS.values()):
        del words["text"]
    new_question = _FIRST_KEYS[kind] | words
    if not question:
        return draft.change_keys({"question": new_question})
    # Key by key, the question's comments stay.
    changes = {
        key: value for key, value in (dict.fromkeys(question) | new_question).items() if key not in words
    }
    return draft.change_keys({f"question.{key}": value for key, value in changes.items()})


def _choice_blocks(draft: OpenDraft, question: TomlTable) -> Blocks:
    written = question["choices"]
    choices = [str(entry) for entry in written] if isinstance(written, list) else []

    def set_choices(typed: str) -> Reaction:
        new_choices = [line.strip() for line in typed.splitlines() if line.strip()]
        if not 2 <= len(new_choices) <= MAX_CHOICES:
            raise InputError(f"Write from 2 to {MAX_CHOICES} choices, each on a line of its own.")
        answer = question.get("answer")
        number = answer if isinstance(answer, int) else 1
        right_choice = choices[number - 1] if 1 <= number <= len(choices) else ""
        if right_choice in new_choices:  # The mark follows a choice that is moved.
            number = new_choices.index(right_choice) + 1
        number = min(number, len(new_choices))
        reaction = draft.change_keys({"question.choices": new_choices, "question.answer": number})
        if right_choice in new_choices:
            return reaction
        message = (
            f"The right choice is now “{new_choices[number - 1][:60]}”. If it is another, choose that below."
        )
        return reaction.model_copy(update={"message": message})

    def set_answer(key: str) -> Reaction:
        return draft.change_keys({"question.answer": int(key)})

    label = "The choices, one on each line"
    yield row(text_field("choices", label, "\n".join(choices), set_choices, lines=3, keeps_refused=True))
    titles = {str(number): title for number, title in enumerate(choices, 1)}
    yield row(choice("answer", "The right choice", titles, str(question.get("answer", "")), set_answer))


def _quantity_row(draft: OpenDraft, question: TomlTable, kind: str) -> Row:
    quantity = str(question.get("quantity", ""))
    titles = {quantity: quantity} | quantity_titles()
    menu = choice(
        "quantity",
        "It asks about",
        titles,
        quantity,
        lambda key: draft.change_keys({"question.quantity": key}),
    )
    return row(menu, _tolerance_field(draft, question) if kind == "number" else None)


def _tolerance_field(draft: OpenDraft, question: TomlTable) -> TextField:
    def store(typed: str) -> Reaction:
        percent = read_number(typed.strip().removesuffix("%"))
        if percent is None or not 0 <= percent <= 100:
            raise unsuitable_text_error("The tolerance", "a number from 0 to 100", typed)
        return draft.change_keys({"question.tolerance": round(percent / 100, 12)})

    tolerance = question.get("tolerance")
    value = f"{100 * tolerance:g}" if isinstance(tolerance, int | float) else ""
    return text_field("tolerance", "Tolerance, %", value, store, "short")


def _change_row(draft: OpenDraft, question: TomlTable) -> Row:
    """Return the fields for what changes when the answer is shown. An empty field changes nothing."""
    written = question.get("change")
    change: TomlTable = written if isinstance(written, dict) else {}

    def field(key: str, label: str, parse: Callable[[str], object]) -> TextField:
        def store(typed: str) -> Reaction:
            new_change = {name: value for name, value in change.items() if name != key}
            if typed.strip():
                new_change[key] = parse(typed)
            changes: TomlTable = {"question.change": new_change or None}
            has_suggested_text = question.get("text") == _TREND_TEXT.format(change.get("C"))
            if key == "C" and "C" in new_change and has_suggested_text:
                changes["question.text"] = _TREND_TEXT.format(new_change["C"])
            return draft.change_keys(changes)

        return text_field(f"change {key}", label, str(change.get(key, "")), store, keeps_refused=True)

    return row(
        field("C", "After C becomes", _parse_C),
        field("kernel", "After the kernel becomes", lambda typed: str(parse_kernel(typed))),
    )


def _parse_C(typed: str) -> float | str:
    C = read_number(typed)
    if C is None or C <= 0:
        raise unsuitable_text_error("C", "a positive number or inf", typed)
    return "inf" if math.isinf(C) else C
