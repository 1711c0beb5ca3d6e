"""How often something may happen, counted in each process."""

import threading
import time
from collections.abc import Hashable

from cachetools import LRUCache


class Throttle:
    """Each key has a stock of `burst` turns, which refills by `rate` a second."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst = rate, burst
        self._stocks: LRUCache[Hashable, tuple[float, float]] = LRUCache(20_000)
        self._lock = threading.Lock()

    def allows(self, key: Hashable, takes: int = 1) -> bool:
        """Whether a turn is left. With `takes` = 0 it only looks."""
        with self._lock:
            now = time.monotonic()
            stock, then = self._stocks.get(key, (self._burst, now))
            stock = min(stock + (now - then) * self._rate, self._burst)
            self._stocks[key] = (stock - takes * (stock >= 1), now)
            return stock >= 1
