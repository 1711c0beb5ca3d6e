"""Spreads a long computation over several requests, so that a view's figure fills in bit by bit.

A view splits its work into jobs. Each request runs jobs for a short time, and caches their results. If jobs
remain, `context.has_more_to_compute` makes the page send the request again. Nothing runs between requests, so
an edit of the scene cancels the computation simply by asking for other jobs.
"""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from explorer.cache import Cache
from explorer.scene.protocol.blocks import Block
from explorer.scene.protocol.reactions import Reaction
from explorer.ui.blocks import note, row
from explorer.ui.controls import button
from explorer.views.context import Context

SECONDS_PER_REQUEST = 0.25
"""A request starts no further job after this time. A job that has started runs to its end."""

T = TypeVar("T")


@dataclass(frozen=True)
class Job(Generic[T]):
    """One piece of a long computation."""

    key: Hashable  # under which its result is cached
    compute: Callable[[], T]


def run_jobs(
    context: Context, cache: Cache[T], jobs: Sequence[Job[T]], is_complete: Callable[[T], bool]
) -> list[T | None]:
    """Run as many jobs as this request has time for. Return each job's result, or None if it has to wait.

    A result can be incomplete, for example because a fit ran out of time. Such a result is cached only for
    the present attempt. So the computation ends, but "Try again" starts a new attempt and repeats the job.
    """
    attempt = context.state.attempt
    deadline = time.perf_counter() + SECONDS_PER_REQUEST
    results = []
    for job in jobs:
        key_for_this_attempt = (job.key, attempt)
        result = cache.get(job.key)
        if result is None:
            result = cache.get(key_for_this_attempt)
        if result is None and time.perf_counter() < deadline:
            result = job.compute()
            cache.put(job.key if is_complete(result) else key_for_this_attempt, result)
        if result is None:
            context.has_more_to_compute = True
        results.append(result)
    return results


def gap_notice(context: Context, has_gaps: bool) -> Block | None:
    """Return a note on why a figure has gaps, with a "Try again" button. While jobs remain, there is none."""
    if context.has_more_to_compute or not has_gaps:
        return None
    reason = note("A gap means that the fit failed there: no hard margin, an overflow, or too little time.")
    next_attempt = context.state_with(attempt=context.state.attempt + 1)
    return row(reason, button("Try again", on_press=lambda: Reaction(state=next_attempt)))
