"""Work a puzzle as a person would: one step at a time, supposing only when nothing else helps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice

from cluewise.assignments.engines.deciding import Decider
from cluewise.assignments.engines.network import Network, Tables
from cluewise.assignments.explaining.deductions import Deduction
from cluewise.assignments.explaining.demands import narrowed
from cluewise.assignments.explaining.grid import CONTRADICTION, PLACES, Fact, Grid
from cluewise.assignments.explaining.pruning import Line, Pruner
from cluewise.assignments.explaining.solving import Entry, Solver
from cluewise.assignments.lowering import Frame
from cluewise.assignments.rules import Rule, Within, bits
from cluewise.core.budget import Budget

# Suppositions are compared this many at a time, from the values with the fewest places left. More
# makes each argument shorter but the whole longer (python -m benchmarks.explaining).
_SIDE_BY_SIDE = 24
_MOST_SUPPOSITIONS = 240  # with more open cells, only a few that are known to fail are followed
_IN_A_LARGE_GRID = 6
_EXTRA_ROUNDS = 3  # after the first contradiction, in case a later one takes fewer lines


class Reasoner:
    """Finds the lines that lead as far as the clues force.

    `possible` holds each value's places over all the solutions, or is None if there are none. It
    only says when to stop and what is worth supposing: no line rests on it.
    """

    def __init__(
        self,
        frame: Frame,
        clues: Sequence[Rule],
        possible: Sequence[int] | None,
        budget: Budget,
    ) -> None:
        self._clues = clues
        self._budget = budget
        self._trail: list[Entry] = []
        self._solver = Solver.of(frame, clues, budget, self._trail)
        self._grid = self._solver.grid
        self._is_solvable = possible is not None
        self._possible = dict(zip(self._grid.values, possible or (), strict=False))
        self._tables = Tables(frame.size)

    def lines(self) -> list[Line]:
        solver, grid = self._solver, self._grid
        while not solver.is_contradicted and not (self._is_solvable and grid.is_full):
            self._budget.report("reasoning", sum(grid.ticks[: grid.size]).bit_count())
            if found := solver.look():
                solver.write(found if found[0].rule == "stated" else [min(found, key=self._cost)])
            elif self._is_solvable and not self._unplaced():
                break
            elif argument := self._shortest_argument():
                item, _, place = argument[0].deduction.finds[0]
                elsewhere = Fact(item, PLACES, grid.spans[PLACES] ^ place)
                solver.write([Deduction("refute", (elsewhere,))], argument)
            else:
                solver.write([self._search()])
        if solver.is_contradicted:
            self._trail = _cut_short(self._trail)
        pruner = Pruner(self._budget)
        for entry in self._trail:
            for find in entry.deduction.finds:
                if (among := self._result(entry, find)) is not None:
                    pruner.want(entry, find, among)
        return pruner.lines(self._trail)

    def _result(self, entry: Entry, find: Fact) -> int | None:
        """As much of the find as is part of what is to be shown, and not just a means to it."""
        grid, (item, category, among) = self._grid, find
        if not self._is_solvable:
            return None if among else 0
        if find.is_tick and (category == PLACES or item < grid.size):
            return among
        if item < grid.size or grid.ticks[item] & grid.spans[PLACES]:
            return None
        if find.is_tick or category != PLACES:
            return among if find.is_tick else None
        # Of a value that is never placed, show the crosses that no tick accounts for.
        rivals = grid.spans[item // grid.size]
        crossed = bits(entry.before.fact(item, PLACES).among & ~among)
        news = sum(1 << place for place in crossed if not grid.ticks[place] & rivals)
        return grid.spans[PLACES] ^ news if news else None

    def _cost(self, deduction: Deduction) -> tuple[int, bool, bool]:
        """Least for what leaves the fewest choices, places a value, and follows on."""
        size = self._grid.size
        fact = min(deduction.finds, key=lambda fact: fact.among.bit_count())
        named = deduction.demand.named if deduction.demand else 0
        latest = self._trail[-1].deduction.finds[0] if self._trail else CONTRADICTION
        follows_on = named & (1 << latest.item | latest.among)
        return fact.among.bit_count(), fact.category != PLACES and fact.item >= size, not follows_on

    def _unplaced(self) -> list[int]:
        """The values that have one place in every solution, but not yet on the grid."""
        return [
            item
            for item, places in self._possible.items()
            if places.bit_count() == 1 and not self._grid.ticks[item] & places
        ]

    def _shortest_argument(self) -> tuple[Entry, ...]:
        """The entries from some supposition to its contradiction, or none if all lead nowhere."""
        pruner = Pruner(self._budget)
        for entry in self._trail:
            for find in entry.deduction.finds:
                if find.is_tick:
                    pruner.want(entry, find, find.among)

        def length(argument: tuple[Entry, ...]) -> tuple[int, int]:
            lines = pruner.copy().argument(self._trail, argument)
            choices = self._grid.fact(argument[0].deduction.finds[0].item, PLACES).among
            return sum(not line.is_obvious for line in lines), choices.bit_count()

        cells = _wrong_cells(self._grid, self._possible)
        if len(cells) > _MOST_SUPPOSITIONS:
            cells = list(islice(self._failing(cells), _IN_A_LARGE_GRID))
        for start in range(0, len(cells), _SIDE_BY_SIDE):
            if arguments := list(self._arguments(cells[start : start + _SIDE_BY_SIDE])):
                return min(arguments, key=length)
        return ()

    def _failing(self, cells: list[Fact]) -> Iterator[Fact]:
        """The cells that the engine's narrowing refutes. It is far faster than the solver."""
        grid, size = self._grid, self._grid.size
        marks = {item - size: grid.fact(item, PLACES).among for item in grid.values}
        network = Network(self._tables, self._clues, self._budget, marks)
        for cell in cells:
            self._budget.check()
            if not network.narrow({**marks, cell.item - size: cell.among}, [cell.item - size]):
                yield cell

    def _arguments(self, suppositions: list[Fact]) -> Iterator[tuple[Entry, ...]]:
        """Follow the suppositions side by side, a round at a time, and yield the first to fail."""
        branches = []
        for supposition in suppositions:
            branches.append(self._solver.branch())
            branches[-1].write([Deduction("suppose", (supposition,))])
        rounds_left, any_failed = _EXTRA_ROUNDS + 1, False
        while branches and rounds_left:
            going = []
            for branch in branches:
                self._budget.check()
                branch.write(found := branch.look())
                if branch.is_contradicted:
                    any_failed = True
                    yield tuple(_cut_short(branch.trail or []))
                elif found:
                    going.append(branch)
            branches = going
            rounds_left -= any_failed

    def _search(self) -> Deduction:
        """The last resort: a step that the search engine proves, from as little as it can."""
        grid, size = self._grid, self._grid.size
        known = [grid.fact(item, PLACES) for item in grid.values]
        found, denial = CONTRADICTION, []
        if self._is_solvable:
            item = min(self._unplaced(), key=lambda item: known[item - size].among.bit_count())
            found = Fact(item, PLACES, self._possible[item])
            denial = [Within(item - size, grid.spans[PLACES] ^ found.among)]
        # The later rules are the first to be dropped, and a mark is less to read than a clue.
        rules = [*(Within(item - size, among) for item, _, among in known), *self._clues]
        needed = Decider(size, len(grid.spans) - 1, rules, self._budget).conflict(also=denial)
        uses = tuple(known[index] for index in needed if index < len(known))
        clues = tuple(index - len(known) for index in needed if index >= len(known))
        return Deduction("search", (found,), uses, None, clues)


def _cut_short(trail: list[Entry]) -> list[Entry]:
    """A trail that ends by breaking a clue, ended as soon as that clue is broken.

    Easier rules may have gone on writing for a while before the clue's turn came.
    """
    *entries, last = trail
    if (demand := last.deduction.demand) is not None:
        for count, entry in enumerate(entries, start=1):
            grid = entry.after
            rows = {item: grid.rows[item] for item in demand.items}
            has_room = all(row & span for row in rows.values() for span in grid.spans)
            if has_room and narrowed(demand.shape, rows, grid) is None:
                broken = last.deduction._replace(finds=(CONTRADICTION,))
                return [*entries[:count], Entry(broken, grid, grid)]
    return trail


def _wrong_cells(grid: Grid, possible: dict[int, int]) -> list[Fact]:
    """The open cells that no solution ticks, those of the values with the fewest places first."""
    lines = [grid.fact(item, PLACES) for item in grid.values]
    return [
        Fact(item, PLACES, 1 << place)
        for item, _, among in sorted(lines, key=lambda line: line.among.bit_count())
        if among.bit_count() > 1
        for place in bits(among & ~possible.get(item, 0))
    ]
