"""Turns pydantic's findings into one plain sentence that says what is wrong, and where."""

import json
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from core.errors import InputError

Kind = TypeVar("Kind", bound=BaseModel)

_WANTED = {
    "float": "a number",
    "finite": "a finite number",
    "int": "a whole number",
    "bool": "true or false",
    "string": "text",
    "tuple": "a list",
    "list": "a list",
    "dict": "a group of named fields",
    "model": "a group of named fields",
}
_BOUNDS = {"ge": "at least", "gt": "more than", "le": "at most", "lt": "less than"}


def validated(kind: type[Kind], data: object) -> Kind:
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        raise refusal_of(error) from None


def read_request(kind: type[Kind], body: bytes) -> Kind:
    try:
        return kind.model_validate_json(body)
    except ValidationError as error:
        if not error.errors(include_input=False)[0]["loc"]:
            raise InputError("The request must be a JSON object.") from None
        raise refusal_of(error) from None


def refusal_of(error: ValidationError) -> InputError:
    first = error.errors(include_url=False)[0]
    if isinstance(cause := first.get("ctx", {}).get("error"), InputError):
        return cause
    sentence = _sentence(first).encode(errors="replace").decode()
    return InputError(f"{sentence[0].upper()}{sentence[1:]}.")


def _place(path: tuple[int | str, ...]) -> str:
    parts = [f"entry {part + 1}" if isinstance(part, int) else f"“{part[:40]}”" for part in path]
    return " of ".join(part for part in reversed(parts) if part != "“[key]”") or "the whole"


def _shown(value: object) -> str:
    if isinstance(value, list | tuple | dict):
        return "a group of fields" if isinstance(value, dict) else "a list"
    text = f"“{value[:30]}”" if isinstance(value, str) else json.dumps(value, default=str)
    return text if len(text) <= 32 else f"{text[:30]}…"


def _sentence(finding: ErrorDetails) -> str:
    kind, path, details = finding["type"], finding["loc"], finding.get("ctx", {})
    place = _place(path)
    if kind == "extra_forbidden":
        return f"there is no field {_place(path[-1:])}" + (f" in {_place(path[:-1])}" if path[:-1] else "")
    if kind == "missing":
        return f"{place} is missing"
    if kind == "value_error":
        return f"in {place}, {details['error']}" if path else str(details["error"])
    if kind in ("too_long", "string_too_long"):
        what = "entries" if kind == "too_long" else "characters"
        return f"{place} has too many {what}; the limit is {details['max_length']:,}"
    if kind == "too_short":
        return f"{place} has too few entries; it needs {details['min_length']}"
    if kind == "string_unicode":
        return f"{place} holds a broken character"
    if kind == "literal_error":
        wanted = details["expected"].replace("'", '"')
    elif bound := next((name for name in _BOUNDS if name in details), None):
        limit = details[bound]
        wanted = f"{_BOUNDS[bound]} " + (
            f"{limit:,.0f}" if abs(limit) < 1e16 and limit % 1 == 0 else f"{limit:g}"
        )
    else:
        wanted = _WANTED.get(kind.partition("_")[0], "something else")
    return f"{place} must be {wanted}; it is {_shown(finding['input'])}"
