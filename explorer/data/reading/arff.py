"""Weka's ARFF, dense and sparse."""

import re
from collections.abc import Iterator
from dataclasses import replace

from core.errors import InputError
from explorer.data.reading.delimited import Row
from explorer.data.reading.layout import table_of_rows
from explorer.data.reading.roles import LABEL_NAME
from explorer.data.reading.table import Table

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"^[ \t]*+@attribute\s+({_QUOTED}|[^\s{{]+)[ \t]*(.*)", re.I | re.M)
_BETWEEN_COMMAS = re.compile(rf"%.*|({_QUOTED}|[^\s,%][^,%]*)")
_BETWEEN_SPACES = re.compile(rf"%.*|({_QUOTED}|[^\s,%{{}}]+)")


def recognises(text: str) -> bool:
    return bool(re.match(r"(?:\s|[%#].*)*+@(relation|attribute)\b", text, re.I))


def read(text: str, notices: list[str]) -> Table:
    head, *body = re.split(r"(?im)^[ \t]*+@data\b", text, maxsplit=1)
    attributes = _ATTRIBUTE.findall(head)
    if any(kind.lower().startswith("relational") for _, kind in attributes):
        raise InputError("A relational attribute holds a table in each row; flatten it in Weka first.")
    # A sparse row leaves out what has the index 0: the number, or a nominal attribute's first value.
    nominal = (_cells(kind[1:].partition("}")[0]) if kind[:1] == "{" else [] for _, kind in attributes)
    zeros = [own[0] if own else "0" for own in nominal]
    rows = _rows("".join(body), head.count("\n") + 1, zeros)
    table = table_of_rows([_unquoted(name) for name, _ in attributes], rows, ",", "point", notices)
    return replace(table, given_label=next(filter(LABEL_NAME.fullmatch, reversed(table.names)), ""))


def _rows(text: str, first: int, zeros: list[str]) -> Iterator[Row]:
    for line, content in enumerate(text.split("\n"), first):
        if content.lstrip().startswith("{"):
            cells, words = zeros.copy(), _cells(content, _BETWEEN_SPACES)
            if len(words) % 2 or not all(own.isdecimal() and float(own) < len(cells) for own in words[::2]):
                raise InputError(f"Line {line} is not like {{0 1.5, 2 a}}, with indices below {len(cells)}.")
            for index, value in zip(words[::2], words[1::2], strict=True):
                cells[int(float(index))] = value
            yield Row(line, cells)
        elif cells := _cells(content):
            yield Row(line, cells if len(cells) > 1 else _cells(content, _BETWEEN_SPACES))


def _cells(text: str, pattern: re.Pattern[str] = _BETWEEN_COMMAS) -> list[str]:
    return [_unquoted(own) if own[0] in "'\"" else own.strip() for own in pattern.findall(text) if own]


def _unquoted(word: str) -> str:
    return re.sub(r"\\(['\"\\%])", r"\1", word[1:-1]).strip() if re.fullmatch(_QUOTED, word) else word
