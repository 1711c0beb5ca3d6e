from itertools import pairwise

import numpy as np
import pytest

from core.analysis.replay import Replay
from core.kernels import RBF, Poly
from tests.core.oracle import moons


def test_each_step_is_the_textbooks_clipped_step():
    X, y = moons(40)
    replay, K = Replay(X, y, RBF(1), 2), RBF(1)(X)
    clipped = 0
    for before, after in pairwise(replay.frames[:40]):
        i, j, g = after.i, after.j, y - K @ (before.alpha * y)
        assert np.flatnonzero(after.alpha != before.alpha).tolist() == sorted([i, j])
        assert after.unclipped == pytest.approx((g[i] - g[j]) / (K[i, i] + K[j, j] - 2 * K[i, j]))
        np.testing.assert_allclose(
            (after.alpha - before.alpha)[[i, j]], after.step * y[[i, j]] * [1, -1], atol=1e-12
        )
        assert after.step == after.unclipped or {0, 2} & set(after.alpha[[i, j]])
        clipped += after.step < after.unclipped
        signed = after.alpha * y
        assert after.dual == pytest.approx(after.alpha.sum() - signed @ K @ signed / 2)
    assert 0 < clipped < 39


def test_the_dual_climbs_and_stays_below_every_primal_value():
    replay = Replay(*moons(60), RBF(1), 10)
    primal, dual = np.array([(frame.primal, frame.dual) for frame in replay.frames]).T
    assert (np.diff(dual) > -1e-12).all() and dual.max() <= primal.min()
    assert primal[-1] == pytest.approx(dual[-1], rel=1e-5)


def test_a_long_run_is_thinned():
    replay = Replay(*moons(100), Poly(4), 1e5, seconds=30)
    assert replay.thinned and replay.frames[-1].steps >= 200_000 and len(replay.frames) <= 300
    assert not replay.converged
