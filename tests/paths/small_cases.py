"""Seeded puzzles small enough for the plain twin: maps, graphs, arcs, all pairs, every clue."""

import random
from itertools import combinations

from cluewise.paths import (
    AllOf,
    AtLeast,
    AtMost,
    Avoids,
    Exactly,
    Graph,
    Map,
    Paths,
    Shortest,
    Through,
    VisitsAll,
)
from cluewise.paths.engines import listing


def small_puzzle(seed):
    rng = random.Random(seed)
    if rng.random() < 0.55:
        height, width = rng.randint(1, 4), rng.randint(2, 5)
        rows = ["".join(rng.choices(".#", (4, 1), k=width)) for _ in range(height)]
        board = Map((".." + rows[0][2:], *rows[1:]))
    else:
        names = "abcdefg"[: rng.randint(2, 7)]
        pairs = [pair for pair in combinations(names, 2) if rng.random() < 0.45]
        arcs = [pair[:: rng.choice((1, -1))] for pair in pairs[:: rng.choice((1, 2))]]
        is_directed = rng.random() < 0.4
        board = Graph.of(pairs[1::2], arcs, names) if is_directed else Graph.of(pairs, (), names)
    places = list(board)
    ends = rng.sample(places, 2) if rng.random() < 0.95 else places[:1] * 2
    if isinstance(board, Graph) and rng.random() < 0.25:
        ends = None, None
    return Paths(board, *ends).given(*(_clue(rng, places) for _ in range(rng.randint(0, 3))))


def _clue(rng, places):
    if rng.random() < 0.1:
        return AllOf((_clue(rng, places), _clue(rng, places)))
    moves, place = rng.randint(0, len(places)), rng.choice(places)
    by_length = [Shortest(), VisitsAll(), AtMost(moves), AtLeast(moves // 2), Exactly(moves)]
    return rng.choice([*by_length, *[Through(place), Avoids(place)] * 2])


def listed(puzzle, stated=None):
    """The paths by the plain twin, under some of the puzzle's clues, or all of them."""
    clues = [clue.clue for clue in (puzzle.stated if stated is None else stated)]
    return listing.solutions(puzzle.board, puzzle.start, puzzle.target, clues)
