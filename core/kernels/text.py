"""Reads a kernel's text form. Python's parser builds the tree; nothing in it is ever evaluated."""

import ast
import re
from dataclasses import fields
from functools import lru_cache
from itertools import accumulate
from typing import Any

from core.errors import InputError, InputTypeError
from core.kernels.base import NAMED, Kernel, Scaled

MAX_LENGTH = 500
MAX_DEPTH = 20
_EXAMPLE = "write it like rbf(gamma=1) or 0.3*linear + 0.7*rbf(gamma=2)"
_TOO_DEEP = f"The kernel is nested more than {MAX_DEPTH} levels deep, which is the limit."


def parse_kernel(text: str) -> Kernel:
    """The kernel that `text` spells, or an InputError that says what is wrong with it."""
    if not isinstance(text, str):
        raise InputTypeError(f"The kernel text must be a string; {_EXAMPLE}.")
    return _parsed(text)


@lru_cache(maxsize=256)
def _parsed(text: str) -> Kernel:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The kernel text has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    text = " ".join(text.replace("−", "-").split())
    if not text:
        raise InputError(f"The kernel text is empty; {_EXAMPLE}.")
    if stray := re.search(
        r"""[^\w\s()\[\],.=+*"'-]|[\d.] ?[a-df-z_]|[\d.] ?e(?![-+\d])""", text, re.A | re.I
    ):
        raise InputError(
            f"The kernel text cannot hold {stray[0]!r} (character {stray.start() + 1}); {_EXAMPLE}."
        )
    if max(accumulate((letter in "([") - (letter in ")]") for letter in text)) > MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        place = f"at character {error.offset}" if error.offset else "at its end"
        raise InputError(f"The kernel text cannot be read {place}; {_EXAMPLE}.") from None
    if _height(tree) > 3 * MAX_DEPTH:  # long chains of signs
        raise InputError(_TOO_DEEP)
    kernel = _kernel(tree)
    if _depth(kernel) > MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    if len(str(kernel)) > MAX_LENGTH:
        raise InputError(f"Written out in full, the kernel is past the limit of {MAX_LENGTH} characters.")
    return kernel


def _height(tree: ast.AST) -> int:
    level, height = [tree], 0
    while level:
        level, height = [child for node in level for child in ast.iter_child_nodes(node)], height + 1
    return height


def _depth(kernel: Kernel) -> int:
    return 1 + max(map(_depth, kernel.parts.values()), default=0)


def _kernel(node: ast.expr) -> Kernel:
    value = _value(node)
    if isinstance(value, str):
        raise InputError(f"There is no kernel named {value}; the kernels are {', '.join(NAMED)}.")
    if not isinstance(value, Kernel):
        raise InputError(f"{ast.unparse(node)} is not a kernel; {_EXAMPLE}.")
    return value


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(value=int() | float() | str() as value):
            return value
        case ast.UnaryOp(
            op=ast.USub() | ast.UAdd() as sign, operand=ast.Constant(value=int() | float() as n)
        ):
            return -n if isinstance(sign, ast.USub) else n
        case ast.UnaryOp(op=ast.USub(), operand=operand) | ast.BinOp(op=ast.Sub(), right=operand):
            return Scaled(-1, _kernel(operand))  # refused there, with the reason
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_value(item) for item in items]
        case ast.Name(id=name):
            return _named(name, [], {}) if name.lower() in NAMED else name
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords) if name.lower() in NAMED:
            if len({keyword.arg for keyword in keywords}) < len(keywords):
                raise InputError(f"A parameter of {name} is given twice.")
            return _named(name, arguments, {str(keyword.arg): keyword.value for keyword in keywords})
        case ast.Call(func=ast.Name(id=name)):
            return name
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return _kernel(left) + _kernel(right)
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            factors = [_value(left), _value(right)]
            first, second = sorted(factors, key=lambda factor: isinstance(factor, Kernel))
            if isinstance(second, Kernel) and isinstance(first, Kernel | int | float):
                return first * second
            _kernel(left if isinstance(factors[0], str) else right)
    raise InputError(f"{ast.unparse(node)} has no meaning in a kernel; {_EXAMPLE}.")


def _named(name: str, arguments: list[ast.expr], keywords: dict[str, ast.expr]) -> Kernel:
    kind = NAMED[name.lower()]
    names = [field.name for field in fields(kind)]
    takes = f"{kind.name} takes {', '.join(names) or 'no parameters'}"
    given = dict(zip(names, arguments, strict=False))
    if len(arguments) > len(names) or given.keys() & keywords.keys():
        raise InputError(f"Too many values: {takes}.")
    if unknown := keywords.keys() - names:
        raise InputError(f"There is no parameter {min(unknown)}: {takes}.")
    # A map may share its name with a kernel, as `quadratic` does.
    values = {
        key: node.id if key == "map" and isinstance(node, ast.Name) else _value(node)
        for key, node in (given | keywords).items()
    }
    try:
        return kind(**values)
    except TypeError:
        raise InputError(f"A value is missing: {takes}.") from None
