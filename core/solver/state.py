"""The multipliers, and what the KKT conditions say about them.

g_i = y_i p_i − Σ_j α_j y_j K_ij, the textbook's −E_i, is the gradient of the dual with respect to α_i y_i,
and also the b that would put point i exactly on its margin. A point whose α_i y_i can rise demands b ≥ g_i,
and one whose α_i y_i can fall demands b ≤ g_i. The multipliers are optimal when some b meets all demands.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.jit import argmax, jit

BLOCKED = -1e300
"""Added to a score, it takes the point out of a search for the maximum without a branch."""


class State(NamedTuple):
    y: Floats
    C: Floats
    alpha: Floats
    g: Floats
    rise: Floats  # 0 where α_i y_i can rise, else BLOCKED
    fall: Floats  # 0 where α_i y_i can fall, else BLOCKED
    score: Floats  # scratch


def empty_state(m: int) -> State:
    return State(*np.zeros((len(State._fields), m)))


@jit
def set_alpha(state: State, i: int, alpha: float) -> None:
    at_zero, at_C = alpha <= 0, alpha >= state.C[i]
    state.alpha[i] = 0.0 if at_zero else state.C[i] if at_C else alpha
    state.rise[i] = BLOCKED if (at_C if state.y[i] > 0 else at_zero) else 0.0
    state.fall[i] = BLOCKED if (at_zero if state.y[i] > 0 else at_C) else 0.0


@jit
def is_free(state: State, i: int) -> bool:
    return 0 < state.alpha[i] < state.C[i]


@jit
def room(state: State, i: int, direction: float) -> float:
    """How far α_i y_i can move in the direction of this sign."""
    return state.C[i] - state.alpha[i] if direction * state.y[i] > 0 else state.alpha[i]


@jit
def move(state: State, i: int, change: float) -> None:
    """Add `change` to α_i y_i. A move that uses up the room lands exactly on the bound."""
    if change == 0:
        return
    if abs(change) >= room(state, i, change) * (1 - 1e-15):
        set_alpha(state, i, state.C[i] if change * state.y[i] > 0 else 0.0)
    else:
        set_alpha(state, i, state.alpha[i] + change * state.y[i])


@jit
def highest_demand(state: State) -> int:
    """The point that sets the lower end of the interval for b."""
    for i in range(len(state.g)):
        state.score[i] = state.g[i] + state.rise[i]
    return argmax(state.score)


@jit
def b_interval(state: State) -> tuple[float, float]:
    """The least and the greatest b that the KKT conditions allow. They cross until α is optimal."""
    i = highest_demand(state)
    low = state.score[i]
    for j in range(len(state.g)):
        state.score[j] = state.fall[j] - state.g[j]
    return low, -state.score[argmax(state.score)]


@jit
def best_b(state: State) -> tuple[float, int]:
    """b from the free points, or the middle of its interval if there are none; and how many there are."""
    total, free = 0.0, 0
    for i in range(len(state.g)):
        if is_free(state, i):
            total, free = total + state.g[i], free + 1
    if free:
        return total / free, free
    low, high = b_interval(state)
    return (low + high) / 2, 0


@jit
def violation(state: State, i: int, b: float) -> float:
    """By how much b misses point i's demand; negative if it meets it with room to spare."""
    return max(state.g[i] - b + state.rise[i], b - state.g[i] + state.fall[i])


@jit
def negligible(largest_alpha: float, largest_K: float) -> float:
    """A change of α that is rounding beside the largest multiplier, and also too small to show in f."""
    return min(1e-12 * largest_alpha, 1e-9 / max(largest_K, 1e-300))


@jit
def settle(state: State, largest: float) -> tuple[float, float, float]:
    """Put multipliers that only rounding keeps off a bound onto it. `largest` is the largest K_ii.

    Returns b, how far b may move either way, and the largest violation of the KKT conditions.
    """
    near = negligible(state.alpha[argmax(state.alpha)], largest)
    for i in range(len(state.g)):
        if state.alpha[i] <= min(near, state.C[i] / 2):  # a tiny weight puts both bounds near
            set_alpha(state, i, 0.0)
        elif state.alpha[i] >= state.C[i] - near:
            set_alpha(state, i, state.C[i])
    b, free = best_b(state)
    low, high = b_interval(state)
    return b, 0.0 if free else max(high - low, 0.0) / 2, max(low - b, b - high, 0.0)
