"""Draws the variants of an exam. Each has one exercise of each kind, and no two share an exercise."""

import random
from collections import deque

from core.analysis.exercise import Exercise
from core.analysis.exercise_kinds import EXERCISE_GENERATORS

MAX_VARIANTS = 500
_VARIANTS_WITH_OTHER_SOLUTIONS = 40  # There are too few simple w and b for all 500 to differ.

Variant = tuple[Exercise, ...]


def _solution(exercise: Exercise) -> object:
    return exercise.w, exercise.b


def draw_variants(count: int, seed: int) -> list[Variant]:
    """Return this many variants. With the same seed, a larger count begins with the same ones."""
    rng = random.Random(seed)
    used: set[Exercise] = set()
    recent_solutions: deque[object] = deque(maxlen=_VARIANTS_WITH_OTHER_SOLUTIONS * len(EXERCISE_GENERATORS))
    variants = []
    for _ in range(count):
        exercises = []
        for generate in EXERCISE_GENERATORS.values():
            exercise = generate(rng.getrandbits(32))
            while exercise in used or _solution(exercise) in recent_solutions:
                exercise = generate(rng.getrandbits(32))
            used.add(exercise)
            recent_solutions.append(_solution(exercise))
            exercises.append(exercise)
        variants.append(tuple(exercises))
    return variants
