"""The SVM Explorer application. Public: `plot`, `show`, `widget` and `wsgi.application`."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from explorer.api import plot, show, widget

__all__ = ["plot", "show", "widget"]


def __getattr__(name: str) -> Any:
    if name in __all__:  # on demand, so that `svm-explorer fit` does not wait for Dash
        from explorer import api

        return getattr(api, name)
    raise AttributeError(f"module 'explorer' has no attribute {name!r}")
