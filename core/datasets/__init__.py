"""The built-in data: generators of random points in the plane, and four small real data sets."""

from core.datasets.bundled import (
    BUNDLED_TITLES,
    MESSAGES_NOTICE,
    NUMERIC_TITLES,
    BundledData,
    load_bundled,
    read_messages,
)
from core.datasets.generators import GENERATORS, DataGenerator, Task

__all__ = [
    "BUNDLED_TITLES",
    "GENERATORS",
    "MESSAGES_NOTICE",
    "NUMERIC_TITLES",
    "BundledData",
    "DataGenerator",
    "Task",
    "load_bundled",
    "read_messages",
]
