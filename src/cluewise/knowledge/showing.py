"""Solutions laid out for a person."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from cluewise.core.budget import Budget
from cluewise.core.display import Block, Table
from cluewise.core.errors import LimitError
from cluewise.core.results import Solved
from cluewise.core.words import counted, digits, listed, quoted, readable
from cluewise.knowledge.formulas import Round
from cluewise.knowledge.model import World
from cluewise.knowledge.operations import spelt
from cluewise.knowledge.puzzle import Knowledge

_SIDE_SECONDS = 2.0
_WIDEST = 12  # fields in a table; wider worlds are put in words
_MOST_ROUNDS = 20


def show(puzzle: Knowledge, solved: Solved[World], budget: Budget) -> tuple[Block, ...]:
    """The solutions and how many there are, or the clue that left none."""
    if any(question.kind in ("valid", "true", "where") for question in puzzle.questions):
        return ()  # a model with queries is asked for its answers, not for its worlds
    is_empty = not solved.solutions and not solved.more
    blocks = list(lay_out(solved.solutions))
    side = budget.within(_SIDE_SECONDS)
    try:
        if is_empty:
            return (f"There is no solution: {_what_emptied(puzzle, side)}.",)
        if solved.more:
            total = counted(puzzle.count(budget=side), "solution")
            blocks.append(f"Showing {readable(len(solved.solutions))} of {total}.")
        blocks += _rounds(puzzle, side)
    except LimitError:
        budget.check()
        blocks += ["There is no solution."] * is_empty + ["There are more solutions."] * solved.more
    return tuple(blocks)


def _what_emptied(puzzle: Knowledge, budget: Budget) -> str:
    left = puzzle.trace(budget=budget)
    if left[0] == 0:
        return "no world satisfies the `where` lines" if puzzle.space.where else "there is no world"
    place = left.index(0) - 1
    clue, before = puzzle.reading()[place], left[place]
    worlds = "the one world" if before == 1 else f"all {counted(before, 'world')}"
    return f"clue {clue.clue}, {quoted(clue.text)}, is false in {worlds} left before it"


def _rounds(puzzle: Knowledge, budget: Budget) -> list[Block]:
    """When each "Repeat until" ends, where that depends on the world."""
    end, judge = puzzle.play(budget).end, puzzle.judge(budget)
    blocks: list[Block] = []
    for block in range(len(end.rounds)):
        tally = judge.tally(Round(block), end)
        if len(tally) > 1:
            order = sorted(tally, key=lambda number: (isinstance(number, str), number))
            rows = [(spelt(number), digits(tally[number])) for number in order]
            if len(rows) > _MOST_ROUNDS:
                rows[_MOST_ROUNDS - 2 : -1] = [("...", "")]
            blocks.append(Table(("round", "worlds"), tuple(rows), "When someone knows"))
    return blocks


def lay_out(worlds: Sequence[World]) -> tuple[Block, ...]:
    """One table with a row for each world, or a paragraph for each if they are wide."""
    if not worlds:
        return ()
    if len(worlds[0]) > _WIDEST:
        return tuple(map(_by_value, worlds))
    rows = tuple(tuple(map(spelt, world.values())) for world in worlds)
    return (Table(tuple(worlds[0]), rows),)


def _by_value(world: World) -> str:
    """Such as "hat_1 to hat_99: red; hat_100: white"."""
    runs = []
    for value, run in groupby(world, key=world.__getitem__):
        names = list(run)
        span = f"{names[0]} to {names[-1]}" if len(names) > 2 else listed(names)
        runs.append(f"{span}: {spelt(value)}")
    return "; ".join(runs)
