import subprocess
import sys

import pytest
from numpy.testing import assert_array_equal
from sklearn import datasets

from core.datasets import NUMERIC_TITLES, load_bundled

pytestmark = pytest.mark.only_engine("numpy")


@pytest.mark.parametrize("name", NUMERIC_TITLES)
def test_a_bundled_data_set_equals_that_of_scikit_learn(name):
    expected = getattr(datasets, f"load_{name}")()
    X, labels, column_names = load_bundled(name)
    assert_array_equal(X, expected.data / 16 if name == "digits" else expected.data)
    assert labels == [str(expected.target_names[target]) for target in expected.target]
    assert column_names == list(expected.feature_names)


FIRST_FIT = """
import sys
import numpy as np
import core.analysis.probability, core.analysis.true_distribution, core.datasets
from core.engines.choice import NUMPY_ENGINE, using_engine
from core.formulations.c_svm import fit
from core.kernels import RBF

X = np.sin(np.arange(80.0) ** 2).reshape(40, 2)
with using_engine(NUMPY_ENGINE):
    fit(X, np.sign(X[:, 0] * X[:, 1]), RBF(1), 100)
print(*sys.modules)
"""


def test_a_fit_imports_neither_the_data_files_nor_large_packages(pytestconfig):
    command = [sys.executable, "-c", FIRST_FIT]
    modules = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True).split()
    assert not {"core.datasets.files", "numpy.ma", "numpy.random", "scipy", "sklearn"} & set(modules)
