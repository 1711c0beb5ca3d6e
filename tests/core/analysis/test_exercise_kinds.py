"""The exercises with a soft margin and with a quadratic feature map, against scikit-learn."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.svm import SVC

from core.analysis.exercise_kinds import EXERCISE_GENERATORS

pytestmark = pytest.mark.only_engine("numpy")  # No engine takes part.


@pytest.mark.parametrize("kind", ["soft", "quadratic"])
def test_the_exact_solution_is_scikit_learns(kind):
    for seed in range(40):
        exercise = EXERCISE_GENERATORS[kind](seed)
        peer = SVC(kernel="linear", C=float(exercise.C or 1e6), tol=1e-10).fit(exercise.features, exercise.y)
        alpha = np.zeros(len(exercise.y))
        alpha[peer.support_] = np.abs(peer.dual_coef_[0])
        assert [*map(float, exercise.w), float(exercise.b)] == pytest.approx(
            [*peer.coef_[0], *peer.intercept_], abs=1e-4
        )
        assert list(map(float, exercise.alpha)) == pytest.approx(alpha, abs=1e-4)


def test_a_soft_exercise_has_one_violator_whose_multiplier_is_C():
    for seed in range(40):
        exercise = EXERCISE_GENERATORS["soft"](seed)
        violators = [index for index, slack in enumerate(exercise.slacks) if slack > 0]
        assert [exercise.alpha[index] for index in violators] == [exercise.C]
        assert len(exercise.support) == 4


@pytest.mark.parametrize("kind", ["soft", "quadratic"])
def test_the_check_in_exact_arithmetic_notices_a_wrong_number(kind):
    exercise = EXERCISE_GENERATORS[kind](0)
    assert exercise.is_optimal
    assert not replace(exercise, b=exercise.b + Fraction(1, 10**12)).is_optimal
    assert not replace(exercise, alpha=tuple(2 * alpha for alpha in exercise.alpha)).is_optimal


@pytest.mark.parametrize("kind", EXERCISE_GENERATORS)
def test_no_one_margin_is_worth_guessing(kind):
    counts = Counter(EXERCISE_GENERATORS[kind](seed).squared_norm for seed in range(60))
    assert max(counts.values()) < 27
