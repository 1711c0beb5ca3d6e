"""Compiles every inner loop, or loads it from numba's cache, so that no later call has to wait."""

from pathlib import Path
from typing import TextIO

import numpy as np

from core.kernels import RBF, subsequence
from core.problems.c_svm import fit
from core.solver.run import compiled_rounds


def is_compiled() -> bool:
    """Whether numba's cache, in the package or in the user's cache folder, holds the solver."""
    return any(Path(compiled_rounds.stats.cache_path).glob("*compiled_rounds*.nbi"))  # type: ignore[attr-defined]


def announce_compiling(stream: TextIO) -> None:
    if not is_compiled():
        print(
            "Compiling the solver for this machine. That can take a minute, only this once…",
            file=stream,
            flush=True,
        )


def warm_up() -> None:
    X, y = np.array([[0.0, 0.0], [1.0, 1.0]]), np.array([-1.0, 1.0])
    fit(X, y, RBF(), 1.0).decision(X)
    RBF()(X, X)
    RBF()(X)
    letters, table = subsequence.code_points("ab"), np.empty(6)
    subsequence.begin(letters, 1, table)
    subsequence.advance(letters, letters, 1, 0.5, table)
