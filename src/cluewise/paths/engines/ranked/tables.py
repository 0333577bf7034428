"""A cell's rules, turned into batches of addresses for the compiled loop.

Words are cut near the middle, so that the cell and its neighbour lie in one half: the *near* half.
A rule rewrites that half, and at most one bracket of the *far* half. So the near halves that have
the same state at the cut, and ask the same of the far half, make one batch with all the far halves
of that state. A batch is two short lists, and stands for every sum of one offset from each.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from cluewise.paths.engines.ranked import words as symbols
from cluewise.paths.engines.ranked.rules import Kind, Operation, Rule, rules_for
from cluewise.paths.engines.ranked.sweep import SIDE_BY_SIDE, Batch
from cluewise.paths.engines.ranked.words import Halves, Numbers, Ranking, Words, closers, openers

_COUNTS_PER_TILE = 2**14  # they stay in the core's cache while each rule has its turn at them
_WORDS_PER_RULE = 3


class _Change(NamedTuple):
    """The far half's bracket at `level` becomes `symbol`. EMPTY stands for no change."""

    symbol: int = symbols.EMPTY
    level: int = 0


class _Shape(NamedTuple):
    """What rules must share to share a batch: the operation and each word's first state."""

    operation: Operation
    starts: tuple[int, ...]


class _Rules(NamedTuple):
    """A cell's rules as arrays, with one entry for each rule."""

    shapes: list[_Shape]  # the distinct ones, in order
    shape: Numbers
    pattern: Words  # of the first word, with a full cell as an empty one
    windows: Words  # [word, rule, position]
    starts: Numbers  # [word, rule]
    bases: Numbers  # [word, rule]: where that word's part of the array begins
    bracket: Numbers  # the position whose partner changes
    symbol: Numbers  # what the partner becomes, or EMPTY


class Tables:
    """Makes batches, and keeps the one list of offsets into which they all point."""

    def __init__(self, ranking: Ranking) -> None:
        self._ranking = ranking
        self._pieces: list[Numbers] = []
        self._length = 0
        self._halves = cache(ranking.halves)
        self._rules = cache(self._tabulate)
        self._far_offsets = cache(self._store_far_offsets)
        self._zero = self._store(np.zeros(1, np.int64))

    def offsets(self) -> Numbers:
        return np.concatenate(self._pieces)

    def single_addition(self, source: int, destination: int) -> Batch:
        """A batch that adds one count to another."""
        at = self._store(np.array([source, destination]))
        return Batch(Operation.ADD, 1, at, at + 1, at, 1, self._zero, self._zero, self._zero)

    def batches(self, kind: Kind, column: int, marks: int) -> list[Batch]:
        """In order, the batches of one cell, for words that have so many marks before it."""
        middle = self._ranking.width // 2
        in_prefix = column < middle
        cut = middle + in_prefix
        prefixes, suffixes = self._halves(marks, cut)
        near, far = (prefixes, suffixes) if in_prefix else (suffixes, prefixes)
        rules = self._rules(kind, column == self._ranking.width - 1, marks)
        keys, offsets = self._apply(rules, near, column if in_prefix else column - cut)
        stored = [self._store(row) for row in offsets]
        with_state = cache(far.with_state)

        tiles = []
        for (state, shape, symbol, level), rows in _runs(keys):
            operation, starts = rules.shapes[shape]
            changes = (_Change(), _Change(symbol, level), _Change())
            others = with_state(state)
            near_at = [at + rows.start for at in stored]
            far_at = [
                self._far_offsets(marks, cut, None if in_prefix else start, change) + others.start
                for start, change in zip(starts, changes, strict=True)
            ]
            if in_prefix:
                outer = len(rows), *near_at
                inner = len(others), *(far_at if symbol else [SIDE_BY_SIDE] * _WORDS_PER_RULE)
            else:
                outer, inner = (len(others), *far_at), (len(rows), *near_at)
            size = max(_COUNTS_PER_TILE // self._ranking.endings(state), 1)
            for tile, batch in enumerate(Batch(operation, *outer, *inner).tiles(size)):
                # A rule that leaves the far half alone stays within its state, and if the far half
                # is the prefix, within its tile. The others reach further, so they wait.
                tiles.append(((symbol > 0, state, 0 if in_prefix else tile, shape), batch))
        tiles.sort(key=lambda tile: tile[0])
        return [batch for _, batch in tiles]

    def _apply(self, rules: _Rules, near: Halves, position: int) -> tuple[Numbers, Numbers]:
        """One column for each near half and rule that fits it, in two arrays sorted alike.

        The rows of the first are the state at the cut, the rule's shape, and the symbol and level
        of the far half's change. Those of the second are the offsets of the rule's words.
        """
        window = slice(position, position + rules.pattern.shape[1])
        half, rule = np.nonzero((near.words[:, None, window] == rules.pattern).all(axis=2))
        words = np.repeat(near.words[None, half], _WORDS_PER_RULE, axis=0)
        words[:, :, window] = rules.windows[:, rule]

        symbol, bracket = rules.symbol[rule], position + rules.bracket[rule]
        before, after = near.heights[half, bracket], near.heights[half, bracket + 1]
        level, heights = np.minimum(before, after).astype(np.int64), near.heights[half]
        partner = np.where(
            before < after, closers(heights, bracket, level), openers(heights, bracket, level)
        )
        is_near = (symbol != symbols.EMPTY) & (partner >= 0)
        words[1, is_near, partner[is_near]] = symbol[is_near]
        symbol[is_near] = symbols.EMPTY
        level[symbol == symbols.EMPTY] = 0

        offsets = self._ranking.offsets(words, rules.starts[:, rule] if near.are_prefixes else None)
        # No path makes a mark deeper than the ranking allows, so those words have no count to lose.
        too_deep = (offsets[1] < 0) | ((symbol == symbols.MARK) & (level > self._ranking.depth))
        keys = np.array([near.states[half], rules.shape[rule], symbol, level])
        order = np.lexsort(keys)
        order = order[~too_deep[order]]
        return keys[:, order], (offsets + rules.bases[:, rule])[:, order]

    def _store_far_offsets(self, marks: int, cut: int, start: int | None, change: _Change) -> int:
        """Those of all the prefixes, begun in `start`, or with None, of all the suffixes."""
        far = self._halves(marks, cut)[start is None]
        words = far.words.copy()
        if change.symbol != symbols.EMPTY:
            if far.are_prefixes:
                partner = openers(far.heights, cut, change.level)
            else:
                partner = closers(far.heights, 0, change.level)
            words[partner >= 0, partner[partner >= 0]] = change.symbol
        return self._store(self._ranking.offsets(words, start))

    def _tabulate(self, kind: Kind, in_last_column: bool, marks: int) -> _Rules:
        def padded(rule: Rule) -> tuple[str, ...]:
            return (*rule.words, *rule.words[:1] * (_WORDS_PER_RULE - len(rule.words)))

        def marks_of(index: int) -> int:
            return marks + (kind is Kind.TERMINAL and index == 1)

        ranking, rules = self._ranking, rules_for(kind, in_last_column)
        windows = np.array(
            [[list(map(symbols.SYMBOLS.index, word)) for word in padded(rule)] for rule in rules],
            np.int8,
        ).swapaxes(0, 1)
        has_full_cell = (windows == symbols.FULL).any(axis=2)
        whole, shorter = (
            np.array([[ranking.start(marks_of(i), full)] for i in range(_WORDS_PER_RULE)])
            for full in (False, True)
        )
        starts = np.where(has_full_cell, shorter, whole)
        shapes = [
            _Shape(rule.operation, tuple(states))
            for rule, states in zip(rules, starts.T.tolist(), strict=True)
        ]
        distinct = list(dict.fromkeys(shapes))
        partners = [rule.partner or (0, ".") for rule in rules]
        return _Rules(
            shapes=distinct,
            shape=np.array([distinct.index(shape) for shape in shapes]),
            pattern=np.where(windows[0] == symbols.FULL, symbols.EMPTY, windows[0]),
            windows=windows,
            starts=starts,
            bases=has_full_cell * np.array([[ranking.endings(state)] for (state,) in whole]),
            bracket=np.array([position for position, _ in partners]),
            symbol=np.array([symbols.SYMBOLS.index(symbol) for _, symbol in partners]),
        )

    def _store(self, offsets: Numbers) -> int:
        self._pieces.append(offsets)
        self._length += len(offsets)
        return self._length - len(offsets)


def _runs(keys: Numbers) -> Iterator[tuple[list[int], range]]:
    """Each run of equal columns, with where it lies."""
    firsts = np.flatnonzero(np.diff(keys, prepend=-1).any(axis=0))
    spans = pairwise([*firsts.tolist(), keys.shape[1]])
    return zip(keys[:, firsts].T.tolist(), (range(*span) for span in spans), strict=True)
