"""Fits the three methods on fresh samples from the scene's generator, and measures each on unseen points.

Some generators take their shape from their seed, such as the centres of their blobs. So all samples are drawn
from one large pool with the scene's seed, and the test points are a separate part of that pool.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from core.analysis.sampling import stratified_sample, stratified_test_mask
from core.arrays import Floats
from core.datasets import GENERATORS
from core.errors import InputError
from core.formulations.c_svm import CSvm
from core.formulations.tasks import Settings
from core.kernels import Linear
from core.models.fit import Status, find_misclassified
from explorer.plane.models import class_weight_factors, panel_settings, solve_cached
from explorer.scene.scene import Scene
from explorer.views.baselines.methods import METHODS, fit_baseline

POOL_SIZE = 50_000
TEST_SIZE = 5000


class _Pool(NamedTuple):
    X: Floats
    y: Floats  # −1 or +1
    test_X: Floats
    test_y: Floats


@lru_cache(maxsize=4)
def _pool(generator: str, noise: float, seed: int) -> _Pool:
    X, y = GENERATORS[generator].sample(POOL_SIZE + TEST_SIZE, noise, seed)
    is_test = stratified_test_mask(y, TEST_SIZE / len(y), seed=0)
    return _Pool(X[~is_test], y[~is_test], X[is_test], y[is_test])


class Trial(NamedTuple):
    """The results on one sample. Each array has an entry for each of `METHODS`."""

    training_errors: Floats
    test_errors: Floats
    support_count: float  # This is NaN if the SVM has no optimum, and then so are the errors.
    ran_out_of_time: bool = False


def _failed_trial(ran_out_of_time: bool) -> Trial:
    unknown = np.full(len(METHODS), math.nan)
    return Trial(unknown, unknown, math.nan, ran_out_of_time)


@dataclass(frozen=True)
class Sampler:
    """All that decides a trial, apart from its size and its number. So it serves as a key for caches."""

    generator: str
    noise: float
    seed: int
    settings: Settings  # Any gamma="scale" is still in it, since each sample has its own.
    class_weight: tuple[float, ...] | str

    @classmethod
    def from_scene(cls, scene: Scene) -> "Sampler":
        source = scene.source
        assert source is not None
        settings = replace(panel_settings(scene, scene.active), kernel=scene.panel.parsed_kernel)
        return cls(source.generator, source.noise, source.seed, settings, scene.panel.class_weight)

    @cached_property
    def pool(self) -> _Pool:
        return _pool(self.generator, self.noise, self.seed)

    def sample(self, size: int, number: int) -> tuple[Floats, Floats]:
        """Return the points and the labels of one sample, in which each class has its usual share."""
        rows = stratified_sample(self.pool.y, size, seed=number)
        return self.pool.X[rows], self.pool.y[rows]

    def run_trial(self, size: int, number: int) -> Trial:
        X, y = self.sample(size, number)
        targets = (y + 1) / 2
        weights = class_weight_factors(self.class_weight, targets, np.ones(size))
        try:
            settings = replace(self.settings, kernel=self.settings.kernel.resolved(X, None))
            model = solve_cached(settings.formulation("classify", X, targets, 2, weights), go_on=True)
        except InputError:  # The kernel overflows on these points, or ν is too large for them.
            return _failed_trial(ran_out_of_time=False)
        if model.status != Status.OPTIMAL:
            return _failed_trial(model.out_of_time)

        problem = CSvm(X, y, Linear(), settings.C, weights)
        classifiers = [model if method == "svm" else fit_baseline(problem, method) for method in METHODS]

        def errors_on(points: Floats, labels: Floats) -> Floats:
            return np.array(
                [find_misclassified(labels, each.decision(points)).mean() for each in classifiers]
            )

        return Trial(errors_on(X, y), errors_on(self.pool.test_X, self.pool.test_y), len(model.support))
