"""Rows of K, computed when first asked for and kept in a store of bounded size."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.jit import jit
from core.kernels.program import Program, kernel_diagonal, kernel_row

DEFAULT_BYTES = 256 * 2**20


class Cache(NamedTuple):
    program: Program
    diagonal: Floats
    rows: Floats  # the slots; the last one is scratch
    slot: Ints  # per point, or −1
    owner: Ints  # per slot, or −1
    last_used: Ints  # per slot
    counters: Ints


CLOCK, FILLED, WORK, RELEASED = range(4)
"""Indices into `counters`. WORK counts multiplications, roughly, for all parts of the solver.

RELEASED is the slot that was last given back, or −1. Its `owner` is the one before it, and so on.
"""
CHEAP = 16  # coordinates or features up to which computing a row again costs less than fresh memory


def new_cache(program: Program, size: int = DEFAULT_BYTES) -> Cache:
    m = program.columns.shape[1]
    slots = min(m, max(2, size // (8 * m) - 1))
    diagonal = np.empty(m)
    kernel_diagonal(program, diagonal)
    books = np.full(m + 2 * slots, -1)
    slot, owner, last_used = books[:m], books[m : m + slots], books[m + slots :]
    return Cache(program, diagonal, np.empty((slots + 1, m)), slot, owner, last_used, np.array([0, 0, 0, -1]))


@jit
def fetch(cache: Cache, i: int) -> int:
    """The slot that holds row i. The least recently used row makes way, so the last two always stay."""
    slot = cache.slot[i]
    if slot < 0:
        slot = cache.counters[FILLED]
        if cache.counters[RELEASED] >= 0:
            slot = cache.counters[RELEASED]
            cache.counters[RELEASED] = cache.owner[slot]
        elif slot < len(cache.owner):
            cache.counters[FILLED] += 1
        else:
            slot = 0
            for other in range(len(cache.owner)):
                if cache.last_used[other] < cache.last_used[slot]:
                    slot = other
            cache.slot[cache.owner[slot]] = -1
        cache.slot[i], cache.owner[slot] = slot, i
        cache.counters[WORK] += kernel_row(cache.program, i, 0, cache.rows[slot])
    cache.counters[CLOCK] += 1
    cache.last_used[slot] = cache.counters[CLOCK]
    return slot


@jit
def release(cache: Cache, i: int) -> None:
    """Row i, which is in the store, is not likely to be needed again."""
    if len(cache.program.columns) <= CHEAP and len(cache.program.letters) == 0:
        slot, cache.slot[i] = cache.slot[i], -1
        cache.owner[slot], cache.counters[RELEASED] = cache.counters[RELEASED], slot


@jit
def peek(cache: Cache, i: int) -> int:
    """As `fetch`, for a row that is needed once: it is not kept, and is good until the next peek."""
    if cache.slot[i] >= 0:
        return cache.slot[i]
    scratch = len(cache.owner)
    cache.counters[WORK] += kernel_row(cache.program, i, 0, cache.rows[scratch])
    return scratch
