"""The steps so far, with what they have removed, and the words in which they cite clues."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from cluewise.core.budget import Budget
from cluewise.core.display import Block
from cluewise.core.results import Step
from cluewise.paths import phrases
from cluewise.paths.checking.cases import SUPPOSED, Case
from cluewise.paths.explaining.facts import plain
from cluewise.paths.model import Clue, Vertex, parts_of
from cluewise.paths.wording import name


class Account:
    """An explanation as it is written. If anything is supposed, that is step 1."""

    def __init__(self, case: Case, budget: Budget) -> None:
        self.case = case
        self.board = case.board
        self.budget = budget
        self.steps: list[Step] = []
        self.removals: list[int] = []  # the steps that removed something
        self.removed: dict[Vertex, None] = {}
        self._used = frozenset(case.begun[:-1])
        self.start, self.target = phrases.ends(case.board, case.start, case.target)
        self.here = name(case.begun[-1]) if case.moves_made else self.start

    def add(
        self,
        rule: str,
        text: str,
        facts: Mapping[str, object],
        clues: Iterable[int] = (),
        after: Iterable[int] = (),
        blocks: Iterable[Block] = (),
    ) -> int:
        """Write a step, and give its number."""
        cited, earlier = set(clues), set(after)
        if self.steps and (self.case.begun or SUPPOSED in cited):
            earlier.add(1)
        numbers = tuple(sorted(cited - {SUPPOSED}))
        self.steps.append(
            Step(text, rule, numbers, tuple(sorted(earlier)), tuple(blocks), dict(facts))
        )
        return len(self.steps)

    def remove(
        self,
        rule: str,
        text: str,
        vertices: Sequence[Vertex],
        clues: Iterable[int] = (),
        after: Iterable[int] = (),
    ) -> None:
        """Write a step that shows these vertices to be on no path."""
        earlier = [*after, *([] if rule == "avoid" else self.removals)]
        self.removed |= dict.fromkeys(vertices)
        blocks = () if rule == "avoid" else self.sketch()
        facts = {"removed": plain(vertices)}
        self.removals.append(self.add(rule, text, facts, clues, earlier, blocks))

    def sketch(self, marks: Mapping[Vertex, str] | None = None) -> tuple[Block, ...]:
        """The map so far: x is crossed out, and * is the route that was supposed."""
        case = self.case
        shown = dict.fromkeys(self.removed, "x") | dict.fromkeys(case.begun, "*")
        return phrases.sketch(
            self.board, shown | {case.start: "S", case.target: "T"} | dict(marks or {})
        )

    def open_ways(self, vertex: Vertex) -> list[Vertex]:
        """The moves onto what is neither crossed out nor used by the supposed route."""
        ahead = self.board.successors(vertex)
        return [other for other in ahead if other not in self.removed and other not in self._used]

    def stating(self, test: Callable[[Clue], bool]) -> list[int]:
        """The numbers of the clues that make a demand which passes the test."""
        return [clue.number for clue in self.case.clues if any(map(test, parts_of(clue.clue)))]

    def first_to_say(self, *demands: Clue) -> list[int]:
        """The number of the first clue that makes one of these demands, if any does."""
        return self.stating(demands.__contains__)[:1]


def source(numbers: Sequence[int]) -> str:
    """
    >>> source([2]), source([1, 2, SUPPOSED])
    ('clue 2', 'clues 1 and 2 and the supposition')
    """
    stated = sorted(set(numbers) - {SUPPOSED})
    named = [phrases.clues(stated)] * bool(stated) + ["the supposition"] * (SUPPOSED in numbers)
    return " and ".join(named)
