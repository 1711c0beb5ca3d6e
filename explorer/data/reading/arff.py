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
_BETWEEN_COMMAS = re.compile(rf"%.*|({_QUOTED}|[^\s,%][^,%]*|(?<![^,])[ \t]*+(?=,))")
_BETWEEN_SPACES = re.compile(rf"%.*|({_QUOTED}|[^\s,%{{}}]+)")
_WEIGHT = re.compile(r",[ \t]*+\{([^{},\s]+)\}[ \t]*+$", re.M)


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
    rows, is_weighted = "".join(body), any(map(_WEIGHT.search, body))
    names = [_unquoted(name) for name, _ in attributes] + ["instance weight"] * is_weighted
    table = table_of_rows(names, _rows(rows, head.count("\n") + 1, zeros, is_weighted), ",", "point", notices)
    pairs = list(zip(table.names, attributes, strict=False))
    labels = [name for name, (_, kind) in pairs if kind[:1] == "{" or name == pairs[-1][0]]
    label = next(filter(LABEL_NAME.fullmatch, reversed(labels)), "")
    return replace(table, given_label=label, given_weights=table.names[-1] * is_weighted)


def _rows(text: str, first: int, zeros: list[str], is_weighted: bool) -> Iterator[Row]:
    for line, content in enumerate(text.split("\n"), first):
        content, *weight = [*_WEIGHT.split(content), "1"][:2] if is_weighted else [content]
        if content.lstrip().startswith("{"):
            cells, words = zeros.copy(), _cells(content, _BETWEEN_SPACES)
            if len(words) % 2 or not all(own.isdecimal() and float(own) < len(cells) for own in words[::2]):
                raise InputError(f"Line {line} is not like {{0 1.5, 2 a}}, with indices below {len(cells)}.")
            for index, value in zip(words[::2], words[1::2], strict=True):
                cells[int(float(index))] = value
            yield Row(line, cells + weight)
        elif cells := _cells(content):
            yield Row(line, (cells if cells[1:] else _cells(content, _BETWEEN_SPACES)) + weight)


def _cells(text: str, pattern: re.Pattern[str] = _BETWEEN_COMMAS) -> list[str]:
    return [_unquoted(found[1].strip()) for found in pattern.finditer(text) if found[1] is not None]


def _unquoted(word: str) -> str:
    is_quoted = word.startswith(("'", '"')) and re.fullmatch(_QUOTED, word)
    return re.sub(r"\\(['\"\\%])", r"\1", word[1:-1]).strip() if is_quoted else word
