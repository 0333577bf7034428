"""Clues and boards in English. Each clue is worded so that the reader takes it back unchanged."""

from __future__ import annotations

from cluewise.core.words import counted, digits, listed
from cluewise.paths.model import (
    AllOf,
    AtLeast,
    AtMost,
    Avoids,
    Board,
    Clue,
    Exactly,
    Map,
    Shortest,
    Through,
    Vertex,
    VisitsAll,
    parts_of,
)


def noun(board: Board, plural: bool = False) -> str:
    """What the board's places are called."""
    return (("cell", "cells") if isinstance(board, Map) else ("vertex", "vertices"))[plural]


def name(vertex: Vertex) -> str:
    """
    >>> name((2, 3)), name("Oslo")
    ('(2, 3)', 'Oslo')
    """
    return str(vertex)


def sentence(clue: Clue, board: Board) -> str:
    """
    >>> sentence(AllOf((AtMost(9), Avoids((1, 2)))), Map.open(3, 3))
    'The path has at most 9 moves and avoids (1, 2).'
    """
    return f"The path {predicate(clue, board)}."


def predicate(clue: Clue, board: Board) -> str:
    """What the clue says of a path, as in "passes through (2, 3)"."""
    match clue:
        case Shortest():
            return "is as short as possible"
        case VisitsAll():
            return f"visits every {noun(board)}"
        case AtMost(moves):
            return f"has at most {_moves(moves)}"
        case AtLeast(moves):
            return f"has at least {_moves(moves)}"
        case Exactly(moves):
            return f"has exactly {_moves(moves)}"
        case Through(vertex):
            return f"passes through {name(vertex)}"
        case Avoids(vertex):
            return f"avoids {name(vertex)}"
        case AllOf():
            return listed(predicate(part, board) for part in parts_of(clue)) or "is any path"


def size(board: Board) -> str:
    """
    >>> size(Map.open(3, 4))
    '3 rows and 4 columns'
    """
    if isinstance(board, Map):
        return f"{counted(board.height, 'row')} and {counted(board.width, 'column')}"
    return counted(len(board), "vertex", "vertices")


def not_on(board: Board, vertex: str) -> str:
    """Why the named cell or vertex cannot be meant."""
    if isinstance(board, Map):
        last = name((board.height - 1, board.width - 1))
        return f"{vertex} is not on the map: cells are (row, column), from (0, 0) to {last}"
    return f"the graph has no vertex {vertex}"


def _moves(moves: int) -> str:
    return f"{digits(moves)} move{'s' * (moves != 1)}"
