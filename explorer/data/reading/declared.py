"""Tables that say what their columns are for: Orange's, and the points that this app has exported."""

import re
from dataclasses import replace

import numpy as np

from core.datasets import Task
from explorer.data.reading.column import Column, class_name
from explorer.data.reading.delimited import Row
from explorer.data.reading.table import Table

_TYPE = re.compile(r"[cdst]?|continuous|discrete|numeric|real|string|text|time|basket", re.I)
_ROLES = re.compile(r"(?: *+(?:class|ignore|meta|weight|[cimw]|[^ =]+=(?:\\ |[^ ])*+)(?![^ ]))*+")
_EXPORTED = re.compile(r"(weight,)?alpha,xi,f,role,(tube_)?position(,predicted)?(,class_index)?(,class)?")


def orange_roles(rows: list[Row]) -> list[str] | None:
    """Each column's role, by its first letter, if the two lines below the names are Orange's."""
    names, below = rows[0].cells, {row.line - rows[0].line: row.cells for row in rows[1:3]}
    types, roles = ((below.get(n, []) + [""] * len(names))[: len(names)] for n in (1, 2))
    is_telling = "class" in roles or (len(rows) > 2 and all(types) and any(map(_TYPE.fullmatch, types)))
    is_telling &= all(len(own) <= len(names) or not any(own[len(names) :]) for own in below.values())
    fits = all(map(_ROLES.fullmatch, roles)) and all(_TYPE.fullmatch(own) or " " in own for own in types)
    words = (
        f"{role} meta" if own in ("s", "string") else role for role, own in zip(roles, types, strict=True)
    )
    letters = [next((word[0] for word in own.split() if "=" not in word), "") for own in words]
    return letters if is_telling and fits else None


def with_roles(table: Table, roles: list[str]) -> Table:
    pairs = list(zip(roles, table.names, strict=False))
    first = dict(reversed(pairs))
    ignored = tuple(name for role, name in pairs if role and name != first.get("c"))
    return replace(table, given_label=first.get("c", ""), given_weights=first.get("w", ""), ignored=ignored)


def as_exported(table: Table) -> Table:
    """The app's own CSV has the axes, then what the fit gave. Any other table is left as it is."""
    name = {re.sub(r" \(\d+\)$", "", own): own for own in table.names[2:]}  # without a namesake's number
    if not _EXPORTED.fullmatch(",".join(name)):
        return table
    cells = {own: np.array(table.columns[name[own]].cells()) for own in name}
    columns = {_unescaped(own): table.columns[own] for own in (*table.names[:2], name.get("weight")) if own}
    label, is_test = [*columns][1], cells["role"] == "test point"
    task: Task = "classify" if "class" in name else "novelty" if "position" in name else "regress"
    if task == "classify":  # release 1 wrote no index, but the sign of f tells it
        is_second = np.char.startswith(cells["f"], "-") == (cells["position"] == "misclassified")
        places = cells.get("class_index", np.where(cells["position"] == "", "", is_second.astype(str)))
        written = list(map(_unescaped, cells["class"].tolist()))
        order = [class_name(own) for place, own in sorted({*zip(places, written, strict=True)}) if place]
        columns[label := name["class"]] = Column(written=written, order=order)
    label, weights = label * (task != "novelty"), name.get("weight", "")
    return Table(columns, table.lines, given_label=label, given_weights=weights, is_test=is_test, task=task)


def _unescaped(text: str) -> str:
    return re.sub(r"^'(?=\s*[-=+@])", "", text)
