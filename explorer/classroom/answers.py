"""Parses the answer that a student's phone sends in a live class.

A phone's answer has one field for each kind of question. This module reads the field that the question asks
for, and refuses what cannot be marked. `marking.py` then decides whether the answer is right.
"""

import math

from core.errors import InputError
from explorer.data.typed_numbers import parse_typed_number
from explorer.scene.protocol.classroom import StudentAnswer
from explorer.scene.protocol.lessons import QuestionKind

LinePoints = tuple[float, float, float, float]
"""A line, as two of its points: (x0, y0, x1, y1). The student drags these by their grips."""

ParsedAnswer = int | float | frozenset[int] | LinePoints
"""The index of a choice, a number, the IDs of picked points, or a line. The type tells the four apart."""

# Anything smaller counts as 0, because dividing by it could overflow.
MIN_DENOMINATOR = 1e-100
MIN_GRIP_DISTANCE = 1e-140


def parse_answer(answer: StudentAnswer, kind: QuestionKind, choice_count: int) -> ParsedAnswer | None:
    """Return the answer to a question of this kind, or None if the student has taken the answer back.

    Raise `InputError`, with a sentence for the student, if the question cannot take the answer.
    """
    match kind:
        case "choice":
            if answer.choice is not None and answer.choice >= choice_count:
                raise InputError("The question has no such choice.")
            return answer.choice
        case "number":
            text = answer.number.strip()
            return _parse_number_or_fraction(text.removesuffix("%")) if text else None
        case "points":
            return frozenset(answer.points) if answer.points else None
        case "line":
            if answer.line is not None and math.dist(answer.line[:2], answer.line[2:]) < MIN_GRIP_DISTANCE:
                raise InputError("Move the two purple squares apart.")
            return answer.line


def _parse_number_or_fraction(text: str) -> float:
    """Return the value of a text such as "0.71" or "1/1.41". A student has no calculator at hand."""
    if "/" not in text:
        return parse_typed_number(text, "The answer")

    numerator_text, denominator_text = text.split("/", maxsplit=1)
    denominator = parse_typed_number(denominator_text, "The number under the line")
    if abs(denominator) < MIN_DENOMINATOR:
        raise InputError("The number under the line must not be 0.")
    numerator = parse_typed_number(numerator_text, "The number over the line")
    # The quotient is parsed again, so that it must keep to the same range as any typed number.
    return parse_typed_number(repr(numerator / denominator), "The answer")
