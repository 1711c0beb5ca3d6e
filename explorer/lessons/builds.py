"""Turns one build, as its author wrote it, into the `Build` objects that the page shows.

A build is what one press of Next shows. This module fills in the words and the settings that the author left
out, and expands a question into two builds: one that asks it, and one that shows its answer.
"""

from dataclasses import replace
from typing import NamedTuple

from explorer.lessons.file_schema import WrittenBuild
from explorer.lessons.lesson import Build, Line
from explorer.lessons.live_numbers import PLACEHOLDER, resolve_reference
from explorer.lessons.question_change import apply_question_change
from explorer.lessons.static_checks import collect_texts
from explorer.lessons.step_scene import with_movable_line
from explorer.scene.scene import Scene

MAX_BOARD_LINES = 6  # The board is the part of a slide that shows the latest lines of a derivation.


class ExpandedBuild(NamedTuple):
    """The result of reading one written build."""

    builds: list[Build]  # one build, or two for a question
    base_for_next: Build  # what the next written build inherits from


def expand_build(written: WrittenBuild, previous: Build, scene: Scene) -> ExpandedBuild:
    """Return the builds for a written one whose scene is already made, and which inherits from `previous`."""
    _check_live_numbers(written, scene)
    build = _make_build(written, previous, scene)
    question = build.question
    if question is None:
        return ExpandedBuild([build], base_for_next=build)

    changed_scene = apply_question_change(question, scene)
    build = replace(build, scene_after=changed_scene)
    answer = replace(build, scene=changed_scene, text="", say="", line=None, shows_answer=True)
    if question.kind != "line":
        return ExpandedBuild([build, answer], base_for_next=answer)

    # The line that the student places belongs to these two builds only, so the next one does not inherit it.
    builds_with_line = [
        replace(build, scene=with_movable_line(build.scene, show_best_line=False)),
        replace(answer, scene=with_movable_line(answer.scene, show_best_line=True)),
    ]
    return ExpandedBuild(builds_with_line, base_for_next=answer)


def _check_live_numbers(written: WrittenBuild, scene: Scene) -> None:
    """Raise an InputError if a placeholder, such as {{2.margin}}, names an unknown quantity or panel."""
    texts = collect_texts(written.model_dump(by_alias=True))
    for reference in PLACEHOLDER.findall(" ".join(texts)):
        resolve_reference(reference, scene)


def _make_build(written: WrittenBuild, previous: Build, scene: Scene) -> Build:
    """Return the build with the written words, and with `previous`'s settings where none are written."""
    line = Line(written.line, written.why, written.value) if written.line else None
    return Build(
        scene,
        controls=previous.controls if written.controls is None else written.controls,
        keep=previous.keep if written.keep is None else written.keep,
        readout=previous.readout if written.readout is None else written.readout,
        text=written.text or written.say or "",
        say=_slide_words(written),
        line=line,
        board=_next_board(previous.board, line, written.board),
        question=written.question,
        shows_plane=previous.shows_plane if written.plane is None else written.plane,
        written_index=previous.written_index + 1,
    )


def _slide_words(written: WrittenBuild) -> str | None:
    """Return the words for the build's slide, or None if the words that are there should stay."""
    if written.say is not None:
        return written.say
    if written.text:
        return written.text
    if written.line or written.question:
        return ""  # The line's reason, or the question, takes the place of the earlier words.
    return None


def _next_board(board: tuple[Line, ...], new_line: Line | None, max_earlier: int | None) -> tuple[Line, ...]:
    """Return the latest lines of the board, followed by the new line if there is one.

    `max_earlier` is the author's limit on the number of earlier lines that stay.
    """
    new_lines = (new_line,) if new_line else ()
    earlier_count = MAX_BOARD_LINES - len(new_lines)
    if max_earlier is not None:
        earlier_count = min(max_earlier, earlier_count)
    first_kept = max(len(board) - earlier_count, 0)
    return board[first_kept:] + new_lines
