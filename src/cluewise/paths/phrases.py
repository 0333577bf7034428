"""Routes, groups of cells and clue numbers as they appear in reasons and reports."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from cluewise.core.display import Block, Diagram
from cluewise.core.words import counted, listed
from cluewise.paths.model import Board, Cell, Map, Path, Vertex
from cluewise.paths.wording import name, noun

DIRECTIONS = {"right": (0, 1), "down": (1, 0), "left": (0, -1), "up": (-1, 0)}

_MOST_NAMED = 6
_MOST_SPELT = 40  # moves or vertices of one route
_MOST_ROWS, _MOST_LETTERS = 40, 120  # of a map that is shown in text


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def clues(numbers: Sequence[int]) -> str:
    """
    >>> clues([2]), clues([1, 3])
    ('clue 2', 'clues 1 and 3')
    """
    return f"clue{'s' * (len(numbers) > 1)} {listed(numbers)}"


def ends(board: Board, start: Vertex, target: Vertex) -> tuple[str, str]:
    """What to call the start and the target."""
    return ("S", "T") if isinstance(board, Map) else (name(start), name(target))


def places(board: Board, number: int) -> str:
    """
    >>> places(Map.open(2, 2), 3)
    '3 cells'
    """
    return counted(number, noun(board), noun(board, plural=True))


def several(board: Board, vertices: Sequence[Vertex], joiner: str = "and") -> str:
    """The names of a few vertices, or of the first few and how many more there are."""
    if len(vertices) <= _MOST_NAMED:
        return listed(map(name, vertices), joiner)
    more = f"{len(vertices) - 3:,} more {noun(board, plural=True)}"
    return listed([*map(name, vertices[:3]), more], joiner)


def direction(cell: Cell, following: Cell) -> str:
    """
    >>> direction((1, 1), (0, 1))
    'up'
    """
    shift = (following[0] - cell[0], following[1] - cell[1])
    return next(word for word, its_shift in DIRECTIONS.items() if shift == its_shift)


def route(board: Board, path: Path) -> str:
    """A path in brief: its moves on a map, and its vertices on a graph.

    >>> route(Map.open(2, 3), ((0, 0), (0, 1), (0, 2), (1, 2)))
    'RRD'
    """
    if not isinstance(board, Map) or len(path) == 1:
        words, joiner = [name(vertex) for vertex in path], " → "
    else:
        words, joiner = [direction(*move)[0].upper() for move in pairwise(path)], ""
        if len(words) > _MOST_SPELT:
            words, joiner = [f"{letter}{len(list(run))}" for letter, run in groupby(words)], " "
    if len(words) > _MOST_SPELT:
        words[_MOST_SPELT // 2 : -3] = ["..."]
    return joiner.join(words)


def sketch(board: Board, marks: Mapping[Vertex, str], title: str = "") -> tuple[Block, ...]:
    """The map with numbered rows and columns and some cells marked; nothing if it would not fit."""
    if not isinstance(board, Map) or board.height > _MOST_ROWS:
        return ()
    wide = max(map(len, [*marks.values(), str(board.width - 1)]))
    if (wide + 1) * board.width > _MOST_LETTERS:
        return ()

    def line(label: object, cells: Iterable[object]) -> str:
        margin = len(str(board.height - 1))
        return f"{label:>{margin}}  " + " ".join(f"{cell:>{wide}}" for cell in cells)

    rows = (
        line(row, (marks.get((row, column), mark) for column, mark in enumerate(text)))
        for row, text in enumerate(board.rows)
    )
    return (Diagram((line("", range(board.width)), *rows), title),)
