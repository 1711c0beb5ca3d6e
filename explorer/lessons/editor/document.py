"""Splits a lesson's TOML text into the text of each step and build, so that those can be moved and changed.

A comment belongs to the step or the build that it stands in, or directly above.
"""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

import tomlkit
from tomlkit.exceptions import InvalidStringError

from explorer.lessons.file_schema import TomlTable

_STEP = "[[step]]"
_BUILD = "[[step.build]]"
_PICTURES = "[pictures]"
# The line that begins a step, a build or a table outside the steps, with the comments directly above it.
_BEGINNING = re.compile(
    r"""
    (?: ^[ \t]*\n )? (?: ^[ \t]*\#.*\n )*
    ^[ \t]* (?P<header> \[\[ [ ]* step (?:\.build)? [ ]* \]\] | \[ [ ]* (?!step\b)\w+ [ ]* \] )
    """,
    re.MULTILINE | re.VERBOSE,
)

Changes = Mapping[str, object]
"""New values for some keys. None removes a key, and a key such as "question.text" is within a table."""


@dataclass(frozen=True)
class StepText:
    """The text of one step. Its first part has the step's own keys, and each further part is a build."""

    parts: tuple[str, ...]

    @classmethod
    def from_table(cls, table: TomlTable) -> Self:
        builds = table.get("build")
        own_keys = {key: value for key, value in table.items() if key != "build"}
        build_texts = [new_build(build) for build in builds] if isinstance(builds, list) else []
        return cls((_with_changes(f"\n{_STEP}\n", own_keys), *build_texts))

    def table(self, build: int) -> TomlTable:
        """Return the keys of one part."""
        return dict(_innermost_table(tomllib.loads(self.parts[build])))

    @property
    def whole_table(self) -> TomlTable:
        """The step's keys, with its builds under "build"."""
        return dict(tomllib.loads("".join(self.parts))["step"][0])

    def with_changes(self, build: int, changes: Changes) -> Self:
        parts = list(self.parts)
        parts[build] = _with_changes(parts[build], changes)
        return replace(self, parts=tuple(parts))


def new_build(table: TomlTable) -> str:
    return _with_changes(f"\n{_BUILD}\n", table)


@dataclass(frozen=True)
class Document:
    header: str  # all that is outside the steps
    steps: tuple[StepText, ...]

    @classmethod
    def parse(cls, text: str) -> Self:
        """Split a text that is valid TOML. An unusual layout, as with steps in one array, is written anew."""
        text = text.replace("\r\n", "\n").removeprefix("\N{BYTE ORDER MARK}")
        if text and not text.endswith("\n"):
            text += "\n"
        header, parts_by_step = _split(text)
        document = cls(header, tuple(StepText(tuple(parts)) for parts in parts_by_step))
        whole = tomllib.loads(text)
        tables = whole.pop("step", [])
        if document._has_parts_for(tables):
            return document
        comments = _comment_lines(text)  # They move to the top.
        return cls(_with_changes(comments, whole), tuple(map(StepText.from_table, tables)))

    def _has_parts_for(self, tables: list[TomlTable]) -> bool:
        """Tell whether each step and each build has exactly its own keys in its own part."""
        expected = []
        for table in tables:
            builds = table.get("build")
            expected.append([{key: value for key, value in table.items() if key != "build"}])
            expected[-1] += builds if isinstance(builds, list) else []
        return expected == [[step.table(index) for index in range(len(step.parts))] for step in self.steps]

    @property
    def text(self) -> str:
        return self.header + "".join(part for step in self.steps for part in step.parts)

    @property
    def settings(self) -> TomlTable:
        """The keys outside the steps, such as the title."""
        return tomllib.loads(self.header)

    def with_settings(self, changes: Changes) -> Self:
        return replace(self, header=_with_changes(self.header, changes))

    def with_step(self, index: int, step: StepText) -> Self:
        return replace(self, steps=(*self.steps[:index], step, *self.steps[index + 1 :]))


def without_pictures_table(text: str) -> str:
    """Return a lesson's text, which must be valid TOML, without the pictures that it carries."""
    text = text.replace("\r\n", "\n")
    other_keys = tomllib.loads(text)
    if other_keys.pop("pictures", None) is None:
        return text
    # The table is cut out as text, because tomlkit would take a minute to parse the largest.
    rest = ""
    for header, piece in _cut_at_headers(text):
        rest += _comment_lines(piece) if header == _PICTURES else piece
    if _is_toml(rest) and tomllib.loads(rest) == other_keys:
        return rest
    # Only an unusual layout, such as an inline table, needs tomlkit.
    parsed = tomlkit.parse(text)
    del parsed["pictures"]
    return tomlkit.dumps(parsed)


def _comment_lines(text: str) -> str:
    return "".join(re.findall(r"^[ \t]*#.*\n", text, re.MULTILINE))


def _cut_at_headers(text: str) -> list[tuple[str, str]]:
    """Cut the text before each step, build and table outside the steps. Return each header with its text."""
    pieces = []
    header, start = "", 0
    for beginning in _BEGINNING.finditer(text):
        # A match within a string of several lines would leave an unfinished piece before it.
        if _is_toml(text[start : beginning.start()]):
            pieces.append((header, text[start : beginning.start()]))
            header, start = beginning["header"].replace(" ", ""), beginning.start()
    pieces.append((header, text[start:]))
    return pieces


def _split(text: str) -> tuple[str, list[list[str]]]:
    """Return the text outside the steps, and the parts of each step."""
    outside = ""
    steps: list[list[str]] = []
    for header, piece in _cut_at_headers(text):
        if header == _STEP:
            steps.append([piece])
        elif header == _BUILD and steps:
            steps[-1].append(piece)
        else:
            outside += piece
    return outside, steps


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return False
    return True


def _innermost_table(parsed: Any) -> Any:
    """Return the table of the one step or build that a parsed part holds, or else the top level."""
    if "step" not in parsed:
        return parsed
    step = parsed["step"]
    return step[0] if isinstance(step, list) else step["build"][0]


def _with_changes(part: str, changes: Changes) -> str:
    parsed = tomlkit.parse(part)
    for path, value in changes.items():
        table = _innermost_table(parsed)
        *outer_keys, key = path.split(".")
        for outer_key in outer_keys:
            if outer_key not in table:
                table[outer_key] = tomlkit.inline_table()
            table = table[outer_key]
        if value is None:
            table.pop(key, None)
        elif key in ("question", "pictures") and isinstance(value, dict):
            table[key] = _filled(tomlkit.table(), value)
        else:
            table[key] = _toml_value(value)
    return tomlkit.dumps(parsed)


def _filled(table: Any, values: dict[str, object]) -> Any:
    for key, value in values.items():
        table[key] = _toml_value(value)
    return table


def _toml_value(value: object) -> Any:
    """Return a value in the form that an author would write, with tables and lists on one line."""
    if isinstance(value, str):
        return _toml_string(value)
    if isinstance(value, dict):
        return _filled(tomlkit.inline_table(), value)
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(map(_toml_value, value))
        return array
    return value


def _toml_string(text: str) -> Any:
    """Return the text as a value in single quotes, where a formula's backslashes are safe, if it can be."""
    needs_triple_quotes = "\n" in text or "'" in text
    if text.startswith("\n") or "\r" in text:  # TOML would drop that line break.
        return text
    try:
        return tomlkit.string(text, literal=True, multiline=needs_triple_quotes)
    except InvalidStringError:
        return text  # It is written in double quotes, with escapes.
