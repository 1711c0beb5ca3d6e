"""Work that must not start the compiler, since another process is compiling."""

from contextvars import ContextVar

UNCOMPILED: ContextVar[bool] = ContextVar("uncompiled", default=False)
"""While it is set, kernels are evaluated by NumPy, and what needs the fast solver raises `StillCompiling`."""


class StillCompiling(Exception):
    """It is no InputError, so that nobody takes it for an answer and keeps it."""

    def __str__(self) -> str:
        return "This waits for the fast solver, which is still being compiled."


def require_compiled() -> None:
    if UNCOMPILED.get():
        raise StillCompiling
