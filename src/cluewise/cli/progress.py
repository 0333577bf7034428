"""A progress line on the terminal, for work that turns out to take more than a second."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from cluewise.core.budget import Progress

_SECONDS_BEFORE_SHOWING = 1.0
_SECONDS_BETWEEN_FRAMES = 0.2


@contextmanager
def watching(wanted: bool = True) -> Iterator[Callable[[Progress], None] | None]:
    """Yield a budget's `progress` callback, or None where standard error is no terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield None
        return
    line = _ProgressLine()
    thread = threading.Thread(target=line.draw_until_finished, daemon=True)
    thread.start()
    try:
        yield line.update
    finally:
        line.finished.set()
        thread.join()


class _ProgressLine:
    """Engines only store their latest report here; a thread of its own does the drawing."""

    def __init__(self) -> None:
        self.finished = threading.Event()
        self._latest = self._first = Progress("working")
        self._first_at = time.monotonic()

    def update(self, progress: Progress) -> None:
        if progress.total != self._latest.total or progress.done < self._latest.done:
            self._first, self._first_at = progress, time.monotonic()
        self._latest = progress

    def _time_left(self) -> str:
        """From the pace since this task's first report, so resumed work does not flatter it."""
        latest, gained = self._latest, self._latest.done - self._first.done
        if not latest.total or gained <= 0:
            return ""
        seconds = (time.monotonic() - self._first_at) * (latest.total - latest.done) / gained
        return f"about {timedelta(seconds=round(min(max(seconds, 0), 10**12)))} left"

    def draw_until_finished(self) -> None:
        if self.finished.wait(_SECONDS_BEFORE_SHOWING):
            return
        from rich import progress
        from rich.console import Console

        with progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(bar_width=20),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.fields[left]}"),
            console=Console(stderr=True),
            transient=True,
            auto_refresh=False,
            redirect_stdout=False,
            redirect_stderr=False,
        ) as bar:
            task = bar.add_task("", total=None, left="")
            while not self.finished.is_set():
                latest = self._latest
                bar.tasks[0].total = latest.total  # `update` cannot set it back to None
                bar.update(
                    task, description=latest.task, completed=latest.done, left=self._time_left()
                )
                bar.refresh()
                self.finished.wait(_SECONDS_BETWEEN_FRAMES)
