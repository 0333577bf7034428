"""The plain twin: walk every path, and test each clue on it. Slow, and the specification."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations, permutations

from cluewise.paths.model import (
    AllOf,
    AtLeast,
    AtMost,
    Avoids,
    Board,
    Clue,
    Exactly,
    Path,
    Shortest,
    Through,
    Vertex,
    VisitsAll,
)


def paths_between(board: Board, start: Vertex, target: Vertex) -> list[Path]:
    """Every path from the start to the target, by backtracking."""

    def extend(path: Path) -> Iterator[Path]:
        if path[-1] == target:
            yield path
            return
        for vertex in board.successors(path[-1]):
            if vertex not in path:
                yield from extend((*path, vertex))

    return list(extend((start,))) if start in board else []


def holds(clue: Clue, path: Path, board: Board, distance: int) -> bool:
    """Whether the path satisfies the clue. `distance` is the least length between its ends."""
    match clue:
        case Shortest():
            return len(path) - 1 == distance
        case VisitsAll():
            return len(path) == len(board)
        case AtMost(moves):
            return len(path) - 1 <= moves
        case AtLeast(moves):
            return len(path) - 1 >= moves
        case Exactly(moves):
            return len(path) - 1 == moves
        case Through(vertex):
            return vertex in path
        case Avoids(vertex):
            return vertex not in path
        case AllOf(parts):
            return all(holds(part, path, board, distance) for part in parts)


def solutions(
    board: Board, start: Vertex | None, target: Vertex | None, clues: Iterable[Clue] = ()
) -> list[Path]:
    """The paths that satisfy every clue: between all pairs, if there is no start and target."""
    every_pair = permutations(board, 2) if board.directed else combinations(board, 2)
    everything = AllOf(tuple(clues))
    found: list[Path] = []
    for first, last in every_pair if start is None else [(start, target)]:
        paths = paths_between(board, first, last)
        distance = min((len(path) - 1 for path in paths), default=0)
        found += (path for path in paths if holds(everything, path, board, distance))
    return found
