"""The explicit features of (γ⟨x, z⟩ + c)^degree, for any degree and dimension.

By the multinomial theorem there is one feature per monomial x^e, with the coefficient
√(degree! / (e₁!·…·e_d!·r!)·γ^|e|·c^r), where r = degree − |e|. With c = 0 only r = 0 remains.
"""

import math
from functools import lru_cache
from itertools import combinations_with_replacement

import numpy as np

from core.arrays import Floats, Ints


def count(d: int, degree: int, homogeneous: bool) -> int:
    return math.comb(d + degree - homogeneous, degree)


@lru_cache(maxsize=64)
def _table(d: int, degree: int, homogeneous: bool) -> tuple[Ints, Floats]:
    totals = [degree] if homogeneous else range(degree + 1)
    picks = (pick for total in totals for pick in combinations_with_replacement(range(d), total))
    powers = [[pick.count(column) for column in range(d)] for pick in picks]
    ways = [math.factorial(degree) / math.prod(map(math.factorial, [*e, degree - sum(e)])) for e in powers]
    return np.array(powers, np.int64), np.array(ways)


@lru_cache(maxsize=64)
def expansion(d: int, degree: int, gamma: float, offset: float) -> tuple[Ints, Floats]:
    """Each feature's exponents and its coefficient, lowest degree first. Callers share the arrays."""
    powers, ways = _table(d, degree, offset == 0)
    total = powers.sum(axis=1)
    return powers, np.sqrt(ways * gamma**total * offset ** (degree - total))


def features(X: Floats, degree: int, gamma: float, offset: float) -> Floats:
    powers, coefficients = expansion(X.shape[1], degree, gamma, offset)
    ladder = np.empty((degree + 1, *X.T.shape))
    ladder[0], ladder[1] = 1.0, X.T
    for power in range(1, degree):
        np.multiply(ladder[power], ladder[1], ladder[power + 1])
    phi = ladder[:, 0].take(powers[:, 0], axis=0)
    phi *= coefficients[:, None]
    for column in range(1, X.shape[1]):
        phi *= ladder[:, column].take(powers[:, column], axis=0)
    return phi.T
