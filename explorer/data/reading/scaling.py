"""Standardisation and principal components, learnt from training rows and applied to any."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.errors import InputError, as_input_error

_TOO_LARGE = "The values are too large to centre and scale; divide them by a power of ten."


@np.errstate(all="ignore")
@as_input_error(_TOO_LARGE)
def learn_scaling(X: Floats, standardise: bool, components: int = 0) -> Any:
    """A fitted pipeline of scikit-learn's, or None if there is nothing to do."""
    if not (standardise or components):
        return None
    if min(X.shape) < components:
        raise InputError("Two principal components need at least two columns and two rows; choose more.")
    from sklearn import decomposition, pipeline, preprocessing

    scalers = [preprocessing.MaxAbsScaler(), preprocessing.StandardScaler()]  # so no square overflows
    pca = decomposition.PCA(components, svd_solver="full")
    scaling = pipeline.make_pipeline(*scalers * standardise, *[pca] * (components > 0)).fit(X)
    for axis in pca.components_ if components else ():  # rounding must not decide between equal loadings
        axis *= np.sign(axis[np.abs(axis).round(9).argmax()])
    return scaling


@np.errstate(all="ignore")
@as_input_error(_TOO_LARGE)
def scaled(X: Floats, scaling: Any) -> Floats:
    return X if scaling is None else np.asarray_chkfinite(scaling.transform(X))
