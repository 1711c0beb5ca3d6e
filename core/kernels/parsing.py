"""Reads a kernel from its text form, such as `0.3*linear + 0.7*rbf(gamma=2)`.

The text form is a small part of Python's syntax, so Python's parser builds the syntax tree. The text may come
from anyone, so it is never run as code: this module walks the tree, and accepts only the nodes that it knows.

The expressions in `formula(…)` and in a mapped kernel's list have a syntax of their own. They are hidden from
Python's parser, and reach their kernel as text.
"""

import ast
import re
from dataclasses import fields
from functools import lru_cache
from typing import Any

from core.errors import InputError, InputTypeError
from core.kernels.base import KERNELS_BY_NAME, MAX_DEPTH, MAX_LENGTH, Kernel
from core.kernels.expressions.mistakes import ExpressionError
from core.kernels.expressions.tokens import closing_bracket

_MAX_SYNTAX_TREE_HEIGHT = 3 * MAX_DEPTH  # One level of kernels can take several levels of syntax.

_EXAMPLE = "write it like rbf(gamma=1) or 0.3*linear + 0.7*rbf(gamma=2)"
_TOO_DEEP = f"The kernel is nested more than {MAX_DEPTH} levels deep, which is the limit."

_FORBIDDEN_TEXT = re.compile(
    r"""
      [^\w\s()\[\],.=+*"'-]    # a character that the text form does not use
    | [\d.][ ]?[a-df-z_]       # a letter other than e after a digit or a dot, as in 2rbf or os.path
    | [\d.][ ]?e(?![-+\d])     # an e there that does not begin an exponent
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)
_BRACKET = re.compile(r"(?P<name>\w*) ?(?P<bracket>[()\[\]])")
_BEFORE_A_MAP = re.compile(r"(,|map ?=) ?$")


def parse_kernel(text: str) -> Kernel:
    """Return the kernel that the text describes, or raise an InputError that says what is wrong with it."""
    if not isinstance(text, str):
        raise InputTypeError(f"The kernel text must be a string; {_EXAMPLE}.")
    return _parse_cached(text)


@lru_cache(maxsize=256)
def _parse_cached(text: str) -> Kernel:
    if len(text) > MAX_LENGTH:
        raise InputError(f"The kernel text has {len(text):,} characters; the limit is {MAX_LENGTH}.")
    text = text.replace("−", "-")  # the typographic minus sign
    text = " ".join(text.split())
    _check_brackets(text)
    expressions = _find_expressions(text)
    for start, expression in expressions.items():
        text = text[:start] + "0".ljust(len(expression)) + text[start + len(expression) :]
    _check_characters(text)

    tree = _syntax_tree(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.col_offset in expressions:
            node.value = expressions[node.col_offset]
    kernel = _read_kernel(tree)
    if _kernel_depth(kernel) > MAX_DEPTH:
        raise InputError(_TOO_DEEP)
    # The kernel's own text names every parameter, and it must be possible to read that back too.
    if len(str(kernel)) > MAX_LENGTH:
        raise InputError(f"Written out in full, the kernel is past the limit of {MAX_LENGTH} characters.")
    return kernel


def _find_expressions(text: str) -> dict[int, str]:
    """Return each formula's expression and each typed feature map, by the position at which it starts."""
    expressions = {}
    open_calls: list[str] = []  # For each open bracket, this has the name before it.
    position = 0
    while bracket := _BRACKET.search(text, position):
        name, opening = bracket["name"].lower(), bracket.start("bracket")
        position = bracket.end()
        if bracket["bracket"] in ")]":
            del open_calls[-1:]
            continue
        is_map = open_calls[-1:] == ["mapped"] and not name and _BEFORE_A_MAP.search(text, 0, opening)
        if name != "formula" and not is_map:
            open_calls.append(name)
            continue
        closing = closing_bracket(text, opening)
        if closing is None:
            raise ExpressionError(
                text, opening, opening + 1, "This bracket is not closed. Close it at its end."
            )
        start, end = (opening, closing + 1) if is_map else (opening + 1, closing)
        if start < end:
            expressions[start] = text[start:end]
        position = closing + 1
    return expressions


def _check_characters(text: str) -> None:
    """Refuse a text that Python's parser should not even be given."""
    if not text:
        raise InputError(f"The kernel text is empty; {_EXAMPLE}.")
    forbidden = _FORBIDDEN_TEXT.search(text)
    if forbidden:
        raise InputError(
            f"The kernel text cannot hold {forbidden[0]!r} (character {forbidden.start() + 1}); {_EXAMPLE}."
        )


def _check_brackets(text: str) -> None:
    open_brackets = 0
    for character in text:
        if character in "([":
            open_brackets += 1
        elif character in ")]":
            open_brackets -= 1
        if open_brackets > MAX_DEPTH:
            raise InputError(_TOO_DEEP)


def _syntax_tree(text: str) -> ast.expr:
    """Parse the text as a Python expression."""
    try:
        tree = ast.parse(text, mode="eval").body
    except SyntaxError as error:
        place = f"at character {error.offset}" if error.offset else "at its end"
        raise InputError(f"The kernel text cannot be read {place}; {_EXAMPLE}.") from None
    # A long chain of signs, such as +++++linear, makes a high tree without any brackets.
    if _tree_height(tree) > _MAX_SYNTAX_TREE_HEIGHT:
        raise InputError(_TOO_DEEP)
    return tree


def _tree_height(tree: ast.AST) -> int:
    """Count the levels of a syntax tree. Recursion could overflow the stack on a very high one."""
    height = 0
    level = [tree]
    while level:
        height += 1
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    return height


def _kernel_depth(kernel: Kernel) -> int:
    """Count the levels of kernels within kernels."""
    return 1 + max(map(_kernel_depth, kernel.parts.values()), default=0)


def _read_kernel(node: ast.expr) -> Kernel:
    """Return the kernel that a node stands for, and refuse any other value."""
    value = _read_value(node)
    if isinstance(value, str):
        raise _unknown_kernel_error(value)
    if not isinstance(value, Kernel):
        raise _not_a_kernel_error(node)
    return value


def _read_value(node: ast.expr) -> Any:
    """Return what a node stands for: a kernel, a number, a list or a string.

    A name that is not a kernel's becomes a string, so that gamma=scale means the same as gamma="scale".
    """
    match node:
        case ast.Constant(value=int() | float() | str() as value):
            return value
        case ast.UnaryOp(op=ast.UAdd(), operand=ast.Constant(value=int() | float() as number)):
            return number
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number)):
            return -number
        case ast.UnaryOp(op=ast.USub(), operand=negated) | ast.BinOp(op=ast.Sub(), right=negated):
            _read_kernel(negated)  # A mistake in it is named first.
            raise InputError(
                "A negative multiple of a kernel is no kernel, and a difference need not be one. "
                "To try it all the same, write a formula, such as formula(rbf(gamma=1) - linear)."
            )
        case ast.List(elts=items) | ast.Tuple(elts=items):
            return [_read_value(item) for item in items]
        case ast.Name(id=name) if name.lower() in KERNELS_BY_NAME:
            return _build_named_kernel(name, arguments=[], keywords=[])
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=keywords) if (
            name.lower() in KERNELS_BY_NAME
        ):
            return _build_named_kernel(name, arguments, keywords)
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            return name
        case ast.BinOp(op=ast.Add(), left=left, right=right):
            return _read_kernel(left) + _read_kernel(right)
        case ast.BinOp(op=ast.Mult()):
            return _read_product(node)
    raise _no_meaning_error(node)


def _read_product(node: ast.BinOp) -> Kernel:
    """Return the product of two kernels, or of a kernel and a number in either order."""
    left, right = _read_value(node.left), _read_value(node.right)
    if isinstance(left, Kernel | int | float) and isinstance(right, Kernel):
        return left * right
    if isinstance(left, Kernel) and isinstance(right, int | float):
        return right * left

    if isinstance(left, str):
        raise _unknown_kernel_error(left)
    if isinstance(right, str):
        raise _unknown_kernel_error(right)
    if not isinstance(right, Kernel):
        raise _not_a_kernel_error(node.right)
    raise _no_meaning_error(node)


def _build_named_kernel(name: str, arguments: list[ast.expr], keywords: list[ast.keyword]) -> Kernel:
    """Return the kernel for a call such as poly(3, gamma=2), whose arguments are the fields of its class."""
    keyword_nodes = {str(keyword.arg): keyword.value for keyword in keywords}
    if len({keyword.arg for keyword in keywords}) < len(keywords):
        raise InputError(f"A parameter of {name} is given twice.")

    kernel_class = KERNELS_BY_NAME[name.lower()]
    field_names = [field.name for field in fields(kernel_class)]
    usage = f"{kernel_class.name} takes {', '.join(field_names) or 'no parameters'}"
    positional_nodes = dict(zip(field_names, arguments, strict=False))
    if len(arguments) > len(field_names) or positional_nodes.keys() & keyword_nodes.keys():
        raise InputError(f"Too many values: {usage}.")
    unknown_names = keyword_nodes.keys() - field_names
    if unknown_names:
        raise InputError(f"There is no parameter {min(unknown_names)}: {usage}.")

    values: dict[str, Any] = {}
    for field_name, node in (positional_nodes | keyword_nodes).items():
        if field_name == "map" and isinstance(node, ast.Name):
            # In mapped(rbf, quadratic), `quadratic` names a feature map, though a kernel has that name too.
            values[field_name] = node.id
        else:
            values[field_name] = _read_value(node)
    try:
        return kernel_class(**values)
    except TypeError:
        raise InputError(f"A value is missing: {usage}.") from None


def _unknown_kernel_error(name: str) -> InputError:
    return InputError(f"There is no kernel named {name}; the kernels are {', '.join(KERNELS_BY_NAME)}.")


def _not_a_kernel_error(node: ast.expr) -> InputError:
    return InputError(f"{ast.unparse(node)} is not a kernel; {_EXAMPLE}.")


def _no_meaning_error(node: ast.expr) -> InputError:
    return InputError(f"{ast.unparse(node)} has no meaning in a kernel; {_EXAMPLE}.")
