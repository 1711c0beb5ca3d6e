"""Reads typed expressions by recursive descent. Each method of `_Parser` reads one rule of this grammar:

sum      =  product { ("+" | "-") product }
product  =  signed { ("*" | "/") signed | power }      The * may be left out, as in 2x1.
signed   =  ("+" | "-") signed | power
power    =  atom [ "^" signed | superscript ]
atom     =  number | coordinate | name [ "(" list ")" ] | "(" sum ")" | "√" atom
list     =  sum { "," sum }
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.errors import InputError
from core.kernels.base import KERNELS_BY_NAME, MAX_DEPTH, MAX_LENGTH, Kernel
from core.kernels.expressions import nodes
from core.kernels.expressions.mistakes import ExpressionError, explain_character, explain_name
from core.kernels.expressions.nodes import Call, Coordinate, Expression, Negation, Number, Operation
from core.kernels.expressions.tokens import Token, closing_bracket, split_into_tokens

MAX_COMPONENTS = 50  # of a feature map

_MAX_TREE_HEIGHT = 100
_MAX_COORDINATE_NUMBER = 50_000
_FUNCTIONS = (*nodes.ONE_ARGUMENT_FUNCTIONS, *nodes.TWO_ARGUMENT_FUNCTIONS)
_EXAMPLE_ARGUMENTS = {"dot": "x, z", "norm": "x - z", "min": "x1, 0", "max": "x1, 0"}

KernelReader = Callable[[str], Kernel]
"""Reads a named kernel from its text, such as "rbf(gamma=1)"."""


def parse_formula(text: str, read_kernel: KernelReader) -> Expression:
    """Return the expression of a kernel k(x, z), or raise an InputError."""
    parser = _Parser(text, 0, len(text), read_kernel)
    expression = parser.read_sum()
    parser.expect_end()
    if nodes.is_vector(expression):
        reason = "This gives a vector, but a kernel is a number. Use dot(x, z), norm(x - z), or x1 and z1."
        raise ExpressionError(text, 0, len(text), reason)
    return expression


def parse_list(text: str, may_hold_decimal_commas: bool = True) -> tuple[Expression, ...]:
    """Return the expressions in a text such as "[x1^2, x2]". They depend on x alone.

    The brackets may be round or be left out. With `may_hold_decimal_commas`, a text such as "0,5*x1" is
    refused, since it can be one expression or two.
    """
    start, end = _inside_of_list(text)
    parser = _Parser(text, start, end, read_kernel=None)
    if may_hold_decimal_commas:
        parser.refuse_decimal_commas()
    components = parser.read_list()
    parser.expect_end()
    if len(components) > MAX_COMPONENTS:
        raise InputError(f"The list has {len(components)} components; the limit is {MAX_COMPONENTS}.")
    return components


def _inside_of_list(text: str) -> tuple[int, int]:
    """Return where the text starts and ends, without any pair of brackets that encloses all of it."""
    first = len(text) - len(text.lstrip())
    last = len(text.rstrip()) - 1
    if first >= last or text[first] not in "([":
        return 0, len(text)
    closing = closing_bracket(text, first)
    if closing is None:
        raise ExpressionError(text, first, first + 1, "This bracket is not closed. Close it at the end.")
    return (first + 1, last) if closing == last else (0, len(text))


class _Parser:
    def __init__(self, text: str, start: int, end: int, read_kernel: KernelReader | None) -> None:
        """Prepare to read text[start:end]. It is a kernel's formula if `read_kernel` is given."""
        if len(text) > MAX_LENGTH:
            raise InputError(f"The text has {len(text):,} characters; the limit is {MAX_LENGTH}.")
        self._text = text
        self._read_kernel = read_kernel
        self._tokens = [token for token in split_into_tokens(text[:end]) if token.start >= start]
        self._position = 0
        self._depth = 0

    # Going through the tokens

    @property
    def _next(self) -> Token:
        return self._tokens[self._position]

    def _take(self) -> Token:
        token = self._next
        self._position += 1
        return token

    def _is_at(self, *symbols: str) -> bool:
        return self._next.kind == "symbol" and self._next.text in symbols

    def _error(self, token: Token, reason: str) -> ExpressionError:
        return ExpressionError(self._text, token.start, token.end, reason)

    @contextmanager
    def _one_level_deeper(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise self._error(self._next, f"This is nested more than {MAX_DEPTH} levels deep. Simplify it.")
        yield
        self._depth -= 1

    def _operation(self, operator: str, left: Expression, right: Expression) -> Expression:
        operation = Operation(operator, left, right)
        if nodes.height(operation) > _MAX_TREE_HEIGHT:
            raise self._error(self._next, f"This chains more than {_MAX_TREE_HEIGHT} steps. Simplify it.")
        return operation

    # The rules of the grammar

    def read_list(self) -> tuple[Expression, ...]:
        items = [self.read_sum()]
        while self._is_at(","):
            self._take()
            items.append(self.read_sum())
        return tuple(items)

    def read_sum(self) -> Expression:
        total = self._read_product()
        while self._is_at("+", "-"):
            operator = self._take().text
            total = self._operation(operator, total, self._read_product())
        return total

    def _read_product(self) -> Expression:
        product = self._read_signed()
        operator = "*"
        while True:
            if self._is_at("*", "/"):
                operator = self._take().text
                product = self._operation(operator, product, self._read_signed())
            elif self._next.kind in ("coordinate", "name") or self._is_at("(", "√"):
                if operator == "/":  # Some people read 1/2x1 as x1/2, and others as 1/(2*x1).
                    reason = "This factor could be above or below the fraction bar. Add brackets, or a *."
                    raise self._error(self._next, reason)
                product = self._operation("*", product, self._read_power())
            else:
                return product

    def _read_signed(self) -> Expression:
        if not self._is_at("+", "-"):
            return self._read_power()
        sign = self._take().text
        with self._one_level_deeper():
            operand = self._read_signed()
        return Negation(operand) if sign == "-" else operand

    def _read_power(self) -> Expression:
        base = self._read_atom()
        if self._next.kind == "superscript":
            token = self._take()
            size = self._number(token._replace(text=token.text.removeprefix("-")))
            return self._operation("^", base, Negation(size) if token.text.startswith("-") else size)
        if self._is_at("^"):
            self._take()
            with self._one_level_deeper():
                return self._operation("^", base, self._read_signed())
        return base

    def _read_atom(self) -> Expression:
        token = self._next
        if token.kind == "number":
            return self._number(self._take())
        if token.kind == "coordinate":
            return self._coordinate(self._take())
        if token.kind == "name":
            return self._read_named(self._take())
        if self._is_at("√"):
            self._take()
            with self._one_level_deeper():
                return Call("sqrt", (self._read_atom(),))
        if self._is_at("("):
            items = self._read_brackets()
            if len(items) > 1:
                reason = "These brackets hold a comma. Write a decimal mark as a point, as in 0.5."
                raise self._error(token, reason)
            return items[0]
        raise self._error(token, self._explain_missing_value(token))

    def _read_brackets(self) -> tuple[Expression, ...]:
        opening = self._take()
        with self._one_level_deeper():
            items = self.read_list()
        if self._next.kind == "end":
            raise self._error(opening, "This bracket is not closed. Add a ) where it should end.")
        if not self._is_at(")"):
            self.expect_end()
        self._take()
        return items

    # Numbers and names

    def _number(self, token: Token) -> Number:
        value = float(token.text)
        if not math.isfinite(value):
            raise self._error(token, "This number is too large. Keep it below 1e308.")
        return Number(value)

    def _coordinate(self, token: Token) -> Coordinate:
        point, number = token.text[0], int(token.text[1:].lstrip("_"))
        if point == "z" and self._read_kernel is None:
            raise self._error(token, f"A feature map has only the point x. Did you mean x{number}?")
        if not 1 <= number <= _MAX_COORDINATE_NUMBER:
            raise self._error(token, f"There is no such coordinate. The first is {point}1.")
        return Coordinate(point, number)

    def _read_named(self, token: Token) -> Expression:
        name = token.text
        if name == "pi":
            return nodes.Pi()
        if name in _FUNCTIONS:
            return self._read_call(token)
        if self._read_kernel is None:
            if name == "x":
                raise self._error(token, "The coordinate needs its number. Write x1 or x2.")
            raise self._error(token, explain_name(name, ("x1", "x2", *_FUNCTIONS)))

        if name in ("x", "z"):
            return nodes.Point(name)
        if name in nodes.VECTOR_FUNCTIONS:
            return self._read_call(token)
        if name in KERNELS_BY_NAME:
            return self._read_named_kernel(token, self._read_kernel)
        known_names = ("x1", "z1", *nodes.VECTOR_FUNCTIONS, *_FUNCTIONS, *KERNELS_BY_NAME)
        raise self._error(token, explain_name(name, known_names))

    def _read_call(self, token: Token) -> Expression:
        function = token.text
        example_arguments = _EXAMPLE_ARGUMENTS.get(function, "x1")
        example = f"{function}({example_arguments})"
        if not self._is_at("("):
            raise self._error(token, f"This function needs brackets, as in {example}.")
        arguments = self._read_brackets()
        if len(arguments) != len(example_arguments.split(",")):
            count = "two values" if "," in example_arguments else "one value"
            raise self._error(token, f"This function takes {count}, as in {example}.")
        if function in nodes.VECTOR_FUNCTIONS and not all(map(nodes.is_vector, arguments)):
            raise self._error(token, f"This function takes whole points, as in {example}.")
        return Call(function, arguments)

    def _read_named_kernel(self, token: Token, read_kernel: KernelReader) -> Expression:
        """Hand the name and its brackets to the parser of kernels, since they hold no expression."""
        end = token.end
        if self._is_at("("):
            closing = closing_bracket(self._text, self._next.start)
            if closing is None:
                raise self._error(self._next, "This bracket is not closed. Add a ) where it should end.")
            end = closing + 1
        while self._next.start < end:
            self._take()
        try:
            kernel = read_kernel(self._text[token.start : end])
        except ExpressionError as error:
            raise self._error(token._replace(end=end), error.reason) from None
        except InputError as error:
            reason = f"This kernel cannot be used. {error}"
            raise self._error(token._replace(end=end), reason) from None
        if kernel.on_strings:
            raise self._error(token, "This kernel works on strings. A formula needs one on points.")
        return nodes.NamedKernel(kernel)

    # Mistakes

    def _explain_missing_value(self, token: Token) -> str:
        if token.kind == "unknown":
            return explain_character(token.text)
        if token.kind == "end":
            return "A value is missing. Add a number or a coordinate, such as 2 or x1."
        return (
            f"A value is missing before “{self._text[token.start : token.end]}”. Add one, or remove the sign."
        )

    def expect_end(self) -> None:
        """Raise an error unless all tokens have been read."""
        token = self._next
        if token.kind == "end":
            return
        if token.kind == "unknown":
            raise self._error(token, explain_character(token.text))
        if self._is_at(")"):
            raise self._error(token, "This bracket closes nothing. Remove it, or add a ( before it.")
        if self._is_at(","):
            raise self._error(token, "A kernel is one number. Write a decimal mark as a point, as in 0.5.")
        raise self._error(token, "An operator is missing. Put * here to multiply, or ^ for a power.")

    def refuse_decimal_commas(self) -> None:
        """Refuse a comma between two digits, where the number before it is 0 or a whole item of the list."""
        depth = 0
        tokens = self._tokens
        for position in range(len(tokens) - 2):
            left, comma, right = tokens[position : position + 3]
            depth += {"(": 1, ")": -1}.get(left.text, 0)
            is_between_numbers = comma.text == "," and left.kind == right.kind == "number"
            if depth > 0 or not is_between_numbers or left.end + 1 != right.start:
                continue
            starts_item = position == 0 or tokens[position - 1].text == ","
            if starts_item or left.text == "0":
                reason = (
                    f"This comma could be a decimal mark. Write {left.text}.{right.text} for one number, "
                    "or put a space after the comma for two."
                )
                raise self._error(comma, reason)
