"""The one exception that is meant for users' eyes."""

from contextlib import ContextDecorator


class InputError(ValueError):
    """Input that cannot be used. The message is a plain sentence that names the cause and the way out."""


class InputTypeError(InputError, TypeError):
    """Input of the wrong type, which Python's conventions report as a TypeError."""


class as_input_error(ContextDecorator):
    """Around a library's check of the user's input: what it raises becomes an InputError as well."""

    def __init__(self, message: str = "", *kinds: type[Exception]) -> None:
        self._message, self._kinds = message, kinds or (TypeError, ValueError, OverflowError)

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, self._kinds) and not isinstance(error, InputError):
            own = InputTypeError if isinstance(error, TypeError) else InputError
            raise own(self._message or str(error)) from None
