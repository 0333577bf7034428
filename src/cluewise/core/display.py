"""What a family wants shown, as data. The command and the page each render it in their own way."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    """Cells of plain text under a header."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    title: str = ""


@dataclass(frozen=True)
class Diagram:
    """Lines that need a fixed-width font and must not wrap, such as a map."""

    lines: tuple[str, ...]
    title: str = ""


Block = str | Table | Diagram
"""A `str` is a paragraph."""


def paragraphs(blocks: Iterable[Block]) -> list[str]:
    """Just the prose."""
    return [block for block in blocks if isinstance(block, str)]


@dataclass(frozen=True)
class Spot:
    """A cell of a picture that a front end can let the user point at.

    box: its left, top, width and height.
    claims: a label, and a sentence for `why_not`, for each thing that can be asked about it.
    """

    box: tuple[float, float, float, float]
    name: str
    claims: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True)
class Drawing:
    """A self-contained SVG picture, which notebooks show by themselves."""

    svg: str
    width: float
    height: float
    spots: tuple[Spot, ...] = ()

    def __str__(self) -> str:
        return self.svg

    def _repr_svg_(self) -> str:
        return self.svg
