"""What the benchmarks share: timing, peak memory, tables, and the choice of sections."""

import math
import multiprocessing
import resource
import statistics
import sys
import time
from importlib.metadata import version


def timed(work, *, repeats=5, enough=2.0):
    """(result, least wall seconds) over `repeats` calls, or fewer once `enough` seconds are spent.

    The caller warms `work` up first where the figure is to be a warm one.
    """
    times = []
    while len(times) < repeats and sum(times) < enough:
        started = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - started)
    return result, min(times)


def apart(function, *arguments, timeout=None):
    """(result, peak bytes) of a module-level function, called in a fresh process.

    The peak is the whole process's, the interpreter and its imports included. After `timeout`
    seconds the process is killed and both are None.
    """
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        try:
            return pool.apply_async(_with_peak, (function, arguments)).get(timeout)
        except multiprocessing.TimeoutError:
            return None, None


def _with_peak(function, arguments):
    result = function(*arguments)
    try:  # ru_maxrss would inherit the parent's peak on Linux
        with open("/proc/self/status") as status:  # noqa: PTH123
            return result, next(int(row.split()[1]) * 1024 for row in status if "VmHWM" in row)
    except OSError:
        return result, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def agree(ours, theirs, what):
    """Stop unless both sides gave the same result: a fast wrong answer is no figure."""
    if ours != theirs:
        sys.exit(f"{what}: {ours} is not {theirs}")


def geometric_mean(ratios):
    return statistics.geometric_mean(ratios) if ratios else math.nan


def seconds(value):
    if value is None:
        return "unfinished"
    return f"{value * 1000:.3g} ms" if value < 0.9995 else f"{value:.3g} s"


def megabytes(size):
    return "-" if size is None else f"{size / 10**6:,.0f} MB"


def times(ratio):
    return f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.2g}x"


def table(title, header, rows, peers=()):
    """Print a Markdown table, each row as soon as it is ready. `peers` are package names."""
    versions = ", ".join(f"{peer} {version(peer)}" for peer in peers)
    print(f"\n### {title}" + (f" ({versions})" if versions else ""), end="\n\n")
    print("|", " | ".join(header), "|\n" + "|---" * len(header) + "|", flush=True)
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)


def run_sections(*usual, on_request=()):
    """Call the functions that the command line names, or else the usual ones.

    `name=VALUE` passes a value, such as a folder, to that section.
    """
    sections = {section.__name__: section for section in (*usual, *on_request)}
    for word in sys.argv[1:] or [section.__name__ for section in usual]:
        name, *values = word.split("=", 1)
        if name not in sections:
            sys.exit(f"there is no section {name!r}; choose from {', '.join(sections)}")
        sections[name](*values)
