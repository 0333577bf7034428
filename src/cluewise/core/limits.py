"""The sizes past which input is refused at once. docs/limits.md lists them for users."""

from __future__ import annotations

from dataclasses import dataclass

from cluewise.core.errors import LimitError


@dataclass(frozen=True)
class Limit:
    """The most of something that is accepted. Each family keeps its own in its `limits` module."""

    most: int
    unit: str

    def enforce(self, size: int, line: int | None = None) -> None:
        """Raise `LimitError`, naming this limit, if `size` is past it."""
        if size > self.most:
            raise LimitError(f"this is past the limit of {self.most:,} {self.unit}", line=line)


FILE_SIZE = Limit(32 * 2**20, "bytes in a puzzle")
LINE_LENGTH = Limit(16 * 2**20, "characters in a line")
LINES = Limit(5_000_000, "lines in a puzzle")  # each costs a hundred bytes, even a blank one
NESTING = Limit(1_000, "levels of nesting")
NUMBER_LENGTH = Limit(4_000, "digits in a written number")  # int() itself stops at 4,300
SAMPLES = Limit(10_000_000, "samples")
