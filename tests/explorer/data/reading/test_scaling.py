"""Standardising and principal components agree with scikit-learn's."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, StandardScaler

from core import InputError
from core.datasets import NUMERIC_TITLES, load_bundled
from explorer.data.reading.choosing.scaling import apply_scaling, learn_scaling


@pytest.mark.parametrize("name", NUMERIC_TITLES)
@pytest.mark.parametrize(("standardise", "components"), [(True, 0), (False, 2), (True, 2), (True, 4)])
def test_other_rows_are_scaled_and_restored_as_by_scikit_learn(name, standardise, components):
    X = load_bundled(name).X  # The digits have constant columns.
    training, test = X[::2], X[1::2]
    steps = [MaxAbsScaler(), StandardScaler()] if standardise else []
    if components:
        steps.append(PCA(components, svd_solver="full"))
    peer = make_pipeline(*steps).fit(training)

    scaling = learn_scaling(training, standardise, components)
    scaled = apply_scaling(test, scaling)
    assert_allclose(scaled, peer.transform(test), atol=1e-9)
    assert_allclose(scaling.inverse_transform(scaled), peer.inverse_transform(scaled), atol=1e-9)


def test_the_first_of_equal_loadings_is_positive():
    for seed in range(20):
        X = np.random.default_rng(seed).normal(size=(30, 2))
        axes = learn_scaling(X, standardise=True, components=2).pca.axes  # Each is (1, ±1)/√2.
        assert_allclose(axes[:, 0], 0.5**0.5)


@pytest.mark.parametrize("unit", [1e-300, 1, 1e300])
def test_standardising_does_not_depend_on_the_unit(unit):
    X = unit * np.array([[1.0], [3.0]])
    assert_allclose(apply_scaling(X, learn_scaling(X, standardise=True)), [[-1], [1]])


def test_a_column_that_varies_only_by_rounding_is_not_magnified():
    X = np.array([[0.1 + 0.2], [0.3], [0.3]])
    assert_allclose(apply_scaling(X, learn_scaling(X, standardise=True)), 0, atol=1e-15)


def test_values_that_overflow_are_refused():
    with pytest.raises(InputError, match="too large"):
        learn_scaling(np.array([[1.7e308, 0], [1.7e308, 1], [0, 2]]), standardise=False, components=2)
    scaling = learn_scaling(np.array([[1e-10], [2e-10]]), standardise=True)
    with pytest.raises(InputError, match="too large"):
        apply_scaling(np.array([[1e308]]), scaling)
