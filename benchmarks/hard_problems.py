"""Problems that are hard for our solver: many free points, many classes, a busy core, and clean blobs.

Run: python -m benchmarks.hard_problems [free] [classes] [busy] [blobs]
"""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import scipy.linalg  # noqa: F401  The solver imports this when it first needs it, which is not to be timed.
from sklearn import datasets, svm
from sklearn.preprocessing import scale

from benchmarks.timing import (
    chosen_parts,
    heading,
    in_child,
    in_turns,
    median_seconds,
    ms,
    row,
    time_and_memory,
    verdict,
)
from core import SVM, OneClassSVM
from core.arrays import Floats
from core.datasets import GENERATORS
from core.engines.compiled.warm_up import warm_up
from core.kernels import RBF
from explorer.plane.models import FULL_SECONDS


def clean_moons(rows: int) -> tuple[Floats, Floats]:
    X, y = datasets.make_moons(rows, noise=0.2, random_state=0)
    return X, y


def clusters(rows: int, columns: int) -> tuple[Floats, Floats]:
    X, y = datasets.make_classification(rows, columns, n_informative=5, n_redundant=0, random_state=0)
    return scale(X), y


def many_free_points() -> None:
    cases: list[tuple[str, tuple[Floats, Floats], Any, Any]] = [
        (
            "one-class, 6,000 moons, γ = 70, ν = 0.05",
            clean_moons(6000),
            OneClassSVM(RBF(70), nu=0.05),
            svm.OneClassSVM(gamma=70, nu=0.05),
        ),
        (
            "ν-SVM, 3,000 moons, γ = 500, ν = 0.05",
            clean_moons(3000),
            SVM(RBF(500), nu=0.05),
            svm.NuSVC(gamma=500, nu=0.05),
        ),
        (
            "2,000 rows of 5 columns, γ = 30, C = 100",
            clusters(2000, 5),
            SVM(RBF(30), 100),
            svm.SVC(gamma=30, C=100),
        ),
        (
            "2,000 rows of 100 columns, γ = 70, C = 10",
            clusters(2000, 100),
            SVM(RBF(70), 10),
            svm.SVC(gamma=70, C=10),
        ),
    ]
    heading("Thousands of free support vectors", "problem", "ours, ms", "scikit-learn, ms", "ratio")
    for name, data, ours, peer in cases:
        our_seconds, peer_seconds = in_turns(partial(ours.fit, *data), partial(peer.fit, *data))
        assert ours.status_ == "optimal"
        row(name, ms(our_seconds), ms(peer_seconds), f"{peer_seconds / our_seconds:.1f}×")


def many_classes() -> None:
    titles = ("ours, ms", "SVC, ms", "ours, MB", "SVC, MB", "`predict`: ours, ms", "SVC, ms")
    heading("One-vs-one on 1,500 rows of 10 columns, with the default settings", "classes", *titles)
    ratios = []
    for class_count in (20, 200):
        X, y = datasets.make_blobs(1500, 10, centers=class_count, cluster_std=4, random_state=0)
        ours, peer = SVM(), svm.SVC()
        models = ours, peer
        megabytes = [in_child(partial(time_and_memory, partial(model.fit, X, y)), 60)[1] for model in models]
        fit_seconds = in_turns(partial(ours.fit, X, y), partial(peer.fit, X, y))
        predict_seconds = in_turns(partial(ours.predict, X), partial(peer.predict, X))
        row(
            class_count,
            *map(ms, fit_seconds),
            *(f"{size:.0f}" for size in megabytes),
            *map(ms, predict_seconds),
        )
        ratios.append(fit_seconds[0] / fit_seconds[1])
    verdict("Our growth in time over SVC's", ratios[1] / ratios[0], 1, at_most=True)


@contextmanager
def busy_process() -> Iterator[None]:
    process = subprocess.Popen([sys.executable, "-c", "while True: pass"])
    try:
        time.sleep(0.2)
        yield
    finally:
        process.kill()
        process.wait()


def busy_core() -> None:
    circles = datasets.make_circles(5000, noise=0.15, factor=0.5, random_state=0)
    cases = {
        "5,000 circles, γ = 70, C = 10": (circles, 70, 10),
        "3,000 rows of 300 columns, γ = 0.01, C = 10": (clusters(3000, 300), 0.01, 10),
    }
    heading("While another process uses one core", "problem", "ours, ms", "slower by", "SVC, ms", "slower by")
    for name, (data, gamma, C) in cases.items():
        fits = [partial(model.fit, *data) for model in (SVM(RBF(gamma), C), svm.SVC(gamma=gamma, C=C))]
        alone = in_turns(fits[0], fits[1], budget=6)
        with busy_process():
            busy = in_turns(fits[0], fits[1], budget=6)
        row(name, ms(busy[0]), f"{busy[0] / alone[0]:.2f}×", ms(busy[1]), f"{busy[1] / alone[1]:.2f}×")


def clean_blobs() -> None:
    gammas = (10, 30, 100, 300, 1000, 10000)
    heading("Seconds for 10,000 points, C = 1", "data", *(f"γ = {gamma}" for gamma in gammas))
    all_seconds = []
    for name in ("separable", "row", "xor"):
        generator = GENERATORS[name]
        data = generator.sample(10_000, generator.noise, seed=0)
        seconds = [median_seconds(partial(SVM(RBF(gamma)).fit, *data), most=1) for gamma in gammas]
        row(generator.title, *(f"{value:.2f}" for value in seconds))
        all_seconds += seconds
    verdict("Longest time", max(all_seconds), FULL_SECONDS, at_most=True)


def main() -> None:
    parts = chosen_parts(
        __doc__, classes=many_classes, free=many_free_points, busy=busy_core, blobs=clean_blobs
    )
    warm_up()
    for part in parts:
        part()


if __name__ == "__main__":
    main()
