"""The one way that the project compiles a loop. Importing this loads Numba, so do it late."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compile on first use, release the interpreter's lock while running, and cache on disk."""
    try:
        compiled = numba.njit(cache=True, nogil=True)(function)
    except RuntimeError:  # no folder is writable: compile again in each process
        compiled = numba.njit(nogil=True)(function)
    return cast(Function, compiled)
