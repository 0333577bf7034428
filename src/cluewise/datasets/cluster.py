"""A Dask cluster as a plain executor. Dask is the optional extra `cluster`."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from typing import Any, NamedTuple

from cluewise.core.errors import InputError, LimitError

_SECONDS_TO_CONNECT = 10


class Cluster(NamedTuple):
    """Where to send work, and how many tasks it could run at once when it was reached."""

    executor: Executor
    workers: int


@contextmanager
def connect(address: str, seconds: float = _SECONDS_TO_CONNECT) -> Iterator[Cluster]:
    """Reach the scheduler at `address`, and wait up to `seconds` for it to have a worker."""
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise InputError("--scheduler needs Dask: install cluewise's extra [cluster]") from None
    try:
        client: Any = Client(address, timeout=seconds, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=seconds)
        except TimeoutError:
            raise InputError(f"the scheduler at {address} has no workers") from None
        try:
            # Without pure=False, Dask would hash every task's arguments and keep its result.
            yield Cluster(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (KilledWorker, CancelledError) as error:
            raise LimitError(f"the cluster at {address} dropped the work: {error}") from None
