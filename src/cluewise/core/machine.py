"""What this machine has to offer: cores and memory, within any container's or shell's caps."""

from __future__ import annotations

import os
import re
import sys

_ASSUMED_MEMORY = 8 * 10**9  # where the system does not say
_CONTAINER_CAPS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def cores() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def free_memory() -> int:
    """How many more bytes this process can expect to get."""
    caps = [_physical_memory()]
    caps += [int(cap) for path in _CONTAINER_CAPS if (cap := _read(path).strip()).isdigit()]
    if sys.platform != "win32":
        import resource

        address_space, _ = resource.getrlimit(resource.RLIMIT_AS)
        if address_space != resource.RLIM_INFINITY:
            caps.append(max(address_space - _process_memory()[0], 0))
    return min(caps)


def memory_in_use() -> int:
    """This process's resident bytes, or 0 where the system does not say."""
    return _process_memory()[1]


def _physical_memory() -> int:
    if available := re.search(r"MemAvailable:\s*(\d+) kB", _read("/proc/meminfo")):
        return int(available[1]) * 1024
    try:
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    except (AttributeError, ValueError, OSError):
        return _ASSUMED_MEMORY


def _process_memory() -> tuple[int, int]:
    """Mapped and resident bytes."""
    pages = _read("/proc/self/statm").split()
    if not pages:
        return 0, 0
    page = os.sysconf("SC_PAGE_SIZE")
    return int(pages[0]) * page, int(pages[1]) * page


def _read(path: str) -> str:
    try:
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123 (pathlib slows the start)
            return file.read().decode()
    except OSError:
        return ""
