"""Long computations, a slice per request. An edit cancels one simply by asking for something else."""

import time
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from explorer.cache import Cache
from explorer.ui.blocks import Block, button, note, row
from explorer.views.context import Context

SLICE_SECONDS = 0.25
T = TypeVar("T")


def in_slices(
    context: Context,
    memo: Cache[T],
    jobs: Sequence[tuple[Hashable, Callable[[], T]]],
    whole: Callable[[T], bool],
) -> list[T | None]:
    """Each job's result, or None before its turn. Results that are not `whole` can be tried again."""
    attempt = context.memo = int(context.memo or 0) + ("retry" in context.changed)
    deadline, results = time.perf_counter() + SLICE_SECONDS, []
    for key, compute in jobs:
        result = memo.get(key) if memo.get(key) is not None else memo.get((key, attempt))
        if result is None and time.perf_counter() < deadline:
            result = compute()
            memo.put(key if whole(result) else (key, attempt), result)
        context.again |= result is None
        results.append(result)
    return results


def gaps(context: Context, any_gaps: bool) -> Block:
    if context.again or not any_gaps:
        return None
    reason = note("In the gaps no optimum was found: no hard margin, an overflow, or not in time.")
    return row(reason, button("Try again", action="tell", value="retry=1"))
