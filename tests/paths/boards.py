"""Small random puzzles, and a way to run a sweep to its end."""

import random

from cluewise.paths import (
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


def random_map(rng, height, width, walls):
    rows = ("".join(rng.choices(".#", (1 - walls, walls), k=width)) for _ in range(height))
    return Map(tuple(rows))


def random_graph(rng):
    size, density, one_way = rng.randint(2, 7), rng.uniform(0.3, 1), rng.choice((0, 0, 0.5, 1))
    edges, arcs = [], []
    for tail in range(size):
        for head in range(tail):
            if rng.random() < density:
                (arcs if rng.random() < one_way else edges).append(rng.sample((tail, head), 2))
    return Graph.of(edges, arcs, range(size))


def random_clue(rng, board):
    vertex, moves = rng.choice(list(board)), rng.randint(0, len(board))
    clues = [Shortest(), VisitsAll(), AtMost(moves), AtLeast(moves), Exactly(moves)]
    return rng.choice([*clues, AtMost(moves), Through(vertex), Through(vertex), Avoids(vertex)])


def random_puzzle(seed):
    """A map or a graph, one pair or all pairs, with up to three clues."""
    rng = random.Random(seed)
    board = Map(("#",))
    while len(board) < 2:
        shape = rng.randint(1, 4), rng.randint(2, 4), rng.choice((0, 0.1, 0.25))
        board = random_map(rng, *shape) if rng.random() < 0.5 else random_graph(rng)
    all_pairs = len(board) < 10 and rng.random() < 0.25
    ends = (None, None) if all_pairs else rng.sample(list(board), 2)
    if rng.random() < 0.03:
        ends = ends[0], ends[0]
    clues = [random_clue(rng, board) for _ in range(rng.choice((0, 1, 1, 1, 2, 2, 3)))]
    return Paths(board, *ends).given(*clues)


def listed(puzzle):
    return listing.solutions(puzzle.board, puzzle.start, puzzle.target, puzzle.clues)


def finish(sweep):
    while True:
        try:
            next(sweep)
        except StopIteration as end:
            return end.value
