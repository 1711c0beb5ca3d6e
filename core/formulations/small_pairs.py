"""Solves one-vs-one for many small classes: their pairs in one batch, and only the other pairs one by one."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from core.arrays import Floats, Inputs, Ints
from core.engines.choice import choose_engine
from core.engines.interface import PairSolutions
from core.formulations.c_svm import CSvm
from core.formulations.formulation import solve_together
from core.formulations.nu_svm import NuSvm
from core.kernels import Kernel
from core.models.fit import Fit
from core.models.from_solver import fit_from_alpha
from core.models.model import Model
from core.models.packed_vote import LazySequence, PackedVote
from core.models.vote import Pair, machine_pairs, warm_starts

MIN_SMALL_CLASSES = 6
MAX_SMALL_CLASS_SIZE = 250
"""The pairs of larger classes take long enough to solve that setting up a solver for each does not matter."""


@dataclass(frozen=True, eq=False)
class OneVsOne:
    """The C-SVMs of all pairs of classes."""

    X: Inputs
    labels: Ints  # the index of each point's class
    classes: Ints  # the indices of the classes that have points
    kernel: Kernel
    C: float
    weights: Floats
    pair_svm: Callable[[Pair], CSvm | NuSvm]  # makes the SVM of one pair

    @cached_property
    def _pairs(self) -> list[Pair]:
        return machine_pairs(self.classes.tolist(), "ovo")

    def _rows(self, index: int) -> Ints:
        return self._pairs[index].rows(self.labels)

    def solve_in_batch(self, seconds: float, last: Model | None, cache_bytes: int) -> PackedVote | None:
        """Return the model, or None if a batch does not suit the problem or the engine has no batches."""
        # With an indefinite kernel, a batch could end at another KKT point than the page, which solves pair
        # by pair. A string kernel's values take so long that setting up a solver does not matter.
        if not self.kernel.definite or self.kernel.on_strings:
            return None
        deadline = time.perf_counter() + seconds
        packed = self._solve_small_pairs(deadline)
        if packed is None:
            return None

        unsolved = np.flatnonzero(~packed.is_solved).tolist()
        svms = [self.pair_svm(self._pairs[index]) for index in unsolved]
        starts = warm_starts(last, [self._pairs[index] for index in unsolved])
        models = solve_together(svms, starts, deadline - time.perf_counter(), cache_bytes)
        unpacked = {index: model.machine for index, model in zip(unsolved, models, strict=True)}
        return PackedVote(
            machines=LazySequence(len(self._pairs), partial(self._machine, packed, unpacked)),
            X=self.X,
            labels=self.labels,
            scheme="ovo",
            classes=self.classes,
            pairs=self._pairs,
            rows=LazySequence(len(self._pairs), self._rows),
            shared_kernel=self.kernel,
            packed=packed,
            unpacked=unpacked,
        )

    def _solve_small_pairs(self, deadline: float) -> PairSolutions | None:
        """Return the solutions of all pairs, of which only those of two small classes can be solved."""
        class_positions = self.classes.searchsorted(self.labels)
        class_sizes = np.bincount(class_positions)
        is_small = class_sizes <= MAX_SMALL_CLASS_SIZE
        if np.count_nonzero(is_small) < MIN_SMALL_CLASSES:
            return None
        rows_by_class = class_positions.argsort(kind="stable")
        rows = rows_by_class[is_small[class_positions[rows_by_class]]]
        # A pair that overflows stays unsolved, and its own solver reports that.
        with np.errstate(all="ignore"):
            program = self.kernel.program(self.X[rows])
        small = choose_engine().solve_small_pairs(
            program, class_sizes[is_small], self.C * self.weights[rows], deadline
        )
        if small is None:
            return None

        solutions = PairSolutions.unsolved(len(self.classes), len(self.labels))
        solutions.alpha[np.ix_(is_small, rows)] = small.alpha
        negatives, positives = np.triu_indices(len(self.classes), 1)
        is_small_pair = is_small[negatives] & is_small[positives]
        for name in set(PairSolutions._fields) - {"alpha"}:
            getattr(solutions, name)[is_small_pair] = getattr(small, name)
        return solutions

    def _machine(self, packed: PairSolutions, unpacked: dict[int, Fit], index: int) -> Fit:
        if index in unpacked:
            return unpacked[index]
        svm = self.pair_svm(self._pairs[index])
        negative, positive = self.classes.searchsorted(self._pairs[index])
        opponents = np.where(svm.y > 0, negative, positive)
        return fit_from_alpha(svm.problem, self.C, packed.alpha[opponents, self._rows(index)])
