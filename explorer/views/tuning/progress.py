"""Long computations, a slice per request. An edit cancels one simply by asking for something else."""

import time
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from explorer.cache import Cache
from explorer.scene.protocol.blocks import Block
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import note, row
from explorer.ui.controls import button
from explorer.views.context import Context

SLICE_SECONDS = 0.25
T = TypeVar("T")


def in_slices(
    context: Context,
    cache: Cache[T],
    jobs: Sequence[tuple[Hashable, Callable[[], T]]],
    whole: Callable[[T], bool],
) -> list[T | None]:
    """Each job's result, or None before its turn. Results that are not `whole` can be tried again."""
    attempt = context.state.attempt
    deadline, results = time.perf_counter() + SLICE_SECONDS, []
    for key, compute in jobs:
        result = cache.get(key) if cache.get(key) is not None else cache.get((key, attempt))
        if result is None and time.perf_counter() < deadline:
            result = compute()
            cache.put(key if whole(result) else (key, attempt), result)
        context.again |= result is None
        results.append(result)
    return results


def gaps(context: Context, any_gaps: bool) -> Block | None:
    if context.again or not any_gaps:
        return None
    reason = note("In the gaps no optimum was found: no hard margin, an overflow, or not in time.")
    retry = context.state_with(attempt=context.state.attempt + 1)
    return row(reason, button("Try again", on_press=lambda: Reaction(state=retry)))
