"""The solver behind scikit-learn's estimator interface."""

import warnings
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, column_or_1d, validate_data

from core.arrays import Floats, Inputs
from core.errors import InputError
from core.kernels import Kernel, parse_kernel
from core.models.fit import Status
from core.problems.c_svm import CSvm


class SVM(ClassifierMixin, BaseEstimator):
    """A binary support vector machine.

    Parameters
    ----------
    kernel : the kernel's text, such as "rbf(gamma=1)", or a `core.kernels.Kernel`. A search reaches its
        parameters as `kernel__gamma`. With a subsequence kernel, X is a sequence of strings.
    C : the price of slack; `math.inf` asks for a hard margin.
    warm_start : start each fit from the last one. This changes the speed, not the answer.
    max_seconds : stop early after this long.
    cache_size : the bound on stored kernel rows, in MB.

    Attributes
    ----------
    classes_ : the two labels, sorted; the second is +1.
    support_, support_vectors_, dual_coef_, intercept_ : as in `sklearn.svm.SVC`, with the support vectors
        in the order of the training rows.
    alpha_, kernel_ : every row's multiplier, and the kernel with gamma="scale" resolved.
    status_ : "optimal", "not separable" or "stopped early". The last two also warn.
    primal_, dual_, gap_, violation_ : the certificate.
    """

    def __init__(
        self,
        kernel: str | Kernel = "rbf(gamma=1)",
        C: float = 1.0,
        *,
        warm_start: bool = False,
        max_seconds: float | None = None,
        cache_size: float = 256,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.warm_start = warm_start
        self.max_seconds = max_seconds
        self.cache_size = cache_size

    def fit(self, X: Any, y: Any) -> Self:
        kernel = self._kernel()
        X, y = self._training_data(X, y, kernel)
        classes = _sorted_classes(y)
        last = getattr(self, "_model", None) if self.warm_start else None
        signs = np.where(y == classes[1], 1.0, -1.0)
        model = CSvm(X, signs, kernel, self.C).solve(self.max_seconds, last, int(self.cache_size * 2**20))
        result = model.machine
        if result.status != Status.OPTIMAL:
            warnings.warn(f"{result.status}: {result.remark}", ConvergenceWarning, stacklevel=2)
        self._model, self._fit, self.classes_, self.kernel_ = model, result, classes, result.kernel
        self.alpha_, self.support_, self.support_vectors_ = result.alpha, result.support, X[result.support]
        self.dual_coef_, self.intercept_ = result.weights[None, :], np.array([result.b])
        self.status_, self.violation_ = result.status.value, result.violation
        self.primal_, self.dual_, self.gap_ = result.primal, result.dual, result.gap
        return self

    def decision_function(self, X: Any) -> Floats:
        inputs = self._data_to_predict(X)
        return self._model.decision(inputs)

    def predict(self, X: Any) -> Inputs:
        inputs = self._data_to_predict(X)
        return self.classes_[self._model.predict(inputs)]

    def get_params(self, deep: bool = True) -> dict[str, object]:
        parameters: dict[str, object] = super().get_params(deep=False)
        if deep and isinstance(self.kernel, Kernel):
            parameters |= {f"kernel__{path}": value for path, (_, value) in self.kernel.numbers().items()}
        return parameters

    def set_params(self, **parameters: Any) -> Self:
        """Kernels are immutable, so `kernel__gamma` puts a changed copy in the kernel's place."""
        inner = {key: parameters.pop(key) for key in list(parameters) if key.startswith("kernel__")}
        super().set_params(**parameters)
        for key, value in inner.items():
            self.kernel = self._kernel().with_value(key.removeprefix("kernel__"), value)
        return self

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _kernel(self) -> Kernel:
        if not isinstance(self.kernel, str | Kernel):
            raise InputError(
                f'kernel must be text such as "rbf(gamma=1)" or a Kernel; it is {self.kernel!r}.'
            )
        return parse_kernel(self.kernel) if isinstance(self.kernel, str) else self.kernel

    def _data_to_predict(self, X: Any) -> Inputs:
        check_is_fitted(self)
        if self.status_ == Status.NOT_SEPARABLE:
            raise InputError(self._fit.remark)
        return _strings(X) if self.kernel_.on_strings else validate_data(self, X, dtype=float, reset=False)

    def _training_data(self, X: Any, y: Any, kernel: Kernel) -> tuple[Inputs, Inputs]:
        if kernel.on_strings:
            X, y = _strings(X), column_or_1d(y)
            if len(X) != len(y):
                raise InputError(f"There are {len(X)} strings but {len(y)} labels.")
            return X, y
        if _plainly_valid(X, y) and not hasattr(self, "feature_names_in_"):
            self.n_features_in_ = X.shape[1]
            return X.copy(), y
        return validate_data(self, X, y, dtype=float, copy=True)


def _plainly_valid(X: Any, y: Any) -> bool:
    """Clean arrays skip scikit-learn's general validation, which costs as much as a small fit."""
    arrays = type(X) is np.ndarray and type(y) is np.ndarray and X.dtype == float and y.dtype.kind in "iubf"
    shaped = arrays and X.ndim == 2 and X.size > 0 and y.shape == X.shape[:1]
    return bool(shaped and np.isfinite(X).all() and np.isfinite(y).all())


def _strings(X: Any) -> Inputs:
    strings = np.array(X, object)
    if strings.ndim == 2 and strings.shape[1] == 1:
        strings = strings[:, 0]
    if strings.ndim != 1 or not all(isinstance(string, str) for string in strings):
        raise InputError("A subsequence kernel needs X to be a sequence of strings.")
    return strings


def _sorted_classes(y: Inputs) -> Inputs:
    classes = np.unique(y)
    if len(classes) < 2:
        raise InputError("An SVM needs examples of two classes, but y holds only one class.")
    if len(classes) > 2 or (y.dtype == object and not isinstance(classes[0], str)):
        check_classification_targets(y)
    if len(classes) > 2:
        raise InputError(f"Only binary classification is supported, but y holds {len(classes)} classes.")
    try:
        return classes[::-1] if float(classes[0]) > float(classes[1]) else classes
    except (TypeError, ValueError):
        return classes
