"""Where rooms live: Dash's shared storage, in the server's own memory or in Redis."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from dash import BaseSharedStorage, LocalSharedStorage, RedisSharedStorage, SharedStorageError

from core.errors import InputError

SETTING = "SVM_EXPLORER_REDIS"
BUFFER = 2048  # letters; a few seconds of a full room. Phones repeat what has not arrived
PATIENCE, REST = 1.0, 2.0  # seconds


class Away(InputError):
    """The storage does not answer."""


class Storage:
    """It is not touched until the first class starts."""

    def __init__(self, namespace: str | None = None) -> None:
        """Without Redis, the processes on one machine that have the same `namespace` share their rooms."""
        self._url, self._namespace = os.environ.get(SETTING, "").strip(), namespace
        self._failures: tuple[type[Exception], ...] = (SharedStorageError, OSError)
        self._resting_until = 0.0

    @cached_property
    def _backend(self) -> BaseSharedStorage:
        if not self._url:
            return LocalSharedStorage(self._namespace, BUFFER)
        import redis

        self._failures += (redis.RedisError,)
        try:
            client = redis.Redis.from_url(self._url, socket_timeout=PATIENCE, socket_connect_timeout=PATIENCE)
        except ValueError:
            raise Away(f"{SETTING} must be an address such as redis://127.0.0.1:6379.") from None
        return RedisSharedStorage(client=client, key_prefix="svm-explorer", buffer_size=BUFFER)

    @contextmanager
    def reached(self) -> Iterator[BaseSharedStorage]:
        """After a failure one request at a time tries again, or waiting phones would take all threads."""
        away = f"{'Redis' if self._url else 'The class’s storage'} is not answering, so the class is paused."
        if time.monotonic() < self._resting_until:
            raise Away(away)
        if is_retry := bool(self._resting_until):
            self._resting_until = time.monotonic() + REST
        try:
            yield self._backend
        except self._failures:
            self._resting_until, is_retry = time.monotonic() + REST, False
            raise Away(away) from None
        finally:
            if is_retry:
                self._resting_until = 0.0
