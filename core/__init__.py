"""The mathematics of SVM Explorer. Public: the names in `core.__all__` and in `core.kernels.__all__`."""

from typing import TYPE_CHECKING, Any

from core.errors import InputError

if TYPE_CHECKING:
    from core.estimators import SVM, SVR, OneClassSVM

__all__ = ["SVM", "SVR", "InputError", "OneClassSVM"]


def __getattr__(name: str) -> Any:
    if name in __all__:  # on demand, since importing scikit-learn would double the app's start-up time
        from core import estimators

        return getattr(estimators, name)
    raise AttributeError(f"module 'core' has no attribute {name!r}")
