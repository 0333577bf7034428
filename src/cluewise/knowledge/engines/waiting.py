"""Waiting for work that has steps which cannot be interrupted, as oxidd's operations cannot."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from cluewise.core.budget import Budget

T = TypeVar("T")

_SECONDS_BETWEEN_CHECKS = 0.1


def abandonable(work: Callable[[], T], budget: Budget) -> T:
    """`work()`, done on another thread, so that a timeout or Ctrl-C ends the wait at once.

    Abandoned work finishes the step that it is in, and stops when it next checks the budget.
    Python waits for that before it exits: a daemon thread would crash on its way out of oxidd.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    thread = ThreadPoolExecutor(1)
    try:
        outcome = thread.submit(work)
        while not wait([outcome], _SECONDS_BETWEEN_CHECKS).done:
            budget.check()
    except KeyboardInterrupt:
        budget.cancel()
        raise
    finally:
        thread.shutdown(wait=False)
    return outcome.result()
