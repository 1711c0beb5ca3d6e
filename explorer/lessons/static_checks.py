"""Finds mistakes with which a lesson still opens, but not as its author meant. They become warnings.

These checks only look at the TOML table of a step or of a build (one press of Next), and fit no SVM. The
table need not be valid, so that one mistake hides no other. A *live number* is a placeholder in a text, such
as {{margin}}, which is filled in from the scene.
"""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from core.errors import InputError
from explorer.data.reading.wording import join_quoted, quoted
from explorer.data.table_selection import load_source_table
from explorer.lessons.file_schema import TomlTable
from explorer.lessons.live_numbers import PLACEHOLDER
from explorer.lessons.quantity_table import QUANTITIES
from explorer.lessons.short_texts import as_markdown
from explorer.lessons.step_scene import with_full_column_names
from explorer.scene.sources import TableSource
from explorer.scene.validation import validated
from explorer.ui.notation import FORMULA_PATTERN
from explorer.ui.typesetting.markdown import picture_names
from explorer.views import VIEWS
from explorer.views.stage import STAGES, bare_option, camera_option, stage_option

# In double quotes, TOML reads the start of \tfrac or \beta as an escape, and leaves a control character.
_ESCAPE_LETTERS = {"\t": "t", "\b": "b", "\f": "f", "\r": "r", "\n": "n"}
# What is left of such a command. Outside a formula, tabs and line breaks are too common to be suspect.
_DAMAGED_COMMAND_IN_PROSE = re.compile(r"[\b\f][A-Za-z]*")
_DAMAGED_COMMAND_IN_FORMULA = re.compile(r"[\b\f][A-Za-z]*|[\t\r\n][A-Za-z]+")

# Text in double braces that seems meant as a live number. In a formula, {{n-1}} is ordinary TeX, so there it
# must begin with a panel's number or with three letters.
_LIKELY_PLACEHOLDER_IN_PROSE = re.compile(r"\{\{[^{}\\\n]{0,40}\}\}")
_LIKELY_PLACEHOLDER_IN_FORMULA = re.compile(r"\{\{\s*(?:\d+\.\w|[A-Za-z]{3})[\w .-]{0,40}\}\}")

_MAX_NAMES_LISTED = 30
_CODE_OR_ESCAPED_DOLLAR = re.compile(r"`[^`]*`|\\\$")
_DOLLAR_WITHOUT_AMOUNT = re.compile(r"(?<!\d)\$(?!\d)")  # "$5" and "5$" are prices.


def find_warnings(table: TomlTable, file_text: str) -> list[str]:
    """Return a sentence for each distinct mistake in a step's or a build's table.

    `file_text` is the whole lesson file, before TOML has read its escapes.
    """
    warnings: list[str] = []
    for text in collect_texts(table):
        warnings += _check_text(text, file_text)
    warnings += _check_options(table.get("options"))
    if ("why" in table or "value" in table) and "line" not in table:
        warnings.append("A why or a value is shown only beside a line.")
    for text in collect_short_texts(table):
        warnings += _check_short_text(text, file_text)
    warnings += _check_bundled_data(table.get("data"))
    return list(dict.fromkeys(warnings))


def collect_texts(table: TomlTable) -> list[str]:
    """Return the texts in a step's or a build's table that may hold formulas and live numbers."""
    values = [table.get(key) for key in ("text", "say", "why", "value", "try")]
    question = table.get("question")
    if isinstance(question, dict):
        values += [question.get("text"), question.get("because"), question.get("hint")]
    if table.get("line"):
        values.append(f"${table['line']}$")  # A derivation's line is written without dollar signs.
    return [value for value in values if isinstance(value, str)]


def collect_short_texts(table: TomlTable) -> list[str]:
    """Return the table's title and choices, which may hold formulas but no other Markdown."""
    question = table.get("question")
    choices = question.get("choices") if isinstance(question, dict) else None
    values = [table.get("title"), *(choices if isinstance(choices, list) else ())]
    return [value for value in values if isinstance(value, str)]


def _check_short_text(text: str, file_text: str) -> Iterator[str]:
    yield from _check_text(as_markdown(text), file_text)
    for reference in PLACEHOLDER.findall(text):
        if reference.rpartition(".")[2] not in QUANTITIES:
            yield f"There is no quantity named {reference[:40]}."


def _check_bundled_data(data: object) -> Iterator[str]:
    """Yield a warning for each written column or class that a bundled data set lacks."""
    if not isinstance(data, dict) or "bundled" not in data:
        return
    try:
        choices = {key: value for key, value in data.items() if key in TableSource.model_fields}
        source = with_full_column_names(validated(TableSource, choices))
    except InputError:
        return  # Reading the step reports it.
    table = load_source_table(source)
    for name in (*(source.columns or ()), *source.without, *filter(None, [source.label])):
        if name not in table.columns and not table.is_numeric_feature(name):
            valid_names = join_quoted(table.names, _MAX_NAMES_LISTED)
            yield f"{source.bundled} has no column {quoted(name)}; it has {valid_names}."
    class_names = [name for name, _ in table.classes(table.names[-1])]
    for class_name in filter(None, source.classes or ()):
        if class_name not in class_names:
            valid_names = join_quoted(class_names, _MAX_NAMES_LISTED)
            yield f"{source.bundled} has no class {quoted(class_name)}; it has {valid_names}."


def _check_text(text: str, file_text: str) -> Iterator[str]:
    """Yield the warnings for one text, whose prose and formulas have different rules."""
    parts = FORMULA_PATTERN.split(_CODE_OR_ESCAPED_DOLLAR.sub("", text))
    for index, part in enumerate(parts):
        is_formula = index % 2 == 1  # The split gives prose and formulas in turn.
        if is_formula:
            yield from _check_formula(part, file_text)
        else:
            yield from _check_prose(part, file_text)


def _check_formula(formula: str, file_text: str) -> Iterator[str]:
    """Yield the warnings for one formula, which comes with its dollar signs."""
    yield from _check_backslashes(_DAMAGED_COMMAND_IN_FORMULA.findall(formula), file_text)
    yield from _check_placeholders(_LIKELY_PLACEHOLDER_IN_FORMULA.findall(formula))
    without_escapes = re.sub(r"\\.", "", formula)
    if without_escapes.count("{") != without_escapes.count("}"):
        on_one_line = " ".join(formula.split())
        yield f"The braces of the formula {on_one_line[:60]} do not pair up."


def _check_prose(prose: str, file_text: str) -> Iterator[str]:
    """Yield the warnings for a stretch of text between formulas."""
    yield from _check_backslashes(_DAMAGED_COMMAND_IN_PROSE.findall(prose), file_text)
    yield from _check_placeholders(_LIKELY_PLACEHOLDER_IN_PROSE.findall(prose))
    if _DOLLAR_WITHOUT_AMOUNT.search(prose):
        yield "A formula lacks its closing $. For a dollar sign, write \\$."


def _check_backslashes(suspects: list[str], file_text: str) -> Iterator[str]:
    """Yield a warning for each suspect, a control character and some letters, that was a TeX command."""
    for suspect in suspects:
        command = "\\" + _ESCAPE_LETTERS[suspect[0]] + suspect[1:]
        # A real tab or line break is fine in a formula, so the file must spell this one with a backslash.
        if re.search(re.escape(command) + "(?![A-Za-z])", file_text):
            yield f"TOML has removed the backslash of {command[:30]}. Put the text in single quotes."


def _check_placeholders(candidates: list[str]) -> Iterator[str]:
    """Yield a warning for each text in double braces that does not have the form of a live number."""
    for candidate in candidates:
        if not PLACEHOLDER.fullmatch(candidate):
            yield f"{candidate} names no quantity."


def _check_options(options: object) -> Iterator[str]:
    """Yield a warning for each option that no view has, and for each invalid stage (a view's layout)."""
    if not isinstance(options, dict):
        return
    known_names = _option_names()
    for name, value in options.items():
        if name not in known_names:
            warning = f"There is no option named {name[:40]}."
            close_names = get_close_matches(name, known_names, n=1)
            if close_names:
                warning += f" Is it {close_names[0]}?"
            yield warning
        elif name.startswith("stage-") and not (isinstance(value, str) and value in STAGES):
            yield f"The option {name} must be one of {', '.join(STAGES)}."


def _option_names() -> list[str]:
    """Return the names of all the options that a lesson can set."""
    names = []
    for view_name, view in VIEWS.items():
        common_options = (stage_option(view_name), camera_option(view_name), bare_option(view_name))
        for option in (*view.options, *common_options):
            names.append(option.name)
    return names


def shown_picture_names(tables: list[TomlTable]) -> set[str]:
    """Return the names of the pictures in the texts of these steps and builds."""
    return {name for table in tables for text in collect_texts(table) for name in picture_names(text)}
