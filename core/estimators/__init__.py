"""The solver behind scikit-learn's estimator interface."""

from core.estimators.classifier import SVM
from core.estimators.novelty import OneClassSVM
from core.estimators.regressor import SVR

__all__ = ["SVM", "SVR", "OneClassSVM"]
