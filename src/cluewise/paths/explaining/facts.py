"""How a step's facts name things in JSON: all that the steps and their checker share."""

from __future__ import annotations

from dataclasses import astuple

from cluewise.paths.model import Avoids, Clue, Through, parts_of


def plain(value: object) -> object:
    """A vertex, or a sequence of them, as JSON data.

    >>> plain([(0, 1), "Oslo", 7])
    [[0, 1], 'Oslo', 7]
    """
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value if isinstance(value, str | int) else repr(value)


def plain_clue(clue: Clue) -> list[list[object]]:
    """Each demand as the name of its kind, followed by its vertex or its moves if it has any."""
    return [
        [
            type(part).__name__,
            *([plain(part.vertex)] if isinstance(part, Through | Avoids) else astuple(part)),
        ]
        for part in parts_of(clue)
    ]
