"""Writes the text of a lesson's slide as HTML, for the students' phones in a live class.

A slide is a list of blocks, which are typed values such as a title, a paragraph of prose, or a line of a
derivation. The teacher's page displays them with React. A phone gets plain HTML, and so needs no React.

The blocks come from the teacher's browser, which the server does not trust. So their texts are escaped, and
prose is rendered again from its Markdown, whatever HTML came with it.
"""

from collections.abc import Iterator, Sequence
from html import escape

from explorer.scene.protocol.blocks import Block, Button, DerivationLine, Note, Prose, Row, StepTitle
from explorer.ui.typesetting.markdown import MAX_TEXT_LENGTH, picture_names, render_markdown

TOO_LONG = f"This slide has more than {MAX_TEXT_LENGTH:,} characters, which is too much for a phone."


def slide_html(blocks: Sequence[Block]) -> str:
    """Return the HTML of the blocks that a phone shows. Other kinds are left out."""
    if sum(len(prose.markdown) for prose in _all_prose(blocks)) > MAX_TEXT_LENGTH:
        return f'<p class="note problem">{TOO_LONG}</p>'
    return "".join(_block_html(block) for block in blocks)


def _all_prose(blocks: Sequence[Block]) -> Iterator[Prose]:
    """Yield each piece of Markdown that would be rendered, including those within a derivation."""
    for block in blocks:
        if isinstance(block, Prose):
            yield block
        elif isinstance(block, DerivationLine):
            yield block.formula
            if block.reason:
                yield block.reason
        elif isinstance(block, StepTitle | Button) and block.typeset:
            yield block.typeset
        elif isinstance(block, Row):
            yield from _all_prose([item for item in block.items if isinstance(item, Button)])


def slide_picture_names(blocks: Sequence[Block]) -> set[str]:
    """Return the names of the pictures that the slide shows."""
    return {name for prose in _all_prose(blocks) for name in picture_names(prose.markdown)}


def _block_html(block: Block) -> str:
    """Return one block's HTML, which is empty for a kind that phones do not display."""
    match block:
        case StepTitle():
            title = f"<p>{escape(block.whereabouts)}</p><h2>{_label_html(block.text, block.typeset)}</h2>"
            return f'<div class="step-title">{title}</div>'
        case Prose():
            return _prose_html(block)
        case DerivationLine():
            return _derivation_line_html(block)
        case Note(look="verdict"):
            return f'<p class="note verdict">{escape(block.text)}</p>'
        case Row(look="choices"):
            return _choices_html(block)
    return ""


def _prose_html(prose: Prose) -> str:
    return f'<div class="prose">{render_markdown(prose.markdown).html}</div>'


def _label_html(plain: str, typeset: Prose | None) -> str:
    return escape(plain) if typeset is None else _prose_html(typeset)


def _derivation_line_html(line: DerivationLine) -> str:
    """Return one line of a derivation: its formula, its current value, and the reason for it, if any."""
    html = f'<div class="line">{_prose_html(line.formula)}<output>{escape(line.value)}</output></div>'
    if line.reason:
        html += f'<div class="reason">{_prose_html(line.reason)}</div>'
    return html


def _choices_html(row: Row) -> str:
    """Return a question's choices as a list, with a tick on the right one once it is shown."""
    items = []
    for choice in row.items:
        # A "primary" button performs an action, and is not one of the choices.
        if isinstance(choice, Button) and choice.look != "primary":
            tick = " ✓" if "right" in choice.look else ""
            items.append(f"<li>{_label_html(choice.label, choice.typeset)}{tick}</li>")
    return f"<ul>{''.join(items)}</ul>" if items else ""
