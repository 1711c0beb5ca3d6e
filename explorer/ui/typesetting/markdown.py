"""Renders Markdown with $formulas$ as HTML that is safe to put on a page, whoever wrote the text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from explorer.cache import Cache
from explorer.ui.glossary import entry_for_word
from explorer.ui.typesetting.formulas import CACHE_ENTRY_SIZE, typeset
from explorer.ui.typesetting.macros import Macros

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.renderer import RendererHTML
    from markdown_it.rules_block import StateBlock
    from markdown_it.rules_core import StateCore
    from markdown_it.token import Token

MAX_TEXT_LENGTH = 50_000  # characters
TOO_LONG = f"A text may have {MAX_TEXT_LENGTH:,} characters at most."
CACHE_CHARACTERS = 4_000_000
# A short reference such as [1] can repeat a long address, so the HTML could be far larger than the text.
MAX_ADDRESS_GROWTH = 20  # characters of links' and pictures' addresses and titles, for each one of the text
TOO_MANY_LINKS = "A text repeats a long address too often."
# The parser fills a table's short rows with empty cells, so a short text could have very many.
MAX_CELLS_PER_CHARACTER = 2
TOO_MANY_CELLS = "A table has too many columns."
MAX_NESTING = 20  # levels of lists, quotations and brackets. The time for "[[[[…" grows with it.

_MAX_PICTURE_NAME_LENGTH = 200
_FORMULA_TOKENS = ("math_inline", "math_inline_double", "math_block")
_RULE_UNDER_TABLE_HEAD = re.compile(r"^[ \t>|:-]+$", re.M)
_EMPTY_PARAGRAPH = re.compile(r"<p>\s*</p>\n")


@dataclass(frozen=True)
class Rendered:
    html: str
    mistakes: tuple[str, ...]  # a sentence for each thing that could not be typeset


def _cache_size(entry: tuple[str, Rendered]) -> int:
    markdown, rendered = entry
    return CACHE_ENTRY_SIZE + len(markdown) + len(rendered.html) + sum(map(len, rendered.mistakes))


# Each value has the Markdown too, so that its size includes that of the key.
_RENDERED: Cache[tuple[str, Rendered]] = Cache(CACHE_CHARACTERS, _cache_size)


def render_markdown(markdown: str) -> Rendered:
    """Return a text's HTML. HTML within the text is escaped, and a link cannot run a script.

    A macro that one formula defines holds in the rest of this text, and in no other.
    """
    if len(markdown) > MAX_TEXT_LENGTH:
        return _refuse(TOO_LONG)
    _, rendered = _RENDERED.get_or_compute(markdown, lambda: (markdown, _render_anew(markdown)))
    return rendered


def formulas_in(markdown: str) -> list[str]:
    """Return the TeX of each of a text's formulas."""
    if _has_too_many_cells(markdown):
        return []
    tokens = _flattened(markdown_parser(with_pictures=True).parse(markdown))
    return [token.content for token in tokens if token.type in _FORMULA_TOKENS]


def picture_names(markdown: str) -> list[str]:
    """Return the address of each of a text's pictures, as its author wrote it."""
    if "![" not in markdown or len(markdown) > MAX_TEXT_LENGTH or _has_too_many_cells(markdown):
        return []
    tokens = _flattened(markdown_parser(with_pictures=True).parse(markdown))
    return [_picture_name(token) for token in tokens if token.type == "image"]


def _picture_name(token: "Token") -> str:
    return unquote(str(token.attrGet("src")))[:_MAX_PICTURE_NAME_LENGTH]


def _refuse(reason: str) -> Rendered:
    return Rendered(f'<p class="note problem">{reason}</p>', (reason,))


def _flattened(tokens: Sequence["Token"]) -> Iterator["Token"]:
    """Yield each of the parser's tokens for a block, and then those for the words in it."""
    for token in tokens:
        yield token
        yield from token.children or ()


def _has_too_many_cells(markdown: str) -> bool:
    """Tell whether the text would have too many cells if each of its lines were a row of its widest table."""
    text = markdown.replace("\r", "\n")
    columns = max((rule.count("|") for rule in _RULE_UNDER_TABLE_HEAD.findall(text)), default=0)
    return columns * text.count("\n") > MAX_CELLS_PER_CHARACTER * len(text)


def _render_anew(markdown: str) -> Rendered:
    if _has_too_many_cells(markdown):
        return _refuse(TOO_MANY_CELLS)
    parser = markdown_parser(with_pictures=True)
    macros = Macros()
    macros.begin_text(len(markdown))
    mistakes: list[str] = []
    environment = {"macros": macros, "mistakes": mistakes}
    tokens = parser.parse(markdown, environment)
    address_length = sum(len(str(value)) for token in _flattened(tokens) for value in token.attrs.values())
    if address_length > MAX_ADDRESS_GROWTH * len(markdown):
        return _refuse(TOO_MANY_LINKS)
    html = parser.renderer.render(tokens, parser.options, environment)
    # A paragraph that only defines macros would leave a gap.
    return Rendered(_EMPTY_PARAGRAPH.sub("", html), tuple(mistakes))


@cache
def markdown_parser(with_pictures: bool) -> "MarkdownIt":
    """Return the parser for GitHub's kind of Markdown, with formulas."""
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.footnote import footnote_plugin
    from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin
    from mdit_py_plugins.tasklists import tasklists_plugin

    # This preset has tables, escapes HTML, and refuses javascript: links.
    parser = MarkdownIt("js-default", {"strikethrough_single_tilde": True, "maxNesting": MAX_NESTING})
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    may_interrupt = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.at("math_block", _parse_formula_block, {"alt": may_interrupt})
    parser.core.ruler.after("inline", "bars_in_tables", _restore_bars_in_tables)
    parser.use(footnote_plugin, inline=False)
    parser.use(gfm_autolink_plugin)
    parser.use(tasklists_plugin)
    if not with_pictures:
        parser.disable("image")
    for token_type in _FORMULA_TOKENS:
        parser.add_render_rule(token_type, _render_formula)
    parser.add_render_rule("link_open", _render_link)
    parser.add_render_rule("strong_open", _render_bold)
    parser.add_render_rule("image", _render_picture)
    parser.add_render_rule("footnote_ref", _render_footnote_number)
    parser.add_render_rule("footnote_anchor", lambda *arguments: "")
    return parser


def _parse_formula_block(state: "StateBlock", first_line: int, end_line: int, is_trial: bool) -> bool:
    """Read a formula that begins a line with $$ and ends a line with $$. Tell whether there is one.

    This is a block rule of markdown-it, which makes a trial to see whether a paragraph ends here. The rule
    keeps a formula's row that begins with + or - from being taken for a list.
    The plugin's own rule reads "$$a$$ and $$b$$" as one formula, and takes quadratic time on unclosed ones.
    """

    def line_text(line: int) -> str:
        return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()

    opening = line_text(first_line)
    if state.is_code_block(first_line) or not opening.startswith("$$"):
        return False
    if is_trial and opening != "$$":  # Within a paragraph, "$$ and so" is more likely a formula's end.
        return False
    rows = [opening[2:]]
    next_line = first_line + 1
    while "$$" not in rows[-1] and next_line < end_line:
        rows.append(line_text(next_line))
        next_line += 1
    tex, closing, words_after = "\n".join(rows).partition("$$")
    if not closing or words_after:
        return False
    if not is_trial:
        token = state.push("math_block", "math", 0)
        token.content = tex
        state.line = next_line
    return True


def _restore_bars_in_tables(state: "StateCore") -> None:
    r"""Undo a change to the formulas in a table's cells: the parser has turned the norm's \| into |."""
    for opening, content in pairwise(state.tokens):
        if opening.type in ("th_open", "td_open"):
            for token in content.children or ():
                if token.type in _FORMULA_TOKENS:
                    token.content = token.content.replace("|", r"\|")


# The functions below are markdown-it's render rules. Each returns the HTML of `tokens[index]`.


def _render_formula(
    renderer: "RendererHTML", tokens: Sequence["Token"], index: int, options: Any, env: Any
) -> str:
    token = tokens[index]
    formula = typeset(token.content, is_display=token.type != "math_inline", macros=env["macros"])
    env["mistakes"].extend(formula.mistakes)
    return formula.html


def _render_link(
    renderer: "RendererHTML", tokens: Sequence["Token"], index: int, options: Any, env: Any
) -> str:
    """Open the link in a new tab, so that the scene and the class stay open."""
    tokens[index].attrSet("target", "_blank")
    tokens[index].attrSet("rel", "noopener")
    return renderer.renderToken(tokens, index, options, env)


def _render_bold(
    renderer: "RendererHTML", tokens: Sequence["Token"], index: int, options: Any, env: Any
) -> str:
    """Mark a bold word that the glossary has, so that the page can explain it."""
    entry = entry_for_word(tokens[index + 1].content)
    if entry is not None:
        tokens[index].attrSet("data-term", entry.title)
        tokens[index].attrSet("tabindex", "0")
    return renderer.renderToken(tokens, index, options, env)


def _render_picture(
    renderer: "RendererHTML", tokens: Sequence["Token"], index: int, options: Any, env: Any
) -> str:
    """Write a picture with its name, and without an address. The page fills that in from the lesson's own."""
    tokens[index].attrSet("data-picture", _picture_name(tokens[index]))
    del tokens[index].attrs["src"]
    return renderer.image(tokens, index, options, env)


def _render_footnote_number(
    renderer: "RendererHTML", tokens: Sequence["Token"], index: int, options: Any, env: Any
) -> str:
    """Show the number without a link, since the app keeps its own place in the address's fragment."""
    return f"<sup>{tokens[index].meta['id'] + 1}</sup>"
