"""The compiled hash table that the frontier and the search both sweep through, layer by layer.

An engine supplies `Stage`s, which turn a range of states into their successors. Here equal
successors are merged and their counts added. A state is one row of words: its key, then a count
for each length in a window, each count in limbs. Limbs are digits in base 2^62, and one more is
added whenever a count outgrows them. With a modulus for the base, one limb holds a residue.
Row 0 gathers the paths that the layer finishes.
"""

from __future__ import annotations

from array import array
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from cluewise.core.budget import Budget
from cluewise.core.compiled import kernel
from cluewise.paths.engines.diagram import Layer
from cluewise.paths.model import Edge

Array = np.ndarray[Any, Any]

# What an engine notes of each successor. It keeps lengths up to CAP, and arises in WEIGHT ways.
# ROW is 0 if it finishes a path and otherwise UNPLACED, until it is merged.
SOURCE, CHOICE, MOVES, CAP, WEIGHT, ROW = range(6)
UNPLACED = -1
BATCH = 1 << 15  # successors at a time, so that they stay in the cache

_LIMB_BITS = 62
_SIZE, _LOW, _HIGH, _OVERFLOW = range(4)  # what merging keeps track of
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # 2^64 over the golden ratio
_HALF = np.uint64(32)
_LOWER_HALF = np.uint64(2**32 - 1)
_MOST_ROWS = 2**30  # rows are numbered in 32 bits


class States:
    """One layer. Column 0 of its counts is for length `base`; `low` to `high` are in use."""

    def __init__(self, words: int, base: int, top: int, limbs: int, capacity: int) -> None:
        self.words, self.base, self.limbs = words, base, limbs
        self.rows: Array = np.empty((capacity, words + (top - base + 1) * limbs), np.uint64)
        self.rows[0] = 0
        self.status = np.array([1, top, base, 0], np.int64)

    @property
    def size(self) -> int:
        return int(self.status[_SIZE])

    @property
    def low(self) -> int:
        return int(self.status[_LOW])

    @property
    def high(self) -> int:
        return int(self.status[_HIGH])

    def finished(self) -> Iterator[tuple[int, int]]:
        """The lengths and counts in row 0."""
        if self.rows[0].any():
            counts = self.rows[0, self.words :].reshape(-1, self.limbs).tolist()
            for length, limbs in enumerate(counts, start=self.base):
                yield length, sum(limb << _LIMB_BITS * place for place, limb in enumerate(limbs))


class Stage(NamedTuple):
    """How one layer gives the next.

    expand: for a layer and a range of its rows, the keys of the successors and the notes on them.
    chunk: how many rows to expand at once.
    moves: the fewest and most moves that a successor adds; both 0 if lengths are not told apart.
    effort: the nanoseconds that a successor takes, roughly.
    edges: the edges of each choice.
    """

    expand: Callable[[States, int, int], tuple[Array, Array]]
    chunk: int
    moves: tuple[int, int]
    effort: int
    edges: Sequence[tuple[Edge, ...]]


class Effort(NamedTuple):
    """What a sweep has just spent, by a measure that is the same on every run, and what it holds."""

    nanoseconds: int
    memory: int
    stage: int


Sweep = Generator[Effort, None, dict[int, int]]


def sweep(
    first: Array,
    stages: Iterable[Stage],
    most: int,
    budget: Budget,
    modulus: int | None = None,
    layers: list[Layer] | None = None,
) -> Sweep:
    """Count by length from the key `first`, pausing after each batch. Record in `layers`, if any."""
    states = States(len(first), 0, 0, 1, 2)
    states.rows[1], states.status[_SIZE] = [*first, np.uint64(1)], 2
    found: Counter[int] = Counter()
    with ThreadPoolExecutor(budget.workers) as threads:
        for number, stage in enumerate(stages):
            if states.size == 1 or states.low + stage.moves[0] > most:
                break
            for limbs in range(states.limbs, states.limbs + 3):  # a layer adds under 2 limbs
                merger = _Merger(states, stage, most, limbs, modulus, budget)
                recorded = []
                for keys, notes in _expansions(states, stage, threads, budget.workers):
                    merger.merge(keys, notes)
                    if layers is not None:
                        recorded.append(notes)
                    yield Effort(len(keys) * (stage.effort + merger.width), merger.memory, number)
                if modulus or not merger.after.status[_OVERFLOW]:
                    break
            states = merger.after
            del merger  # and with it the layer before
            found.update(dict(states.finished()))
            if layers is not None:
                layers.append(_layer(np.concatenate(recorded), stage))
    return {length: count for length, count in sorted(found.items()) if count}


def _expansions(
    states: States, stage: Stage, threads: Executor, workers: int
) -> Iterator[tuple[Array, Array]]:
    """The batches in order. Other threads expand the next ones while this one merges."""
    size = states.size
    ranges = [(first, min(first + stage.chunk, size)) for first in range(1, size, stage.chunk)]
    if workers == 1 or len(ranges) < 4:
        yield from (stage.expand(states, *rows) for rows in ranges)
        return
    ahead = deque(threads.submit(stage.expand, states, *rows) for rows in ranges[: workers + 1])
    for rows in ranges[workers + 1 :]:
        batch = ahead.popleft().result()
        ahead.append(threads.submit(stage.expand, states, *rows))
        yield batch
    yield from (future.result() for future in ahead)


def _layer(notes: Array, stage: Stage) -> Layer:
    def column(values: Array) -> array[int]:
        return array("i", values.astype(np.intc).tobytes())

    sources, targets = column(notes[:, SOURCE] - 1), column(notes[:, ROW] - 1)
    return Layer(sources, targets, column(notes[:, CHOICE]), stage.edges)


class _Merger:
    """Builds one layer from the one before, growing its rows and their index as it must."""

    def __init__(
        self,
        before: States,
        stage: Stage,
        most: int,
        limbs: int,
        modulus: int | None,
        budget: Budget,
    ) -> None:
        self._before, self._budget = before, budget
        self._radix = modulus or 1 << _LIMB_BITS
        base, top = before.low + stage.moves[0], min(before.high + stage.moves[1], most)
        self.after = States(before.words, base, top, limbs, 1)
        self.width = self.after.rows.shape[1]
        self.memory = 0
        self._index = np.zeros(0, np.uint64)

    def merge(self, keys: Array, notes: Array) -> None:
        before, after = self._before, self.after
        needed = after.size + len(keys)
        if needed > len(after.rows) or not len(self._index):
            self._grow(max(needed, before.size) * 3 // 2)
        _place(keys, notes, after.rows, self._index, after.status)
        _add(
            notes,
            before.rows,
            (before.base, before.limbs, before.low, before.high),
            after.rows,
            (after.base, after.limbs, after.words, self._radix),
            after.status,
        )

    def _grow(self, capacity: int) -> None:
        after = self.after
        entries = 1 << (capacity * 5 // 4).bit_length()
        self.memory = self._before.rows.nbytes + 8 * (capacity * self.width + entries)
        while_copying = self.memory + after.rows.nbytes + self._index.nbytes
        self._budget.require_memory(while_copying, "counting these paths further")
        if capacity > _MOST_ROWS:
            raise MemoryError
        rows = np.empty((capacity, self.width), np.uint64)
        for first in range(0, after.size, BATCH):
            self._budget.check()
            last = min(first + BATCH, after.size)
            rows[first:last] = after.rows[first:last]
        after.rows = rows
        if entries > len(self._index):
            index = np.zeros(entries, np.uint64)
            for first in range(0, len(self._index), BATCH):
                self._budget.check()
                _reindex(self._index[first : first + BATCH], index)
            self._index = index


# An index entry is 0, or holds the upper half of a key's hash above the number of the key's row.
# Its place is that half scaled to the index's size, or the next free one after.


@kernel
def _place(keys: Array, notes: Array, rows: Array, index: Array, status: Array) -> None:
    """Give each unplaced successor the row that has its key, which may be a new one."""
    words, size, entries = keys.shape[1], status[_SIZE], np.uint64(len(index))
    tags = np.empty(len(keys), np.uint64)
    for successor in range(len(keys)):
        mixed = np.uint64(0)
        for word in range(words):
            mixed = (mixed ^ keys[successor, word]) * _SCRAMBLE
            mixed ^= mixed >> _HALF
        tags[successor] = mixed * _SCRAMBLE >> _HALF
    for successor in range(len(keys)):
        tag = tags[successor]
        place = np.int64(tag * entries >> _HALF)
        while notes[successor, ROW] == UNPLACED:
            entry = index[place]
            if entry == 0:
                index[place] = tag << _HALF | np.uint64(size)
                for word in range(words):
                    rows[size, word] = keys[successor, word]
                for word in range(words, rows.shape[1]):
                    rows[size, word] = 0
                notes[successor, ROW] = size
                size += 1
            elif entry >> _HALF == tag:
                row, same = np.int64(entry & _LOWER_HALF), True
                for word in range(words):
                    same &= rows[row, word] == keys[successor, word]
                if same:
                    notes[successor, ROW] = row
            place = (place + 1) & (len(index) - 1)
    status[_SIZE] = size


@kernel
def _reindex(entries: Array, index: Array) -> None:
    for entry in entries:
        if entry:
            place = np.int64((entry >> _HALF) * np.uint64(len(index)) >> _HALF)
            while index[place]:
                place = (place + 1) & (len(index) - 1)
            index[place] = entry


@kernel
def _add(
    notes: Array,
    before: Array,
    before_shape: tuple[int, int, int, int],
    after: Array,
    after_shape: tuple[int, int, int, int],
    status: Array,
) -> None:
    """Add each successor's counts to its row, moved along by the moves that it makes."""
    old_base, old_limbs, old_low, old_high = before_shape
    base, limbs, words, radix = after_shape
    low, high, overflow = status[_LOW], status[_HIGH], status[_OVERFLOW]
    for successor in range(len(notes)):
        source, row, moves = (
            notes[successor, SOURCE],
            notes[successor, ROW],
            notes[successor, MOVES],
        )
        for length in range(old_low + moves, min(old_high + moves, notes[successor, CAP]) + 1):
            old = words + (length - moves - old_base) * old_limbs
            new = words + (length - base) * limbs
            digits = 0
            for _ in range(notes[successor, WEIGHT]):
                carry = 0
                for limb in range(limbs):
                    digit = np.int64(before[source, old + limb]) if limb < old_limbs else 0
                    total = np.int64(after[row, new + limb]) + digit + carry
                    carry = int(total >= radix)
                    after[row, new + limb] = total - radix * carry
                    digits |= digit
                overflow |= carry
            if digits:
                low, high = min(low, length), max(high, length)
    status[_LOW], status[_HIGH], status[_OVERFLOW] = low, high, overflow
