"""The mathematics of SVM Explorer. Public: `core.SVM`, `core.InputError`, `core.kernels.__all__`."""

from typing import TYPE_CHECKING, Any

from core.errors import InputError

if TYPE_CHECKING:
    from core.estimator import SVM

__all__ = ["SVM", "InputError"]


def __getattr__(name: str) -> Any:
    if name == "SVM":  # on demand, since importing scikit-learn would double the app's start-up time
        from core.estimator import SVM

        return SVM
    raise AttributeError(f"module 'core' has no attribute {name!r}")
