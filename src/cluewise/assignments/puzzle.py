"""The logic-grid puzzle: a layout, its clues and its questions."""

from __future__ import annotations

import random
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Self, Unpack

from cluewise.assignments import limits
from cluewise.assignments.clues import Clue, Numbered, Question, Whether, Which
from cluewise.assignments.lowering import Frame
from cluewise.assignments.model import POSITION, Arrangement, Layout, Term, Value, World
from cluewise.assignments.rules import Rule
from cluewise.core.budget import Budget, Options
from cluewise.core.display import Block, Drawing
from cluewise.core.errors import InputError, WrongTypeError, require_type
from cluewise.core.puzzle import Puzzle
from cluewise.core.results import Answer, Explanation, Reading, Report, Solved, WhyNot

if TYPE_CHECKING:
    from fractions import Fraction

    from cluewise.assignments.engines.deciding import Decider


@dataclass(frozen=True, init=False)
class Assignments(Puzzle[World]):
    """Place each category's values, one to a position, so that every clue holds.

    clues: bare clues are numbered on from the greatest number so far.
    story: the sentences that the reader passed over.
    telling: whatever else the reader keeps about the text. None for a puzzle built in Python.

    >>> from cluewise.assignments import NextTo, Position, Same
    >>> layout = Layout.of({"pet": ["cat", "dog", "eel"]}, positions="house")
    >>> cat, dog, eel = layout.values
    >>> puzzle = Assignments(layout, [~NextTo(cat, dog)], [Which(eel)])
    >>> puzzle.count(), puzzle.answers()[0].answer
    (2, '2')
    >>> next(puzzle.given(Same(cat, Position(3))).solutions())[0]
    {'position': 1, 'pet': 'dog'}
    """

    kind: ClassVar[str] = "assignments"
    views: ClassVar[tuple[str, ...]] = ("grid", "ticks", "blank")

    layout: Layout
    clues: tuple[Numbered, ...]
    questions: tuple[Question, ...]
    story: tuple[str, ...]
    telling: Any

    def __init__(
        self,
        layout: Layout,
        clues: Iterable[Clue | Numbered] = (),
        questions: Iterable[Question] = (),
        story: Iterable[str] = (),
        telling: Any = None,
    ) -> None:
        require_type(layout, Layout, "a puzzle starts from a Layout")
        vars(self).update(
            layout=layout,
            clues=tuple(_numbered(clues, layout)),
            questions=tuple(_validated(question, layout) for question in questions),
            story=tuple(story),
            telling=telling,
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), tuple(getattr(self, field.name) for field in fields(self))

    def with_clues(self, clues: Iterable[Clue | Numbered]) -> Self:
        """The same puzzle with these clues in place of its own."""
        return replace(self, clues=tuple(clues))  # type: ignore[arg-type]  # __init__ numbers them

    def given(self, *clues: Clue | str) -> Self:
        puzzle = self
        for clue in clues:
            if isinstance(clue, str):
                from cluewise.assignments import reading

                puzzle = reading.given(puzzle, clue)  # type: ignore[assignment]
            else:
                puzzle = puzzle.with_clues((*puzzle.clues, clue))
        return puzzle

    # As the engines see it

    @cached_property
    def frame(self) -> Frame:
        """The numbering of values and places that `rules` use."""
        return Frame.best(self.layout, (each.clue for each in self.clues))

    def rules(self, budget: Budget) -> tuple[Rule, ...]:
        """One rule for each clue."""
        return self.frame.lower_all((each.clue for each in self.clues), budget)

    def decider(self, budget: Budget) -> Decider:
        """A fresh decider, in which rule `i` is `clues[i]`."""
        from cluewise.assignments.engines.deciding import Decider

        return Decider(self.frame.size, len(self.frame.categories), self.rules(budget), budget)

    # What all the solutions have in common

    def shares(self, **options: Unpack[Options]) -> dict[Value, tuple[Fraction, ...]]:
        """For each value, the exact share of the solutions that have it in each row.

        It costs a few counts. With no solution, the result is empty.
        """
        from cluewise.assignments import asking

        with self._saying_what_is_known():
            return asking.shares(self, Budget.of(**options))

    def possible(self, **options: Unpack[Options]) -> dict[Value, tuple[int, ...]]:
        """For each value, the rows, from 0, that some solution has it in. It needs no count.

        With no solution, the result is empty.
        """
        from cluewise.assignments import asking

        return asking.possible(self, Budget.of(**options))

    def forced(self, **options: Unpack[Options]) -> World:
        """The rows, with just the values that every solution has there; [] with no solution."""
        possible = self.possible(**options)
        if not possible:
            return []
        rows: World = [
            {POSITION: number} if self.layout.positions else {}
            for number in range(1, self.layout.size + 1)
        ]
        for value, (row, *others) in possible.items():
            if not others:
                rows[row][value.category] = value.name
        return rows

    # The Puzzle interface

    def reading(self) -> tuple[Reading, ...]:
        from cluewise.assignments.wording import word

        worded = ((each, word(each.clue, self.layout)) for each in self.clues)
        return tuple(
            Reading(each.number, each.text or words, words, each.line) for each, words in worded
        )

    def show(self, solved: Solved[World], budget: Budget) -> tuple[Block, ...]:
        from cluewise.assignments import showing

        return showing.show(self, solved, budget)

    def lay_out(self, *worlds: World) -> tuple[Block, ...]:
        from cluewise.assignments import showing

        return showing.lay_out(self.layout, worlds)

    def record(self, world: World) -> dict[str, Hashable]:
        """Each value's position, or with no positions its value in the first category.

        A field is named by its value, or as "category: value" where a spelling is used twice.
        """
        key = POSITION if self.layout.positions else self.layout.categories[0].name
        arrangement = Arrangement(self.layout, world)
        return {name: world[arrangement.row(term)][key] for name, term in self._fields.items()}

    @cached_property
    def _fields(self) -> dict[str, Term]:
        from collections import Counter

        values = self.layout.values[0 if self.layout.positions else self.layout.size :]
        uses = Counter(value.name for value in self.layout.values)
        return {
            value.name if uses[value.name] == 1 else ": ".join(value): value for value in values
        }

    def observer(self, phrase: str) -> Callable[[World], Hashable] | None:
        from cluewise.assignments import reading

        return reading.observer(self, phrase)

    def _count(self, budget: Budget) -> int:
        from cluewise.assignments.engines import counting

        return counting.count(self.decider(budget))

    def _trace(self, budget: Budget) -> list[int]:
        from cluewise.assignments.engines import counting

        return counting.trace(self.decider(budget))

    def _solutions(self, budget: Budget) -> Iterator[World]:
        yield from map(self.frame.world, self.decider(budget).solutions())

    def _sample(self, n: int, rng: random.Random, budget: Budget) -> list[World]:
        from cluewise.assignments import asking

        return asking.sample(self, n, rng, budget)

    def _answers(self, budget: Budget) -> tuple[Answer, ...]:
        if not self.questions:
            return ()
        from cluewise.assignments import asking

        return asking.answers(self, budget)

    def _notes(self, budget: Budget) -> tuple[str, ...]:
        if self.telling is None:
            return ()
        from cluewise.assignments import reading

        return reading.notes(self, budget)

    def _explain(self, budget: Budget) -> Explanation:
        from cluewise.assignments import explaining

        return explaining.explain(self, budget)

    def _hint(self, known: tuple[Any, ...], budget: Budget) -> Explanation:
        from cluewise.assignments import explaining

        return explaining.hint(self, known, budget)

    def _why_not(self, claim: Any, budget: Budget) -> WhyNot:
        from cluewise.assignments import explaining

        return explaining.why_not(self, claim, budget)

    def _check(self, budget: Budget) -> Report:
        from cluewise.assignments import checking

        return checking.check(self, budget)

    def _draw(self, view: str, budget: Budget) -> Drawing:
        from cluewise.assignments import drawing

        return drawing.draw(self, view, budget)


def _numbered(clues: Iterable[Clue | Numbered], layout: Layout) -> Iterator[Numbered]:
    greatest = 0
    for so_far, clue in enumerate(clues, start=1):
        each = clue if isinstance(clue, Numbered) else Numbered(greatest + 1, clue)
        limits.CLUES.enforce(so_far, each.line)
        require_type(each.clue, Clue, "expected a clue")
        try:
            each.clue.validate(layout)
        except InputError as error:
            raise InputError(error.message, each.line) from None
        greatest = max(greatest, each.number)
        yield each


def _validated(question: Question, layout: Layout) -> Question:
    if isinstance(question, Whether):
        question.clue.validate(layout)
    elif not isinstance(question, Which):
        raise WrongTypeError(f"a question is a Which or a Whether, not {type(question).__name__}")
    else:
        layout.require(question.term)
        if question.category is None:
            layout.axis()
        else:
            layout.category(question.category)
    return question
