"""The one exception that is meant for users' eyes."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Input that cannot be used. The message is a plain sentence that names the cause and the way out."""


class InputTypeError(InputError, TypeError):
    """Input of the wrong type, which Python's conventions report as a TypeError."""


@contextmanager
def as_input_error(message: str = "") -> Iterator[None]:
    """Around a library's check of the user's input: what it raises becomes an InputError as well."""
    try:
        yield
    except InputError:
        raise
    except TypeError as error:
        raise InputTypeError(message or str(error)) from None
    except (ValueError, OverflowError) as error:
        raise InputError(message or str(error)) from None
