"""Turns a lesson's texts and formulas into blocks, with their live numbers and the lesson's macros."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from explorer.lessons.lesson import Build, Lesson, Line, Step
from explorer.lessons.live_numbers import PLACEHOLDER, fill_in_numbers
from explorer.lessons.short_texts import as_markdown, short_text
from explorer.scene.protocol.blocks import (
    Button,
    DerivationLine,
    FoldedSection,
    Prose,
    Row,
    RowItem,
    StepTitle,
)
from explorer.scene.protocol.lessons import LessonPosition
from explorer.ui.blocks import Blocks, text, typeset_prose
from explorer.ui.notation import in_notation
from explorer.ui.typesetting.macros import Definition
from explorer.ui.typesetting.preamble import definitions_in, may_define, with_preamble
from explorer.views.context import Context

# Of all the texts of a lesson that define macros or labels, only this many characters are read for them.
MAX_DEFINING_CHARACTERS = 200_000

# Code, an escaped character, a displayed formula, or one in the line with any sign that follows it.
_SPAN = re.compile(
    r"`[^`]*`|\\.|\$\$.+?\$\$|\$(?P<tex>(?:\\.|[^$\\])+)\$(?:(?P<equals> =(?= ))|(?P<mark>[,.:;?])(?=\s|$))?",
    re.S,
)
# These reach to the formula's end, and so would take in a sign that is added there.
_OPEN_ENDED = re.compile(r"(?<!\\)%|\\(over|atop|above|choose|brace|brack|color)(withdelims)?(?![A-Za-z])")


def _unbroken(words: str) -> str:
    """Move a comma or an equals sign into the formula before it, or a browser would break the line there."""

    def join(span: re.Match[str]) -> str:
        if span["tex"] is None or _OPEN_ENDED.search(span["tex"]):
            return span[0]
        if span["equals"]:
            return f"${span['tex']} =$"
        if span["mark"]:
            return f"${span['tex']}\\text{{{span['mark']}}}$"
        return span[0]

    return _SPAN.sub(join, words)


def prose_block(words: str, context: Context, lead: str = "") -> Prose | None:
    """Return the block of a text, after a lead such as "**Try.** ", or None if no sentence is left of it."""
    filled = fill_in_numbers(words, context.scene, context.interactive).strip()
    return text(lead + _unbroken(filled)) if filled else None


def _is_unfinished(tex: str) -> bool:
    r"""Tell whether a \begin, a \left or a brace is still open, so that the formula cannot end here."""
    tokens = re.findall(r"\\[A-Za-z]+|\\.|[{}]", tex)
    pairs = ((r"\begin", r"\end"), (r"\left", r"\right"), ("{", "}"))
    return any(tokens.count(opening) > tokens.count(closing) for opening, closing in pairs)


def line_as_markdown(formula: str) -> str:
    """Write each row of a derivation's line as a formula, so that a narrow card can break between them."""
    rows: list[str] = []
    for row in filter(None, map(str.strip, formula.splitlines())):
        if rows and _is_unfinished(rows[-1]):
            rows[-1] += f" {row}"  # After a line break, Markdown would take a + for the start of a list.
        else:
            rows.append(row)
    # After the empty group, a + or − that begins a later row is spaced as an operator, and not as a sign.
    continued_rows = ["{}" + row for row in rows[1:]]
    return " ".join(f"${row}$" for row in rows[:1] + continued_rows)


def derivation_block(line: Line, context: Context, explained: Context | None) -> DerivationLine:
    """Return the block of a derivation's line.

    A line that is explained has its highlight, and its reason with the numbers of that scene.
    """
    formula = line_as_markdown(fill_in_numbers(line.formula, context.scene, context.interactive))
    return DerivationLine(
        formula=text(formula if explained else formula.replace("\\hl{", "{")),
        value=in_notation(fill_in_numbers(line.value, context.scene, context.interactive)),
        letters=len(PLACEHOLDER.sub("0.000", line.value)),
        reason=prose_block(line.why, explained) if explained else None,
    )


def markdown_texts(step: Step, build: Build) -> Iterator[str]:
    """Yield the Markdown that a build brings, in the order of reading and without its numbers filled in."""
    if build is step.builds[0]:
        yield as_markdown(step.title)
    yield build.text
    if build.say and build.say != build.text:
        yield build.say
    if build.line:
        yield line_as_markdown(build.line.formula)
        yield build.line.why
    if build.question:
        yield build.question.because if build.shows_answer else build.question.text
    if build.question and build.asks:
        yield from map(as_markdown, build.question.choices or ())
        yield build.question.hint
    if build is step.builds[-1]:
        yield step.task


@dataclass(frozen=True)
class LessonMacros:
    """The macros and labels that a lesson's formulas define. Steps count from 1, and builds from 0."""

    definitions: list[tuple[tuple[int, int], Definition]]  # each with the step and the build that it is in

    @classmethod
    def of(cls, lesson: Lesson) -> "LessonMacros":
        """Collect the definitions in all of a lesson's texts."""
        defining_texts = [
            ((number, index), markdown)
            for number, step in enumerate(lesson.steps, 1)
            for index, build in enumerate(step.builds)
            for markdown in filter(may_define, markdown_texts(step, build))
        ]
        definitions = []
        characters = 0
        for position, markdown in defining_texts:
            characters += len(markdown)
            if characters > MAX_DEFINING_CHARACTERS:
                break
            definitions += [(position, entry) for entry in definitions_in(in_notation(markdown))]
        return cls(definitions)

    def complete(self, markdown: str, step: int, build: int) -> str:
        """Return a text that is shown at this build, with the definitions that it needs in front of it.

        A macro holds from its build on. A label holds in the whole lesson, so a reference may come first.
        """
        labels = [entry for _, entry in self.definitions if entry.is_label]
        macros = [
            entry for position, entry in self.definitions if position <= (step, build) and not entry.is_label
        ]
        # The text reads its own macros itself. It must not see those that were defined after them.
        first_in_text = next((entry for entry in definitions_in(markdown) if not entry.is_label), None)
        if first_in_text in macros:
            macros = macros[: max(index for index, entry in enumerate(macros) if entry == first_in_text)]
        return with_preamble(markdown, labels + macros)


def with_macros(lesson: Lesson, place: LessonPosition, blocks: Blocks) -> Blocks:
    """Yield the blocks of a step's words, typeset again if they use macros or labels from other texts."""
    macros = LessonMacros.of(lesson)

    def completed(block: Prose) -> Prose:
        return typeset_prose(macros.complete(block.markdown, place.step, place.build))

    def with_completed_label(item: RowItem) -> RowItem:
        if isinstance(item, Button) and item.typeset:
            return item.model_copy(update={"typeset": completed(item.typeset)})
        return item

    for block in blocks:
        if not macros.definitions:
            yield block
        elif isinstance(block, Prose):
            yield completed(block)
        elif isinstance(block, DerivationLine):
            reason = completed(block.reason) if block.reason else None
            yield block.model_copy(update={"formula": completed(block.formula), "reason": reason})
        elif isinstance(block, StepTitle) and block.typeset:
            yield block.model_copy(update={"typeset": completed(block.typeset)})
        elif isinstance(block, Row):
            yield block.model_copy(update={"items": list(map(with_completed_label, block.items))})
        elif isinstance(block, FoldedSection):
            items = [completed(item) if isinstance(item, Prose) else item for item in block.items]
            yield block.model_copy(update={"items": items})
        else:
            yield block


def title_blocks(lesson: Lesson, place: LessonPosition, context: Context, with_dots: bool = True) -> Blocks:
    """Yield the title of the step at this place. Its dots show how many builds have been opened."""
    step = lesson.steps[place.step - 1]
    title = short_text(step.title, context.scene, context.interactive)
    block = StepTitle(
        text=title.plain,
        typeset=title.typeset,
        whereabouts=f"{lesson.title} · {place.step} of {len(lesson.steps)}",
        build=place.build if with_dots else 0,
        builds=len(step.builds) if with_dots else 1,
    )
    if title.typeset:
        yield from with_macros(lesson, place, iter([block]))
    else:
        yield block
